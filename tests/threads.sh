#!/bin/sh
# The threaded code, which `./dev test` also runs under ThreadSanitizer.
# shellcheck source=tests/common.sh disable=SC2317 # run_tests finds the functions
. "$TOP/tests/common.sh"
# shellcheck source=tests/tmux.sh
. "$TOP/tests/tmux.sh"

# agree ARGUMENT...: output, messages and status are the same for any number of threads.
agree() {
	for threads in 1 2 4; do
		serac --jobs=$threads "$@" >$threads.out 2>&1 || echo "status $?" >>$threads.out
	done
	cmp 1.out 2.out
	cmp 1.out 4.out
}

# 14 MB with fractional counts, and bad lines in every piece.
folded_input() {
	"$BUILD/tests/bench/mkprofile" walk 10000 "$1" |
		awk '{ print $1, NR % 2600 ? NR / 7 : "bad" }'
}

test_folded_stacks_in_time_order() {
	folded_input 1 >in
	agree --folded --flamechart in
	has 4.out 'in:7800: no count'
	agree --print --calls --height=30 in
	has 4.out '3 of 10000 lines skipped'
}

test_folded_stacks_merged() {
	folded_input 1 >in
	agree --folded in
	same "$(grep -c '^svc' 4.out)" "$(grep -v ' bad$' in | cut -d' ' -f1 | sort -u | wc -l)"
}

test_a_comparison() {
	folded_input 1 >a
	folded_input 2 >b
	agree --top --by=total a b
	has 4.out VERDICT
}

test_perf_script() {
	"$BUILD/tests/bench/mkprofile" perf 5000 1 >in
	printf 'x 1 1.0: 7 faults: \n\t1 late (/a)\n  a.c:3\n\n' >>in
	agree --folded --flamechart --metric=cpu-clock in
	same "$(wc -l <4.out)" 5000
	agree --folded --metric=faults in
	same "$(cat 4.out)" 'x;late 7'
}

test_the_first_error_keeps_its_line() {
	{ folded_input 1 && "$BUILD/tests/bench/mkprofile" deep 1000001; } >in
	agree --top in
	has 4.out 'in:10001: a stack is deeper'
}

test_the_viewer_beside_a_busy_pipe() {
	start "yes 'm;busy 1' | serac"
	shows busy
	keys j j i 3 1 p
	shows paused
	keys p
	shows live
	keys q
	shows status=0
}

run_tests
