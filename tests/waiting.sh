#!/bin/sh
# Recording the time that threads wait, and other events. The bounds here are wide, since the machine
# may be busy; tests/unit/ledger.c holds the method to narrow ones.
# shellcheck source=tests/common.sh disable=SC2317,SC2016 # run_tests finds the functions
. "$TOP/tests/common.sh"
# shellcheck source=tests/tmux.sh
. "$TOP/tests/tmux.sh"
# shellcheck source=tests/subject.sh
. "$TOP/tests/subject.sh"

# build OUTPUT FLAG...
build() {
	cc -O2 -g -fno-optimize-sibling-calls -pthread "$TOP/tests/tools/waiter.c" -o "$@"
}

build "$scratch/bin/waiter" -fomit-frame-pointer || exit

# percent_of FUNCTION: its total in the table `out`, against its seconds in the file `err`.
percent_of() {
	awk -v name="$1" -v row="${2-$1}" '$1 == name { truth = $2 } $5 == row { total = $3 }
		END { printf "%d\n", total / 1e7 / truth }' err out
}

holds_to_the_truth() {
	between 80 "$(percent_of long_sleep)" 115
	between 50 "$(percent_of short_naps)" 125
	between 92 "$(percent_of main waiter)" 110
}

# Starts a process of some threads that sleep for good.
start_idle() {
	background waiter idle "$1"
	eventually has_threads "$started" "$1"
}

has_threads() {
	[ "$(ps -o nlwp= -p "$1")" -eq "$2" ]
}

test_waits_and_running_add_up_to_what_the_program_measures() {
	exits 0 serac --top --metric=wall --record waiter mix 8
	holds_to_the_truth
}

test_many_idle_threads_do_not_blur_a_busy_one() {
	exits 0 serac --top --metric=wall --record waiter mix 12 300
	between 75 "$(percent_of long_sleep)" 125
	between $((300 * 90)) "$(percent_of main idle)" $((300 * 125))
}

test_waits_are_measured_without_privileges_too() {
	prepare_nobody
	# shellcheck disable=SC2086 # a command
	exits 0 $nobody serac --top --metric=wall --record waiter mix 8
	holds_to_the_truth
}

test_the_clock_stays_the_default_and_counts_what_it_did() {
	needs_pprof
	serac -q -o saved.pb.gz --record waiter mix 2 >truth
	exits 0 serac --folded saved.pb.gz
	lacks out '[waiting'
	same "$(self_sum saved.pb.gz)" $(($(self_sum --metric=samples saved.pb.gz) * (1000000000 / 399)))
	serac --folded --metric=off-cpu saved.pb.gz >waits
	has waits ';long_sleep;'
	same "$(grep -cvE ';\[(waiting(: .*)?|runnable)\] [0-9]+$' waits)" 0
	serac --tags --metric=wall saved.pb.gz >tags
	has tags 'state sleeping'
	has tags 'state running'
	exits 2 serac --top --metric=wall --no-waiting --record waiter mix 1
}

test_a_report_on_the_clock_says_when_that_is_little_of_the_time() {
	exits 0 serac --top --record sh -c 'subject shares 3; sleep 1'
	has out 'metric cpu-clock'
	has err '--metric=wall shows where it waited'
	exits 0 serac --top --record subject shares 50
	lacks err wall
}

test_frames_left_by_earlier_calls_are_not_taken_for_callers() {
	for flags in -O2 -O0 -fstack-clash-protection; do
		build with_pointers -fno-omit-frame-pointer $flags
		serac --folded --metric=off-cpu --tag=state=sleeping --record ./with_pointers stale |
			awk '$NF > 1e8' >out
		has out ';main;later;stuck;'
		has out ';main;later;grown;'
		same "$(wc -l <out)" 2
	done
}

test_a_wait_goes_to_the_users_function() {
	exits 0 serac --top --own --metric=wall --record waiter mix 2
	lacks out '[waiting'
	lacks out '[run'
	between 80 "$(awk '$5 == "long_sleep" { printf "%d\n", 100 * $1 / $3 }' out)" 100
}

