#!/bin/sh
# Real recordings in the JSON formats, and the limits on them. The figures come from other programs.
# shellcheck source=tests/common.sh disable=SC2317 # run_tests finds the functions
. "$TOP/tests/common.sh"

test_cpuprofile() {
	skip_unless built_with YAJL
	same "$(self_of checksum --metric=samples "$SAMPLES/node.cpuprofile")" 656
	same "$(self_sum "$SAMPLES/node.cpuprofile")" 2940320
}

with_xz() {
	skip_unless built_with YAJL
	skip_unless built_with LIBLZMA
}

test_speedscope() {
	with_xz
	same "$(self_sum "$SAMPLES/py-spy.speedscope.json.xz")" 11.925
}

# bytes_and_time UNIT
bytes_and_time() {
	echo '{"shared": {"frames": [{"name": "f"}]}, "profiles": [
		{"type": "sampled", "unit": "bytes", "samples": [[0], [0]], "weights": [8, 8]},
		{"type": "sampled", "unit": "'"$1"'", "samples": [[0]], "weights": [3]}]}'
}

test_a_metric_is_not_summed_across_units() {
	skip_unless built_with YAJL
	bytes_and_time milliseconds >ms.json
	bytes_and_time seconds >s.json
	same "$(self_sum --merge ms.json s.json)" 32
	exits 2 serac --top --metric=time --merge ms.json s.json
	has err 'the metric time is left out: it is in milliseconds in one input, and in seconds'
	exits 2 serac --top --metric=time --before ms.json s.json --after ms.json
	has err 'the metric time is left out'
}

test_heapprofile() {
	with_xz
	same "$(self_sum "$SAMPLES/node.heapprofile.xz")" 11206504
}

test_traces() {
	with_xz
	same "$(self_sum "$SAMPLES/clang.trace.json.xz")" 518207
	same "$(self_of Backend "$SAMPLES/clang.trace.json.xz")" 37526
	same "$(self_sum "$SAMPLES/py-spy.trace.json.xz")" 2035131
	same "$(self_of checksum "$SAMPLES/py-spy.trace.json.xz")" 1246858
	same "$(self_of bindSourceFile "$SAMPLES/tsc.trace.json.xz")" 332646.346
	for tool in clang py-spy tsc; do
		exits 0 serac --top "$SAMPLES/$tool.trace.json.xz"
		same "$(cat err)" ''
	done
}

test_a_browser_trace_has_samples_and_calls() {
	with_xz
	same "$(self_of fib "$SAMPLES/chromium.trace.json.xz")" 111981
	same "$(self_sum --metric=samples "$SAMPLES/chromium.trace.json.xz")" 522
	same "$(self_of MinorGC --metric=time "$SAMPLES/chromium.trace.json.xz")" 130838
}

test_json_as_windows_saves_it() {
	skip_unless built_with YAJL
	skip_unless command -v iconv
	seed=$TOP/tests/fuzz/seeds/trace/chunks
	sed 's/$/\r/' "$seed" | iconv -f UTF-8 -t UTF-16 >saved
	exits 0 serac --folded "$seed"
	mv out clean && mv err clean.err
	exits 0 serac --folded saved
	cmp out clean
	same "$(wc -l <err)" "$(wc -l <clean.err)"
}

# endless START ITEM WORDS [KIB]: an input that repeats ITEM is refused with WORDS, within 100 MB.
# shellcheck disable=SC3045 # dash, bash and busybox all have `ulimit -v`
endless() {
	{ printf %s "$1" && yes "$2"; } | (ulimit -v "${4:-100000}" && exits 1 serac --top)
	has err "$3"
}

test_what_is_kept_of_json_follows_any_limit_on_memory() {
	skip_unless built_with YAJL
	skip_unless not_sanitized
	exits 1 sh -c "ulimit -d 400000; { echo '{\"samples\":['; yes 1,; } | serac --top"
	has err 'the limit of 97 MiB for what is kept of JSON'
}

test_endless_json_is_refused() {
	skip_unless built_with YAJL
	skip_unless not_sanitized
	endless '{"a":' '[' 'nests deeper than the limit'
	endless '{"a":' ' ' 'longer than the limit of 64 MiB' 300000
	endless '{"a":[' '[[[[[[[[]]]]]]]],' 'no part of a profile'
	endless '{"samples":[' '1,' 'what is kept of JSON'
	endless '{"nodes":[' '{},' 'what is kept of JSON'
	endless '{"profiles":[{"samples":[[' '0,' 'limit of 1,000,000 frames'
	endless '[' '{"ph":"X","ts":1},' 'what is kept of JSON'
}

test_a_trace_may_be_a_million_frames_deep() {
	skip_unless built_with YAJL
	call='{"ph":"X","name":"f","ts":0,"dur":1},'
	{ echo '[' && yes "$call" | head -n 1000000; } >in
	same "$(self_sum in)" 1
	echo "$call" >>in
	exits 1 serac --top in
	has err 'limit of 1,000,000 frames'
}

run_tests
