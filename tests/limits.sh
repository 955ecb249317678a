#!/bin/sh
# The stated limits, and running out of things.
# shellcheck source=tests/common.sh disable=SC2317 # run_tests finds the functions
. "$TOP/tests/common.sh"

# capped KIB COMMAND...: the sanitizers need far more address space, so they run uncapped.
capped() (
	# shellcheck disable=SC3045 # dash, bash and busybox all have it
	! not_sanitized || ulimit -v "$1"
	shift
	"$@"
)

test_an_endless_line_is_refused() {
	exits 1 capped 1000000 serac --format=folded /dev/zero
	has err '/dev/zero:1: the line is longer than the limit of 64 MiB'
	exits 1 capped 1000000 serac /dev/zero
	has err binary
}

test_an_endless_document_is_refused() {
	exits 1 capped 1000000 serac --format=emacs /dev/zero
	has err 'limit of 256 MiB'
}

test_a_million_frames_are_read_and_one_more_is_not() {
	"$BUILD/tests/bench/mkprofile" deep 1000000 >in
	serac --folded in | cmp - in
	exits 0 capped 1000000 serac --reverse --height=30 in
	has out '⋯ 999998 frames'
	{ echo 'a 1' && printf 'f;' && cat in; } >deeper
	exits 1 capped 1000000 serac deeper
	has err 'deeper:2: a stack is deeper than the limit of 1,000,000 frames'
}

test_a_frame_with_very_many_children() {
	"$BUILD/tests/bench/mkprofile" wide 200000 >in
	serac --folded in >out
	LC_ALL=C sort in | cmp - out
}

test_a_long_pipe_drops_time_order_and_no_weight() {
	yes 'a 1' | head -n 4000001 >in
	# shellcheck disable=SC2002 # a pipe is the point
	cat in | exits 2 serac --flamechart
	has err 'too long to keep its time order'
	# shellcheck disable=SC2002
	same "$(cat in | serac --folded)" 'a 4000001'
}

test_wrappers_do_not_nest_for_ever() {
	skip_unless built_with ZLIB
	echo 'a 1' | gzip | gzip >twice
	same "$(serac --folded twice)" 'a 1'
	for _ in $(seq 40); do gzip <twice >next && mv next twice; done
	exits 1 serac twice
}

test_exhausted_memory_is_status_1() {
	skip_unless not_sanitized
	seq 5000000 | sed 's/$/x 1/' | exits 1 capped 50000 serac --top
	same "$(cat err)" 'serac: out of memory'
}

test_a_full_disk_is_status_1() {
	for report in --print --top --folded --help; do
		status=0
		serac $report "$DATA/before.folded" >/dev/full 2>err || status=$?
		same $status 1
		has err 'No space left'
	done
}

test_a_closed_pipe_ends_a_report() {
	"$BUILD/tests/bench/mkprofile" wide 50000 >in
	{ serac --folded in 2>err || echo $? >status; } | head -n 1 >out
	same "$(wc -l <out)" 1
	# By SIGPIPE, or with a message where that is ignored.
	[ "$(cat status)" = 141 ] || has err 'Broken pipe'
}

run_tests
