#!/bin/sh
# The source view and --list. The files in screens/source/ are like those of screens.sh.
# shellcheck source=tests/common.sh disable=SC2317,SC2016 # run_tests finds the functions
. "$TOP/tests/common.sh"
# shellcheck source=tests/tmux.sh
. "$TOP/tests/tmux.sh"

# sample SECONDS MILLISECONDS THREAD FRAME...: one sample as `perf script` prints it. A frame is
# FUNCTION:LINE, or +FUNCTION:LINE if it is inlined, and the innermost comes first.
sample() {
	echo "$3 7 $1: ${2}000000 cpu-clock:"
	shift 3
	for frame; do
		case $frame in
		+*) frame=${frame#+} module=inlined ;;
		*) module=/bin/pack ;;
		esac
		printf '\t1 %s (%s)\n  /build/codec.c:%s\n' "${frame%:*}" $module "${frame#*:}"
	done
	echo
}

# recording MILLISECONDS: those are spent on line 24.
recording() {
	sample 1.0 "$1" pack compress:24
	sample 1.1 150 pack +hash:6 compress:21
	sample 1.2 30 pack +hash:5 compress:21
	sample 1.3 5 pack compress:14
	sample 1.4 4 pack compress:31
	sample 1.5 11 pack compress:34
	sample 2.0 200 writer emit_fast:54 compress:38
	sample 2.1 200 writer emit_fast:54
}

codec() {
	cp "$SAMPLES/source/codec.c.txt" codec.c
	recording 400 >before
	recording 1400 >after
}

# list PATTERN ARGUMENT [ARGUMENT]: the rows of --list, with single blanks and no gauges.
list() {
	serac --list="$1" --source-dir=. --ascii --width=70 "$2" ${3+"$3"} | sed 's/^ *//; s/  */ /g' >out
}

test_screens() {
	codec
	for file in "$TOP"/tests/screens/source/*.txt; do
		case=$(head -n 1 "$file")
		IFS='|' read -r size colours arguments keys <<-END
			$case
		END
		echo "$case" >actual
		"$BUILD/tests/tools/replay" "${size%x*}" "${size#*x}" "$colours" "$arguments" "$keys" >>actual
		[ -z "${UPDATE-}" ] || cp actual "$file"
		diff -u "$file" actual
	done
}

test_list_has_all_of_the_function_and_no_more() {
	codec
	list '' before
	same "$(awk '{ for (i = 1; i < 4; i++) if ($i ~ /^[0-9]+v?$/) { print $i + 0; break } }' out | xargs)" \
		"1 $(seq 10 21 | xargs) 5 6 $(seq 22 45 | xargs)"
	has out '40.0% 40.0% 24 if (!match'
	has out '20.0% 38 written +='
}

test_list_follows_the_range_the_tags_and_the_filters() {
	codec
	list compress --time=0.05,0.25 before
	has out '100% 21v'
	lacks out '% 24 '
	list compress --tag=thread=writer before
	has out '50.0% 38 '
	lacks out '% 24 '
	list compress --hide=emit before
	has out '20.0% 20.0% 38 '
	list zip --rename=compress=zip before
	has out '40.0% 40.0% 24 '
	list compress --frames=line before
	has out '40.0% 40.0% 24 '
	has out '1.1% 1.1% 34 '
}

test_list_says_why_it_has_nothing_to_show() {
	codec
	exits 1 serac --list=nothing before
	has err "no function that matches 'nothing' has source lines"
	exits 1 serac --list "$DATA/before.folded"
	has err 'this profile has no source lines'
}

test_a_file_that_has_changed_is_flagged() {
	codec
	list '' before
	lacks out newer
	touch -d 2000-01-01 before
	list '' before
	has out 'the file is newer than the profile'
	head -n 30 "$SAMPLES/source/codec.c.txt" >codec.c
	list '' before
	has out 'the file lacks lines that were sampled'
	has out '20.0% 38 codec.c:38'
}

test_only_regular_files_are_read() {
	recording 400 >before
	mkfifo codec.c
	list '' before
	has out 'cannot find /build/codec.c'
}

test_folded_stacks_give_their_lines() {
	list genexpr "$SAMPLES/py-spy-before.folded"
	has out '34 app.py:34'
	has out '44 app.py:44'
}

test_pprof_gives_its_lines() {
	needs_pprof
	list walk "$SAMPLES/go-cpu.pb.gz" 2>err
	has out '28.0% 30.1% 31 main.go:31'
}

# The two functions have one name, and only their lines tell them apart.
test_v8_ticks_go_to_their_own_function() {
	skip_unless built_with YAJL
	printf '%s\n' 'a(() => {' '  first();' '  second();' '});' 'b(() => {' '  third();' '});' >app.js
	frame='"callFrame": {"functionName": "", "url": "app.js", "columnNumber": 2, "lineNumber"'
	cat >profile <<-END
		{"nodes": [{"id": 1, "callFrame": {"functionName": "(root)"}, "children": [2, 3]},
		{"id": 2, $frame: 0}, "positionTicks": [{"line": 2, "ticks": 1}, {"line": 3, "ticks": 3}]},
		{"id": 3, $frame: 4}, "positionTicks": [{"line": 6, "ticks": 1}]}],
		"startTime": 0, "endTime": 50, "samples": [2, 2, 2, 2, 3], "timeDeltas": [0, 10, 10, 10, 10]}
	END
	list '' profile
	same "$(tail -n +4 out)" "$(printf '%s\n' '1 a(() => {' '20.0% 20.0% 2 first();' '60.0% 60.0% 3 second();' '4 });')"
}

test_perf_data_has_lines_and_inlined_calls() {
	skip_unless built_with ELFUTILS
	cat >spin.c <<-'END'
		static inline __attribute__((always_inline)) void inner(void)
		{
		  for (volatile int i = 0; i < 100000000; i++) {} /* in inner */
		}
		int main(void)
		{
		  inner();
		  return 0;
		}
	END
	cc -O1 -g -o spin spin.c
	needs_perf
	perf record -q -N -e cpu-clock:u -o perf.data ./spin
	list main perf.data
	has out '% 7v inner();'
	has out '% 3 | for (volatile'
	list inner --frames=line perf.data
	has out '1 static inline'
	has out '% 3 for (volatile'
}

test_live_input_moves_the_costs_and_not_the_cursor() {
	codec
	mkfifo pipe
	start 'serac --source-dir=. <pipe'
	exec 3>pipe
	cat before >&3
	shows compress
	keys 5 n
	shows '40.0%  40.0% .* 24 '
	selects 'compress (codec.c:38)'
	sample 3.0 1000 pack compress:33 >&3
	shows '50.0%  50.0% .* 33 '
	shows '20.0%  20.0% .* 24 '
	selects 'compress (codec.c:38)'
	keys d
	shows 'Source: /build/codec.c:33'
	exec 3>&-
	quits
}

test_the_functions_of_perf_maps_are_listed() {
	printf 'let a;\nfunction sum(n) {\n  return n;\n}\n' >app.js
	printf 'import os\ndef price(n):\n    return n\n\nprice(1)\n' >app.py
	printf 'app 7 1.0: 1 cycles:\n\t1 %s (/tmp/perf-7.map)\n\n' "JS:*sum $PWD/app.js:2:13" "py::price:$PWD/app.py" >perf.txt
	serac --folded perf.txt >folded
	for input in perf.txt folded; do
		exits 0 serac --list=sum $input
		grep -q '50.0% .* 2  function sum' out
		exits 0 serac --list=price $input
		has out '3      return n'
		lacks out 'price(1)'
	done
}

run_tests
