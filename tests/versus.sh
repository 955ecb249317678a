#!/bin/sh
# Recording two commands in turns.
# shellcheck source=tests/common.sh disable=SC2317,SC2016 # run_tests finds the functions
. "$TOP/tests/common.sh"
# shellcheck source=tests/tmux.sh
. "$TOP/tests/tmux.sh"
# shellcheck source=tests/subject.sh
. "$TOP/tests/subject.sh"

quick='subject shares 15'

# Writes the script `step`, which logs its argument and, as the run numbered in the file `odd`,
# goes on to run what that file says.
make_step() {
	printf '%s\n' 'echo "$1" >>log' "$quick" 'read -r number action <odd' \
		'[ "$(wc -l <log)" != "$number" ] || eval "$action"' >step
	echo "$1" >odd
}

has_lines() {
	[ "$(wc -l <"$1")" -ge "$2" ] 2>/dev/null
}

test_the_commands_take_turns_after_a_warm_up_each() {
	make_step 0
	exits 0 serac --top --runs=2 --versus 'sh step old' 'sh step new'
	same "$(xargs <log)" 'old new old new old new'
	has out '# before sh step old: '
	has out 'mean of 2 runs'
	rm log
	exits 0 serac --top --versus 'sh step old' 'sh step new'
	same "$(wc -l <log)" 12
}

test_more_work_fails_the_check_though_the_programs_have_two_names() {
	cp "$scratch/bin/subject" old
	cp old new
	exits 3 serac --check --runs=3 --versus './old shares 30' './new shares 150'
	grep ' up  *spin$' out
	lacks out ' gone '
}

test_more_waiting_is_reported_and_fails_the_check() {
	exits 3 serac --check=50 --runs=3 --versus "$quick" "$quick; sleep 0.5"
	grep '^# wall time: .*, up$' out
	exits 0 serac --print --runs=1 --versus "$quick" "$quick; sleep 0.1"
	has out ' wall '
}

test_a_command_that_fails_is_exit_1_and_the_pairs_before_it_are_kept() {
	needs_pprof
	exits 1 serac --top --versus "$quick" 'exit 7'
	has err 'exit 7 (after, warming up): the command failed with status 7'
	make_step '7 exit 5'
	exits 1 serac -o pairs.pb.gz --versus 'sh step old' 'sh step new'
	has err 'sh step old (before, run 3 of 5): the command failed with status 5'
	exits 1 serac --check pairs.pb.gz
	has out 'mean of 2 runs'
	has out '# check: invalid'
}

test_commands_that_were_cut_short_do_not_pass() {
	exits 1 serac --check=500 --runs=3 --duration=0.2 --versus 'subject shares 900' 'subject shares 2700'
	has err 'a slower one only did less'
}

test_an_interrupt_keeps_the_finished_pairs() {
	make_step '8 exec sleep 100'
	background serac --check=500 --versus 'sh step old' 'sh step new' >out 2>err
	eventually has_lines log 8
	kill -INT "$started"
	wait "$started" || :
	has out 'mean of 2 runs'
	has err 'stopped after 2 of 5 pairs'
	lacks out 'invalid'
}

test_the_viewer_shows_the_run_and_grows_with_each_pair() {
	needs_pprof
	mkfifo go
	printf '%s\n' 'read -r _ <go' "$quick" >gated
	view '--runs=3 --versus "sh gated" "subject shares 15"'
	shows 'before, warming up; the picture comes'
	echo >go
	shows 'before, run 1 of 3'
	echo >go
	shows 'before, run 2 of 3'
	shows 'one pair is a hint\| wall '
	echo >go
	shows '2 and 2 runs'
	keys C-c
	shows 'kept the recording'
	serac --top state/serac/*.pb.gz >out
	has out 'mean of 2 runs'
}

test_the_commands_get_no_input_and_their_usual_signals() {
	echo text | serac --top --runs=1 --versus "cat >>read; $quick" \
		"grep '^Sig[BI]' /proc/self/status >>signals; $quick" >out
	same "$(cat read)" ''
	# The C library keeps signals 32 and 33 for itself.
	same "$(awk '{ print substr($2, 10) }' signals | sort -u)" 0000000
}

test_misuse_is_refused_before_anything_runs() {
	exits 2 serac --top --versus 'touch ran'
	has err 'two commands, each in quotes'
	exits 2 serac --top --versus touch ran true
	exits 2 serac --top --runs=0 --versus 'touch ran' true
	exits 2 serac --top --runs=3 "$DATA/example.folded"
	exits 2 serac --top --versus --pid=$$ 'touch ran' true
	echo precious >input.txt
	exits 2 serac -o input.txt --versus 'touch ran; cat input.txt' true
	[ ! -e ran ]
}

run_tests
