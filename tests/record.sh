#!/bin/sh
# Recording. Only processes that a test starts are sampled, and no setting is changed.
# shellcheck source=tests/common.sh disable=SC2317,SC2016 # run_tests finds the functions
. "$TOP/tests/common.sh"
# shellcheck source=tests/tmux.sh
. "$TOP/tests/tmux.sh"
# shellcheck source=tests/subject.sh
. "$TOP/tests/subject.sh"

test_stacks_reach_main_without_frame_pointers() {
	exits 0 serac --folded --record subject shares 200
	between 20 "$(share_of '^subject;.*;main;run_shares[^;]*;light' out)" 30
	between 70 "$(share_of '^worker;.*;heavy' out)" 80
	between 700 "$(awk '{ all += $NF } END { printf "%d", all / 1e6 }' out)" 1000
}

test_deep_stacks_are_whole_or_said_not_to_be() {
	skip_unless machine_lets [ "$(id -u)" = 0 ]
	exits 0 serac --folded --record subject deep 40
	between 90 "$(share_of ';main;descend.*;light' out)" 100
	same "$(cat err)" ''
	exits 0 serac --folded --record subject deep 100
	has err 'deeper than the part that is copied'
}

test_frame_pointers_can_be_followed_instead() {
	compile with_pointers -O0 -fno-omit-frame-pointer
	exits 0 serac --folded --unwind=fp --record ./with_pointers deep 100
	between 85 "$(share_of ';main;descend.*;light' out)" 100
}

test_shares_agree_with_perf() {
	needs_perf
	perf record -N -e cpu-clock -F 399 --call-graph dwarf -o perf.data subject shares 300
	serac --folded perf.data >theirs
	serac --folded --record subject shares 300 >ours
	for function in ';main;.*;light' ';heavy'; do
		between -4 $(($(share_of "$function" ours) - $(share_of "$function" theirs))) 4
	done
}

test_the_frequency_changes_the_samples_and_not_the_time() {
	serac --folded --metric=samples -F 100 --record subject shares 100 >out
	between 30 "$(awk '{ all += $NF } END { print all }' out)" 60
	serac --folded --frequency=100 --record subject shares 100 >out
	between 300 "$(awk '{ all += $NF } END { printf "%d", all / 1e6 }' out)" 600
}

test_threads_children_and_libraries_that_come_later_are_named() {
	compile plugin.so -shared -fPIC
	background subject later go ./plugin.so
	eventually runs "$started" subject
	background serac --folded --pid="$started" >out
	eventually is_recording "$started"
	touch go
	wait "$started"
	has out ';heavy'
	grep ';main;.*in_child' out
	grep ';main;.*in_library' out
}

test_children_that_were_there_are_followed_once() {
	background sh -c 'subject forever & echo $! >child; wait'
	eventually test -s child
	all_started="$all_started $(cat child)"
	eventually runs "$(cat child)" subject
	serac --folded --duration=0.5 -p "$started" >out
	has out ';main;light'
	before=$(ticks_of "$(cat child)")
	serac --folded --duration=0.5s -p "$started,$(cat child),$started" >out
	ticks=$(($(ticks_of "$(cat child)") - before))
	between 1 "$(awk '{ all += $NF } END { printf "%d", all / 1e7 }' out)" $((ticks * 3 / 2 + 2))
}

test_processes_that_end_at_once_are_named() {
	serac --folded --record sh -c 'for i in 1 2 3 4 5 6 7 8; do subject shares 10; done' >out
	between 40 "$(share_of ';heavy' out)" 80
}

# The program is replaced by another, whose names would be wrong.
attach_to_replaced() {
	compile program
	compile other -Dlight=wrong
	background "$@" ./program forever
	eventually runs "$started" program
	mv other program
	"$@" serac --folded --duration=0.3 -p "$started" >out 2>err
	has out ';main;light'
	lacks out wrong
}

test_a_replaced_binary_keeps_its_names() {
	attach_to_replaced env
}

# shellcheck disable=SC2086 # a command
test_a_user_gets_user_stacks_and_is_told() {
	needs_pprof
	prepare_nobody
	attach_to_replaced $nobody
	has err 'only user stacks'
	$nobody serac -q -o saved.pb.gz --record subject shares 100
	exits 0 serac --check saved.pb.gz saved.pb.gz
	has err 'saved with a warning: time in the kernel is left out'
}

test_a_binary_in_another_mount_namespace_is_named() {
	skip_unless machine_lets unshare -m true
	mkdir inside
	background unshare -m sh -c 'mount -t tmpfs none inside; cp "$(command -v subject)" inside/contained; exec inside/contained forever'
	eventually runs "$started" contained
	serac --folded --duration=0.3 -p "$started" >out
	has out ';main;light'
}