test_a_long_wait_is_one_sample_that_a_range_clips() {
	needs_pprof
	start_idle 1
	serac -q -o short.pb.gz --duration=0.2 -p "$started"
	serac -q -o long.pb.gz --duration=1.5 -p "$started"
	same "$(serac -q --folded --flamechart long.pb.gz | wc -l)" 1
	between -16 $(($(gzip -d <long.pb.gz | wc -c) - $(gzip -d <short.pb.gz | wc -c))) 16
	between 495 "$(self_sum -q --time=0.5,1 long.pb.gz | awk '{ printf "%d", $1 / 1e6 }')" 505
}

test_the_viewer_shows_an_idle_process_at_once() {
	needs_pprof
	start_idle 2
	view "-p $started"
	shows 'wall · running 0%'
	shows '\[waiting: pause\]'
	keys T
	shows ' busy '
	keys Escape 2
	shows 'busy 0% of the time'
	keys W
	shows 'only waiting to show'
	quits
}

test_the_viewer_keeps_the_metric_that_was_chosen() {
	needs_pprof
	serac -q -o saved.pb.gz --record sh -c 'subject shares 5; sleep 1'
	view saved.pb.gz
	shows 'wall · running'
	keys W
	shows 'ms cpu-clock'
	keys j k
	shows 'W waiting'
	keys W
	shows 'wall · running'
	quits
}

test_threads_and_processes_may_end_at_any_moment() {
	exits 0 serac --top --metric=wall --record waiter churn 3000
	has out come_and_go
}

test_time_that_serac_missed_is_not_given_to_the_next_stack() {
	mkfifo first second
	background sh -c 'read -r _ <first; read -r _ <second; exec sleep 600'
	target=$started
	background serac --folded --metric=off-cpu -p "$target" >out
	eventually is_recording "$started"
	echo >first
	kill -STOP "$started"
	eventually is_stopped "$started"
	sleep 1
	echo >second
	eventually runs "$target" sleep
	kill -CONT "$started"
	kill -INT "$started"
	wait "$started"
	between 0 "$(share_of nanosleep out)" 40
}

test_a_longer_wait_is_blamed_on_the_function_that_waits() {
	for seconds in 1 3; do
		printf '#include <unistd.h>\n%s\n' \
			"void fetch(void) { usleep(${seconds}00000); } void rest(void) { usleep(200000); }
			int main(void) { fetch(); rest(); }" | cc -g -x c -o "app$seconds" -
	done
	exits 3 serac --check=10 --metric=wall --runs=3 --versus ./app1 ./app3
	same "$(awk '!/^#/ { print $6 }' out | xargs)" '[total] fetch'
}

test_perfs_switches_are_paired() {
	needs_perf
	skip_unless machine_lets perf record -N -e context-switches:k -o probe.data true
	perf record -q -N -c 1 -e context-switches --call-graph dwarf,4096 --switch-events -m 4M -o perf.data waiter mix 2 >err
	serac --top perf.data >out
	has out 'metric off-cpu'
	between 90 "$(percent_of long_sleep)" 102
	perf record -q -N -c 1 -e context-switches -g -o counts.data waiter mix 1
	exits 0 serac --top counts.data
	has err 'give perf record --switch-events'
}

test_another_event_can_be_sampled() {
	printf '#include <stdlib.h>\n#include <string.h>\n#include <sys/prctl.h>\n%s\n' \
		'void touch(char *at) { for (int i = 0; i < 5000; i++) at[i * 4096] = 1; }
		int main(void) { prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0); touch(malloc(5000 * 4096)); }' | cc -g -x c -o faults -
	between 4500 "$(self_of touch -q --event=faults --record ./faults)" 5500
	exits 2 serac --top --event=absent --record true
	has err 'page-faults, context-switches'
	exits 2 serac --top --event=page-faults "$DATA/example.folded"
}

test_an_event_of_the_kernels_is_refused_to_those_who_would_get_none() {
	prepare_nobody
	# shellcheck disable=SC2086 # a command
	exits 1 $nobody serac --top --event=context-switches --record waiter mix 1
	has err 'happens in the kernel'
}

run_tests
