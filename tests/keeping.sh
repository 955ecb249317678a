#!/bin/sh
# No way of ending serac loses a recording.
# shellcheck source=tests/common.sh disable=SC2317,SC2016 # run_tests finds the functions
. "$TOP/tests/common.sh"
# shellcheck source=tests/tmux.sh
. "$TOP/tests/tmux.sh"
# shellcheck source=tests/subject.sh
. "$TOP/tests/subject.sh"

skip_all_unless built_with PROTOBUF_C
skip_all_unless built_with ZLIB

kept_are() {
	[ "$(find "${2:-state}" -name '*.pb.gz' 2>/dev/null | wc -l)" = "$1" ]
}

# Checks that one recording was kept, for the user alone, and moves it to the file `kept`.
take_kept() {
	eventually kept_are 1 "$@"
	file=$(find "${1:-state}" -name '*.pb.gz')
	same "$(stat -c %a "$file" "${file%/*}" | xargs)" '600 700'
	mv "$file" kept
	serac -q --folded kept >out
	has out light
}

# A path that is longer than a row is joined again.
said() {
	term capture-pane -p -J | grep -qF -e "$1"
}

# Starts a process that is busy until the test ends.
busy() {
	background subject forever
	eventually runs "$started" subject
}

milliseconds_in() {
	serac -q --folded "$1" | awk '{ all += $NF } END { printf "%d", all / 1e6 }'
}

test_every_key_that_quits_keeps_the_recording() {
	for pressed in q 'q q' 'C-c C-c'; do
		view '--record subject forever'
		shows light
		# shellcheck disable=SC2086 # several keys
		keys $pressed
		is_restored 0
		said "kept the recording as $(echo "$PWD"/state/serac/*-subject-*.pb.gz)"
		said 'its process group was sent SIGTERM'
		take_kept
	done
}

test_a_signal_keeps_the_recording_and_is_then_obeyed() {
	busy
	for signal in HUP:129 INT:130 TERM:143; do
		start "sh -c 'echo \$\$ >pid; exec env --default-signal serac -q -p $started'"
		trap end_all EXIT
		shows light
		kill -"${signal%:*}" "$(cat pid)"
		kill -"${signal%:*}" "$(cat pid)" || :
		is_restored "${signal#*:}"
		said 'kept the recording as'
		take_kept
	done
}

# The view is paused, and shows a part of the little that came before.
test_closing_the_terminal_keeps_every_sample() {
	busy
	view "--time=,0.05 --hide=light -p $started"
	shows live
	keys p
	shows paused
	keeps_running "$started" 50
	term kill-server
	take_kept
	between 480 "$(milliseconds_in kept)" 30000
}

test_a_suspended_serac_that_is_killed_keeps_the_recording() {
	busy
	suspended "-p $started" light
	kill "$(cat pid)"
	kill -CONT "$(cat pid)"
	eventually is_gone "$(cat pid)"
	take_kept
}

test_a_recording_that_cannot_be_shown_is_kept() {
	view '--focus=absent --record subject shares 50'
	is_restored 1
	take_kept
}

test_a_recording_that_was_saved_whole_is_not_kept_too() {
	view '--record subject shares 50'
	shows ended
	keys e whole.pb.gz Enter
	shows 'saved whole'
	quits
	kept_are 0
	view '--record subject forever'
	shows light
	keys e early.pb.gz Enter
	shows 'saved early'
	quits
	take_kept
	exits 1 serac --check whole.pb.gz early.pb.gz
	has err 'early.pb.gz until it was interrupted'
	view "$PWD/kept"
	shows '^ saved with a warning: the command had not finished'
	quits
	view '--record subject shares 50'
	shows ended
	keys e twice.pb.gz Enter / heavy Enter '&' e twice.pb.gz Enter y
	shows 'in view as twice'
	quits
	take_kept
}

test_the_newest_ten_stay_and_so_do_other_files() {
	mkdir -p state/serac
	for day in $(seq 10 21); do
		touch -d "2001-01-$day" "state/serac/200101$day-120000-old-1.pb.gz"
	done
	for name in mine 20000101-120000-old-1-2 20000101-120000-old-1.2 20000101-120000-old-bug7; do
		touch -d 2000-01-01 state/serac/$name.pb.gz
	done
	view '--record subject shares 20'
	shows ended
	quits
	kept_are 14
	test -e state/serac/20010113-120000-old-1.pb.gz
	test ! -e state/serac/20010112-120000-old-1.pb.gz
}

test_the_default_folder_is_made_and_a_name_stays_harmless() {
	cp "$(command -v subject)" './$(a);b'
	start "XDG_STATE_HOME=relative HOME=$PWD/home serac --record ./?\(a\)?b shares 20"
	shows ended
	quits
	test -e home/.local/state/serac/*-__a__b-*.pb.gz
	take_kept home
}

test_a_recording_that_cannot_be_kept_is_asked_about_each_time() {
	touch state
	view '--record subject shares 50'
	shows ended
	keys q q C-c C-c
	shows 'Save the recording before quitting? y/n  not kept: Not a directory'
	keys Escape
	hides 'Save the recording'
	keys q
	shows 'Save the recording'
	keys n
	is_restored 0
	kept_are 0 .
	view '--focus=light --record subject shares 50'
	shows ended
	keys q y Enter
	is_restored 0
	serac --folded profile.pb.gz >out
	between 60 "$(share_of '^worker;.*;heavy' out)" 85
}

test_saving_less_than_the_profile_at_the_question_loses_nothing() {
	touch state
	mkdir temporary
	export TMPDIR="$PWD/temporary"
	view '--record subject shares 20'
	shows ended
	keys q y picture.svg Enter
	is_restored 0
	take_kept temporary
}

test_saving_after_the_question_has_the_last_samples() {
	touch state
	busy
	view "-p $started"
	shows live
	keys p
	shows paused
	keeps_running "$started" 80
	keys q y Enter
	is_restored 0
	between 780 "$(milliseconds_in profile.pb.gz)" 30000
}

test_a_full_disk_leads_to_the_question_and_leaves_no_file() {
	start "sh -c 'ulimit -f 0; exec serac --record subject shares 20'"
	shows ended
	keys q
	shows 'not kept: File too large'
	same "$(find state -type f)" ''
	keys n
	is_restored 0
}

test_where_nobody_can_be_asked_a_temporary_folder_is_used() {
	touch state
	mkdir temporary
	export TMPDIR="$PWD/temporary"
	view '--record subject forever'
	shows light
	kill "$(cat pid)"
	is_restored 143
	said "kept the recording as $TMPDIR/serac-"
	take_kept temporary
}

test_signals_that_come_together_still_write_the_output() {
	busy
	target=$started
	background env --default-signal=HUP serac -o saved.pb.gz -p "$target"
	eventually is_recording "$started"
	keeps_running "$target" 5
	while kill -HUP "$started" && kill -INT "$started" && not is_gone "$started"; do :; done 2>/dev/null
	wait "$started"
	serac --folded saved.pb.gz >out
	has out light
	kept_are 0
}

test_a_recording_whose_report_fails_is_kept() {
	exits 1 serac --top --focus=absent --record subject shares 20
	has err 'kept the recording as'
	take_kept
	exits 1 serac --pprof -o /dev/full --record subject shares 20
	take_kept
	serac --folded --record sh -c 'until [ -e gone ]; do subject shares 20; done; subject shares 20' |
		{ exec <&- && touch gone; }
	take_kept
	exits 0 serac --top --record subject shares 20
	kept_are 0
}

test_the_configuration_never_trims_a_recording_that_is_saved() {
	mkdir serac
	export XDG_CONFIG_HOME="$PWD"
	printf '%s\n' --ignore=heavy --hide=main --rename=light=x --time=,0.01 --tag=thread=subject \
		--zoom=run_shares --frames=module --group=none >serac/config
	serac -o all.pb.gz --record subject shares 50
	serac --pprof --focus=light --record subject shares 50 >part.pb.gz
	serac --no-config --folded all.pb.gz >out
	between 60 "$(share_of '^worker;.*;heavy' out)" 85
	between 15 "$(share_of '^subject;.*;main;.*;light' out)" 40
	serac --no-config --folded part.pb.gz >out
	same "$(share_of '^subject;.*;main;.*;light' out)" 100

	echo --ignore=heavy >serac/config
	serac --folded --record subject shares 50 >out
	lacks out heavy
	serac -o trimmed.pb.gz all.pb.gz
	serac --no-config --folded trimmed.pb.gz >out
	lacks out heavy
	view '--record subject shares 50'
	shows ended
	keys e viewed.pb.gz Enter
	shows 'saved viewed'
	quits
	serac --no-config --folded viewed.pb.gz >out
	has out heavy
}

run_tests