test_a_report_keeps_standard_output_to_itself() {
	echo fed >in
	exits 0 serac --top --record sh -c 'cat; echo "$@"; subject shares 10; exit 3' sh --top -p <in
	lacks out fed
	has out heavy
	has err fed
	has err '--top -p'
	has err 'serac: sh: the command failed with status 3'
	exits 0 serac --top --record sh -c 'subject shares 10; kill -9 $$'
	has err 'killed by signal 9'
}

# Writes a script whose two processes resist being ended, and list their ids in the file `ids`.
write_stubborn() {
	cat >stubborn <<-'END'
		trap '' TERM HUP INT
		echo $$ >ids.new
		subject forever &
		echo $! >>ids.new
		mv ids.new ids
		wait
	END
}

all_have_gone() {
	same "$(wc -l <ids)" 2
	while read -r id; do eventually is_gone "$id"; done <ids
	rm ids
}

test_a_signal_ends_the_recording_and_the_report_is_written() {
	write_stubborn
	for signal in INT TERM HUP; do
		background env --default-signal=HUP serac --top --record sh stubborn >out 2>err
		eventually test -e ids
		keeps_running "$(sed -n 2p ids)" 5
		kill -$signal "$started"
		eventually is_gone "$started"
		wait "$started"
		has out light
		has err 'its process group was sent SIGTERM, and then SIGKILL'
		all_have_gone
	done
}

test_a_command_does_not_outlive_a_killed_serac() {
	write_stubborn
	background serac --top --record sh stubborn
	eventually test -e ids
	kill -9 "$started"
	all_have_gone
}

test_a_command_may_clean_up_when_its_time_is_over() {
	exits 0 serac --top --duration=0.5 --record sh -c 'trap "touch clean; exit" TERM; subject forever & wait'
	test -e clean
	has err 'the command had not finished, so its process group was sent SIGTERM'
	lacks err SIGKILL
	lacks err failed
	exits 1 serac --top -F 1 --no-waiting --duration=0.1 --record sleep 600
	has err 'was sent SIGTERM'
}

# stays FILE: the process whose id is in the file still runs, and is killed when the test ends.
stays() {
	all_started="${all_started-} $(cat "$1")"
	trap end_all EXIT
	not is_gone "$(cat "$1")"
}

test_what_a_command_leaves_running_stays() {
	exits 0 serac --top --record sh -c 'sleep 600 & echo $! >id; subject shares 10'
	stays id
	has err 'left running go on unrecorded: 1'
	lacks err SIGTERM
	# The last process waits on a pipe that closes only when the command has ended.
	mkfifo pipe
	exits 0 serac --top --record sh -c 'subject shares 10; { cat pipe; touch finished; } & exec 3>pipe'
	test -e finished
	lacks err 'left running'
}

test_a_daemon_stays_when_its_command_is_ended() {
	exits 0 serac --top --duration=0.5 --record sh -c 'setsid sleep 600 & echo $! >id; subject forever'
	stays id
	has err 'was sent SIGTERM'
	has err 'that had left that group still run: 1'
}

# It writes more than a pipe holds.
test_a_daemon_can_go_on_writing_after_the_viewer_has_gone() {
	needs_pprof
	cat >script <<-'END'
		{ until [ -e go ]; do sleep 0.02; done; seq 100000 && touch written; } &
		echo $! >id
		subject shares 20
	END
	view '--record sh script'
	shows ended
	quits
	stays id
	touch go
	eventually test -e written
}

test_a_check_does_not_pass_runs_that_failed_or_were_cut_off() {
	needs_pprof
	serac -o whole.pb.gz --record subject shares 100
	serac -o aborted.pb.gz --record sh -c 'ulimit -c 0; subject shares 50; kill -ABRT $$'
	serac -o failed.pb.gz --record sh -c 'subject shares 50; exit 3'
	serac -o ended.pb.gz --duration=1 --record sh -c 'subject shares 50; sleep 600'
	exits 0 serac --check whole.pb.gz whole.pb.gz
	exits 1 serac --check whole.pb.gz aborted.pb.gz
	has err 'cannot pass: aborted.pb.gz: the command was killed by signal 6'
	exits 1 serac --check -n failed.pb.gz whole.pb.gz
	has err 'cannot pass: failed.pb.gz: the command failed with status 3'
	exits 1 serac --check whole.pb.gz ended.pb.gz
	has err 'whole.pb.gz was recorded until its program ended, and ended.pb.gz until --duration was over'
	exits 0 serac --check=50 -n whole.pb.gz ended.pb.gz
	exits 0 serac --check ended.pb.gz ended.pb.gz
}

