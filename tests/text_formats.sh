#!/bin/sh
# Real recordings in the formats that are text, and compression.
# shellcheck source=tests/common.sh disable=SC2317 # run_tests finds the functions
. "$TOP/tests/common.sh"
# shellcheck source=tests/tmux.sh
. "$TOP/tests/tmux.sh"

# The compressors that are installed, and that this build can undo.
packers() {
	for pair in gzip:ZLIB xz:LIBLZMA zstd:LIBZSTD; do
		if built_with "${pair#*:}" && command -v "${pair%:*}" >/dev/null; then
			echo "${pair%:*}"
		fi
	done
}

test_compressed_input() {
	gzip -c "$DATA/before.folded" >in.gz
	if ! built_with ZLIB; then
		exits 1 serac in.gz
		has err zlib
		return
	fi
	for pack in $(packers); do
		$pack -c "$DATA/before.folded" >packed
		# shellcheck disable=SC2002 # a pipe is the point
		cat packed | serac --folded | cmp - "$DATA/before.folded"
		for size in 7 300 $(($(wc -c <packed) - 2)); do
			head -c "$size" packed >short
			exits 1 serac --top short
			has err truncated
		done
	done
	gzip </dev/null >nothing
	exits 1 serac nothing
	has err empty
}

test_damage_to_compressed_input_is_an_error() {
	skip_unless built_with ZLIB
	for pack in $(packers); do
		$pack -c "$DATA/before.folded" >packed
		size=$(wc -c <packed)
		for at in $(seq 20 $((size / 12)) $((size - 1))) $((size - 1)); do
			cp packed damaged
			byte=$(od -An -tu1 -j "$at" -N1 packed)
			printf %b "\\0$(printf %o $((byte ^ 16)))" |
				dd of=damaged bs=1 seek="$at" conv=notrunc 2>/dev/null
			# A few bits, such as those of gzip's file name, mean nothing.
			if serac --folded damaged >out 2>err; then
				cmp out "$DATA/before.folded"
			else
				has err damaged
			fi
		done
		has err damaged
	done
}

test_what_follows_a_compressed_stream_is_read_or_named() {
	skip_unless built_with ZLIB
	for pack in $(packers); do
		{ echo 'm;a 1' | $pack && echo 'm;b 2' | $pack && head -c 512 /dev/zero; } >packed
		exits 0 serac --folded packed
		same "$(cat out err | xargs)" 'm;a 1 m;b 2'
		echo 'm;c 4' >>packed
		exits 0 serac --folded packed
		same "$(xargs <out)" 'm;a 1 m;b 2'
		has err 'after the end of the compressed data'
	done
}

test_a_compressed_pipe_is_drawn_as_it_arrives() {
	skip_unless built_with ZLIB
	mkfifo pipe
	exec 3<>pipe
	start 'exec 3>&-; serac pipe'
	echo 'm;early 5' | gzip >&3
	shows early
	echo 'm;later 5' | gzip >&3
	shows later
}

test_perf_script_agrees_with_perf_report() {
	skip_unless built_with LIBLZMA
	for answer in header:313 srcline:313 pid-tid:313 no-callgraph:511 dwarf-inline:207; do
		same "$(self_sum --metric=samples "$SAMPLES/${answer%:*}.perf.txt.xz" 2>&1)" "${answer#*:}"
	done
	same "$(self_of checksum_block --metric=samples "$SAMPLES/srcline.perf.txt.xz")" 63
	same "$(self_sum "$SAMPLES/two-events.perf.txt.xz")" 210210210
	same "$(self_sum --metric=page-faults "$SAMPLES/two-events.perf.txt.xz")" 250
}

test_the_fields_that_perf_prints_do_not_change_the_stacks() {
	needs_perf
	perf record -g -e cpu-clock -d -W --sample-cpu -k mono -o data -- \
		awk 'BEGIN { for (i = 0; i < 1000000; i++) sum += i }'
	perf script -i data | serac --folded --metric=samples >expected
	for fields in +pid,+cpu,+misc -time,-period,-event +tod +addr,+data_src,+weight +insn,+insnlen; do
		perf script -i data -F "$fields" >text 2>/dev/null || continue
		serac --folded --metric=samples text 2>&1 | cmp - expected
	done
}

test_emacs_profile() {
	same "$(self_sum "$SAMPLES/emacs.profile")" 609
	same "$(self_of demo-fib "$SAMPLES/emacs.profile")" 80
}

run_tests
