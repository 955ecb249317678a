#!/bin/sh
# Loading, pipes, long work and reloading, as the viewer shows them on a real terminal.
# shellcheck source=tests/common.sh disable=SC2317,SC2016 # run_tests finds the functions
. "$TOP/tests/common.sh"
# shellcheck source=tests/tmux.sh
. "$TOP/tests/tmux.sh"

test_a_failure_leaves_only_its_message() {
	start 'echo words | serac'
	shows 'serac: stdin:1: no count'
	is_restored 1
}

test_warnings_show_on_screen_and_afterwards() {
	printf 'm;a 1\nlost\ngone\n' >in
	start 'serac in'
	shows '2 of 3 lines skipped'
	keys '!'
	shows 'in:3: no count'
	keys q
	shows 'serac: in:2: no count'
}

test_a_pipe_is_drawn_as_it_arrives() {
	mkfifo pipe
	start 'serac <pipe'
	exec 3>pipe
	echo 'm;early 5' >&3
	shows '5 samples · live'
	keys j j Enter
	selects early
	echo 'm;early;later 50' >&3
	shows later
	selects early
	exec 3>&-
	shows '55 samples · ended'
	keys r
	shows 'cannot be read again'
	quits
}

has_one_thread() {
	[ "$(threads_of "$(cat pid)")" -eq 1 ]
}

test_a_pause_holds_the_picture_until_it_is_lifted() {
	mkfifo pipe
	start_known '<pipe'
	exec 3>pipe
	echo 'm;early 5' >&3
	shows early
	keys p
	shows paused
	echo 'm;early;later 50' >&3
	exec 3>&-
	# Once the loading thread has ended, the next frame would show all that it read.
	eventually has_one_thread
	keys j j
	selects early
	not on_screen later
	keys p
	shows later
	quits
}

test_quitting_a_pipe_still_names_skipped_lines() {
	mkfifo pipe
	start 'serac <pipe'
	exec 3>pipe
	printf 'm;a 5\njunk\n' >&3
	shows 'skipping lines'
	keys q
	shows 'serac: stdin:2: no count'
	is_restored 0
}

test_a_missing_file_does_not_wait_for_the_pipe_beside_it() {
	mkfifo pipe
	start 'serac absent pipe'
	shows 'serac: absent: No such file'
}

test_a_long_load_shows_progress_and_can_be_quit() {
	app
	mkfifo pipe
	start 'serac app pipe'
	exec 3>pipe
	echo 'm;a 1' >&3
	shows 'q quits'
	keys q
	is_restored 0
}

# Writes names on each of which the pattern `(a|aa)+$` takes a while.
write_slow_names() {
	seq 100000 | sed 's/.*/main;aaaaaaaaaaaaaaaaaaaaaaaaa_& 1/' >in
}

test_a_slow_search_shows_progress_and_escape_cancels_it() {
	write_slow_names
	start 'serac in'
	shows main
	keys / '(a|aa)+$'
	shows 'working; Esc cancels'
	keys Escape
	shows 'search cancelled'
	keys Escape
	quits
}

test_a_slow_filter_yields_to_quitting_and_to_a_signal() {
	write_slow_names
	start 'serac --focus="(a|aa)+$" in'
	shows 'working; Esc cancels'
	keys q
	is_restored 0
	start_known '--focus="(a|aa)+$" in'
	shows 'working; Esc cancels'
	kill "$(cat pid)"
	is_restored 143
}

# write_deep_trace DEPTH FUNCTIONS: calls that nest so deep, with time at each level.
write_deep_trace() {
	skip_unless built_with YAJL
	awk -v depth="$1" -v functions="$2" 'BEGIN {
		printf "{\"shared\":{\"frames\":["
		for (i = 0; i < functions; i++) printf "%s{\"name\":\"deeper%d\"}", i ? "," : "", i
		printf "]},\"profiles\":[{\"type\":\"evented\",\"events\":["
		for (i = 0; i < depth; i++) printf "%s{\"type\":\"O\",\"frame\":%d,\"at\":%d}", i ? "," : "", i % functions, i
		printf "]}]}"
	}' >in
}

# Reversing this takes minutes, though the result is small.
test_long_work_shows_progress_and_escape_cancels_it() {
	write_deep_trace 200000 1
	start 'serac in'
	shows deeper
	keys i
	shows 'working; Esc cancels'
	keys Escape
	shows cancelled
	not on_screen reversed
	keys i
	shows 'working; Esc cancels'
	quits
}

# Reversed, this has 1.8 billion frames.
test_a_view_too_large_for_memory_is_refused() {
	skip_unless not_sanitized
	write_deep_trace 60000 60000
	start 'ulimit -v 500000; serac in'
	shows deeper
	keys i
	shows 'too many and deep for the memory'
	keys j
	selects deeper0
	quits
	exits 1 sh -c 'ulimit -v 500000; serac --reverse in'
	has err 'too many and deep for the memory'
}

test_an_endless_pipe_of_new_names_is_cut_short() {
	skip_unless not_sanitized
	skip_unless machine_lets test -e /proc/self/statm
	start 'ulimit -v 400000; seq inf | sed "s/.*/main;name& 1/" | serac'
	shows 'stdin: stopped reading'
	shows ended
	keys j
	selects main
	quits
}

test_a_mistyped_metric_on_a_pipe_is_said_at_once() {
	mkfifo pipe
	start 'serac --metric=cycels <pipe'
	exec 3<>pipe
	echo 'm;early 5' >&3
	shows "no metric 'cycels'; it has: samples"
	keys q
	shows "serac: .* no metric 'cycels'"
	is_restored 2
	start 'serac --top --metric=cycels <pipe'
	echo 'm;early 5' >&3
	shows "serac: so far .* no metric 'cycels'"
	not on_screen status=
}

# A stand-in for perf holds the rest of the file back until the first part has been drawn.
test_a_file_read_through_another_program_is_not_headed_ended() {
	printf '2ELIFREP%0200d' 0 >perf.data
	cat >perf <<-'END'
		#!/bin/sh
		sample() { printf 'app 1 %s.0: 1 cycles:\n\t1 %s (/app)\n\n' "$@"; }
		sample 1 early
		sample 2 early
		until [ -e go ]; do sleep 0.02; done
		sample 3 later
	END
	chmod +x perf
	start 'PATH=$PWD:$PATH serac perf.data'
	shows early
	touch go
	shows later
	hides live
	not on_screen ended
	quits
}

# The files are read in turn, and the last is far off.
test_a_long_merge_shows_progress_and_can_be_quit() {
	seq 100000 | sed 's/.*/main;name& 1/' >in
	start 'serac --merge $(yes in | head -n 5000)'
	shows 'q quits'
	keys q
	is_restored 0
}

test_echo_copies_everything_even_after_quitting() {
	mkfifo pipe
	start 'serac --echo <pipe >copy'
	exec 3>pipe
	printf 'm;early 5\r\n' | tee sent >&3
	shows early
	keys q
	eventually modes_are 001
	printf 'not folded\377' | tee -a sent >&3
	exec 3>&-
	is_restored 0
	cmp sent copy
}

test_echo_reports_a_full_disk() {
	app
	start 'serac --echo app >/dev/full'
	shows 'cannot copy'
	is_restored 1
}

test_reload_keeps_the_place_or_the_old_profile() {
	app
	start 'serac app'
	shows paint
	keys j j l
	selects parse
	echo 'main;added 5000' >>app
	keys r
	shows added
	selects parse
	rm app
	keys r
	shows 'not reloaded: app: No such file'
	shows added
	quits
}

run_tests