test_a_check_does_not_pass_a_process_that_ended_or_was_left_before_its_time() {
	needs_pprof
	background subject forever
	target=$started
	eventually runs "$target" subject
	serac -o timed.pb.gz --duration=0.5 -p "$target"
	for victim in serac target; do
		background serac -o $victim.pb.gz --duration=600 -p "$target"
		eventually is_recording "$started"
		keeps_running "$target" 20
		if [ $victim = serac ]; then kill "$started"; else kill -9 "$target"; fi
		wait "$started"
	done
	exits 1 serac --check timed.pb.gz serac.pb.gz
	has err 'serac.pb.gz until it was interrupted'
	exits 1 serac --check timed.pb.gz target.pb.gz
	has err 'target.pb.gz was recorded until its program ended'
	exits 0 serac --check serac.pb.gz serac.pb.gz
}

test_an_attached_process_survives_every_end() {
	background subject forever
	target=$started
	eventually runs "$target" subject
	for signal in TERM HUP KILL; do
		# Under nohup, serac would rightly go on ignoring HUP.
		background env --default-signal=HUP serac --top -p "$target" >/dev/null
		eventually is_recording "$started"
		kill -$signal "$started"
		eventually is_gone "$started"
		keeps_running "$target" 2
	done
}

test_the_viewer_is_live_and_keeps_the_picture() {
	needs_pprof
	background subject forever
	eventually runs "$started" subject
	view "-p $started"
	shows "subject $started · .* · live"
	keys p
	shows paused
	keys p / light Enter
	selects light
	keys r
	shows 'cannot be read again'
	kill "$started"
	shows ended
	selects light
	quits
}

test_a_recording_goes_to_a_file_with_its_times_and_tags() {
	needs_pprof
	exits 0 serac -o saved.pb.gz --record sh -c 'subject shares 30; sleep 1; subject deep 1'
	same "$(cat out)" ''
	serac --folded --tag=thread=worker saved.pb.gz >out
	same "$(share_of '^worker' out)" 100
	serac --folded --time=,1 saved.pb.gz >out
	lacks out descend
	serac --folded --time=1, saved.pb.gz >out
	has out descend
}

test_the_viewer_says_why_an_idle_process_has_no_picture() {
	background subject idle 1 >ready
	eventually test -s ready
	view "--no-waiting -p $started"
	shows "no samples of subject $started yet"
	keys q
	is_restored 0
	not is_gone "$started"
}

test_the_output_of_a_command_is_on_the_page_of_messages() {
	needs_pprof
	cat >script <<-'END'
		seq 100000
		printf '\033[31mred\033[m\tand\n10%%\r99%%\n\033]0;title\a\n' >&2
		subject shares 20
		until [ -e go ]; do sleep 0.02; done
		echo last words
		exit 4
	END
	view '--record sh script'
	shows heavy
	not on_screen 99999
	keys '!'
	shows 'Output of the command'
	keys G
	shows '^ red     and$'
	shows '^ 99%$'
	shows ']0;title'
	touch go
	shows 'failed with status 4'
	keys G
	shows 'last words'
	keys Escape
	quits
}

test_the_output_of_a_command_is_shown_until_there_is_a_picture() {
	view '-F 1 --no-waiting --record sh -c "seq 100; echo listening; sleep 600"'
	shows '^listening'
	shows 'no samples of sh yet'
	quits
}

test_a_command_that_fails_before_any_sample_is_heard() {
	view '-F 1 --record ls absent'
	shows 'serac: output: ls: .*absent'
	shows 'no samples, and the command failed with status 2'
	is_restored 1
}

test_leaving_the_viewer_ends_the_command() {
	needs_pprof
	write_stubborn
	view '--record sh stubborn'
	shows light
	quits
	all_have_gone
	view '--record sh stubborn'
	shows light
	kill "$(cat pid)"
	is_restored 143
	all_have_gone
	view '--record sh stubborn'
	shows light
	term kill-server
	all_have_gone
}

# The command writes more than a pipe holds, and starts a process, while serac is stopped.
test_suspending_spares_the_command_and_counts_what_is_dropped() {
	cat >script <<-'END'
		subject shares 10
		until [ -e go ]; do sleep 0.02; done
		seq 300000
		subject shares 250
		subject forever &
		echo $! >child
		wait
	END
	suspended '--metric=cpu-clock --record sh script' heavy
	touch go
	eventually test -s child
	keeps_running "$(cat child)" 2
	keys fg Enter
	shows '[0-9] dropped'
	keys / '^light$' Enter
	keeps_running "$(cat child)" 50
	keys 3 g
	shows '\([3-9].\|100\)[.0-9]*%.* light'
	keys '!'
	shows 'samples were dropped'
}

