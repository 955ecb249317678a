#!/bin/sh
# Real call graphs. The answers are those of callgrind_annotate and of Python's pstats.
# shellcheck source=tests/common.sh disable=SC2317 # run_tests finds the functions
. "$TOP/tests/common.sh"

# total_of NAME ARGUMENT...
total_of() {
	wanted=$1
	shift
	rows "$@" | awk -v name="$wanted" '$5 == name { print $3 }'
}

test_callgrind_agrees_with_callgrind_annotate() {
	skip_unless built_with LIBLZMA
	exits 0 serac --top "$SAMPLES/sorts.callgrind.xz"
	same "$(cat err)" ''
	same "$(self_sum "$SAMPLES/sorts.callgrind.xz")" 5619844
	same "$(self_of partition "$SAMPLES/sorts.callgrind.xz")" 2247833
	same "$(self_of fib "$SAMPLES/sorts.callgrind.xz")" 945661
	same "$(total_of digest "$SAMPLES/sorts.callgrind.xz")" 1935014
}

test_xdebug_gives_time_and_memory() {
	same "$(self_of 'php::str_repeat' "$SAMPLES/xdebug.callgrind")" 1107
	serac --top "$SAMPLES/xdebug.callgrind" >out
	has out 'metric Time, unit 10ns'
	serac --folded --metric=Memory "$SAMPLES/xdebug.callgrind" >out
	has out '{main};Cart->add;php::str_repeat 20480'
}

test_cprofile_agrees_with_pstats() {
	skip_unless built_with LIBLZMA
	same "$(self_sum "$SAMPLES/shop.pstats.xz" | cut -c-8)" 0.561848
	same "$(self_of checksum "$SAMPLES/shop.pstats.xz")" 0.260997535
	same "$(total_of checksum "$SAMPLES/shop.pstats.xz")" 0.329307806
	# Imports go through exec() too, and must not seem to run the program.
	serac --folded "$SAMPLES/shop.pstats.xz" | grep checksum >out
	lacks out importlib
}

# There are 8^40 paths through these layers.
test_a_graph_with_endless_paths_opens() {
	awk 'BEGIN {
		print "events: Ir"
		for (layer = 0; layer < 40; layer++) for (i = 0; i < 8; i++) {
			print "fn=f" layer "_" i "\n1 80"
			for (j = 0; j < 8 && layer < 39; j++)
				print "cfn=f" layer + 1 "_" j "\ncalls=1 1\n2", (39 - layer) * 10
		}
	}' >layers
	same "$(self_sum layers)" 25600
	same "$(rows layers | awk '$5 ~ /^f20_/ { sum += $3 } END { print sum }')" 12800
}

# f gets one call from each, so only the callers' own totals tell how they share it.
test_calls_that_are_only_counted_get_their_true_times() {
	skip_unless command -v python3
	python3 - <<-'END'
		import marshal
		main, big, small, f = (("m.py", line, name) for line, name in enumerate(("main", "big", "small", "f"), 1))
		marshal.dump({main: (1, 1, 0.0, 8.0, {}), big: (1, 1, 0.0, 6.0, {main: 1}),
		              small: (1, 1, 0.0, 2.0, {main: 1}), f: (2, 9, 8.0, 8.0, {big: 1, small: 1, f: 7})},
		             open("counted.prof", "wb"))
	END
	same "$(serac --folded --strip-lines counted.prof | sed 's/ (m.py)//g' | xargs)" 'main;big;f 6 main;small;f 2'
}

run_tests