# The kernel tells of a loss only with the next record, and here none comes.
test_what_is_dropped_before_a_process_falls_idle_is_counted() {
	skip_unless machine_lets [ "$(uname -r | cut -d . -f 1)" -ge 6 ]
	background subject forever
	eventually runs "$started" subject
	suspended "-p $started" light
	keeps_running "$started" 100
	kill -STOP "$started"
	eventually is_stopped "$started"
	keys fg Enter
	shows '[0-9] dropped'
}

# A second of samples is several times what the kernel's buffers hold.
test_a_terminal_that_takes_nothing_drops_nothing() {
	needs_pprof
	view '--record sh -c "echo \$\$ >child; exec subject forever"'
	shows light
	tty=$(term display-message -p '#{pane_tty}')
	subject flow 0 <"$tty"
	keeps_running "$(cat child)" 100
	subject flow 1 <"$tty"
	kill "$(cat child)"
	shows ended
	not on_screen dropped
	quits
}

test_a_paused_view_drops_nothing() {
	needs_pprof
	view '--record sh -c "echo \$\$ >child; exec subject forever"'
	shows light
	keys p
	shows paused
	keeps_running "$(cat child)" 50
	kill "$(cat child)"
	keys p
	shows ended
	not on_screen dropped
	quits
}

test_interpreters_get_advice() {
	for name in libjvm.so node node_exporter; do
		cp "$(command -v subject)" $name
		serac --top --record sh -c "echo \$\$ >$name.pid; exec ./$name shares 50" 2>$name.err >/dev/null
	done
	has libjvm.so.err "no Java names; run \`jcmd $(cat libjvm.so.pid) JFR.start"
	has node.err "node inspect -p $(cat node.pid)"
	has node.err --perf-basic-prof
	lacks node_exporter.err JavaScript
}

test_a_perf_map_names_compiled_code() {
	skip_unless command -v node
	exits 0 serac --folded --record node --perf-basic-prof --no-logfile-per-isolate -e '
		console.log(process.pid);
		function fibonacci(n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
		fibonacci(37);'
	rm "/tmp/perf-$(head -n 1 err).map"
	grep 'node::Start.*fibonacci' out
	lacks err --perf-basic-prof
}

test_commands_that_cannot_run_say_why() {
	exits 1 serac --top --record absent
	has err 'serac: absent: no such command on the PATH; for a file here, write ./absent'
	echo '#!/absent' >script
	exits 1 serac --top --record ./script
	has err 'chmod +x'
	chmod +x script
	exits 1 serac --top --record ./script
	has err 'its interpreter is missing'
	exits 1 serac --top -F 1 --record true
	has err 'no samples'
}

# The two share a processor, so the command waits for its turn, though it never sleeps.
test_a_short_command_that_was_only_preempted_has_no_picture() {
	skip_unless machine_lets taskset -c 0 true
	background taskset -c 0 subject forever
	eventually runs "$started" subject
	exits 1 taskset -c 0 serac --top -F 1 --record subject work 1000
	has err 'no samples: it hardly ran'
}

test_a_short_command_that_slept_has_a_picture() {
	exits 0 serac --top -F 1 --record sleep 0.5
	has out '[waiting: clock_nanosleep]'
}

test_an_absent_process_is_named() {
	exits 1 serac --top -p 2147483647
	has err 'pid 2147483647: no such process'
}

# shellcheck disable=SC2086 # a command
test_a_process_of_another_user_is_refused() {
	prepare_nobody
	background subject idle 1
	exits 1 $nobody serac --top -p "$started"
	has err "pid $started: not allowed, since it belongs to user 0; run serac as"
}

test_too_many_threads_name_the_limit() {
	background subject idle 300 >ready
	eventually test -s ready
	exits 1 sh -c "ulimit -n 300; exec serac --top -p $started"
	has err '300 threads on'
	has err 'the limit is 300; have it raised'
	exits 0 sh -c "ulimit -Sn 300; exec serac --top --duration=0.01 -p $started"
	has out '[waiting: pause]'
}

# The first recording takes all that a user may lock without `ulimit -l`.
# shellcheck disable=SC2086 # a command
test_too_little_locked_memory_names_the_limit() {
	prepare_nobody
	skip_unless machine_lets [ "$(cat /proc/sys/kernel/perf_event_mlock_kb)" = 516 ]
	background $nobody sh -c 'ulimit -l 0; exec serac --top --record sleep 600'
	eventually is_recording "$started"
	exits 1 $nobody sh -c 'ulimit -l 0; exec serac --top --record touch ran'
	has err 'raise `ulimit -l` or kernel.perf_event_mlock_kb'
	test ! -e ran
}

test_a_kernel_that_refuses_gets_a_remedy() {
	exits 1 subject refuse 1 serac --top --record touch ran
	has err CAP_PERFMON
	exits 1 subject refuse 38 serac --top --record touch ran
	has err CONFIG_PERF_EVENTS
	test ! -e ran
}

run_tests
