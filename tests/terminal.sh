#!/bin/sh
# The terminal itself: its modes, signals, keys and size, the clipboard and the editor.
# shellcheck source=tests/common.sh disable=SC2317,SC2016 # run_tests finds the functions
. "$TOP/tests/common.sh"
# shellcheck source=tests/tmux.sh
. "$TOP/tests/tmux.sh"

test_keys_colours_and_quitting() {
	app
	for key in q C-c; do
		start 'serac app'
		shows paint
		eventually modes_are 110
		keys j Down Right Enter
		hides paint
		selects parse
		term capture-pane -pe >screen
		has screen '[48;5;'
		keys $key
		is_restored 0
	done
}

test_no_file_on_a_terminal_is_a_short_usage() {
	start serac
	shows 'usage: serac'
	shows status=2
}

# dies_by SIGNAL...
dies_by() {
	app
	for signal; do
		start "ulimit -c 0; sh -c 'echo \$\$ >pid; exec serac app'"
		shows paint
		kill -s "$signal" "$(cat pid)"
		is_restored '[0-9]'
		same "$(kill -l "$(term capture-pane -p | sed -n 's/.*status=//p')")" "$signal"
	done
}

test_signals_restore_the_terminal() {
	dies_by TERM HUP INT QUIT USR1 USR2 ALRM VTALRM PROF XCPU XFSZ
}

test_ignored_signals_stay_ignored() {
	app
	start "trap '' HUP USR1 TSTP TRAP; sh -c 'echo \$\$ >pid; exec serac app'"
	shows paint
	for signal in HUP USR1 TSTP TRAP; do
		kill -s $signal "$(cat pid)"
	done
	keys C-z j j
	selects render
	quits
}

writes() {
	awk '$1 == "syscw:" { print $2 }' "/proc/$(cat pid)/io"
}

test_a_frame_takes_few_writes() {
	skip_unless machine_lets test -r /proc/self/io
	app
	start_known app
	shows paint
	keys j
	selects main
	before=$(writes)
	keys '?'
	hides paint
	[ $(($(writes) - before)) -le 4 ]
}

test_a_crash_restores_the_terminal() {
	skip_unless not_sanitized
	dies_by SEGV BUS FPE ILL ABRT TRAP SYS
}

# A lone pipe would be cut short in time, but one side of a comparison cannot be.
test_exhausted_memory_restores_the_terminal() {
	skip_unless not_sanitized
	app
	mkfifo go
	start "{ echo 'early 1'; cat go; seq 10000000 | sed 's/\$/x 1/'; } | (ulimit -v 250000; exec serac app -)"
	shows 'q quits'
	: >go
	shows 'serac: out of memory'
	is_restored 1
}

is_gone() {
	! ps -o stat= -p "$(cat pid)" | grep -qv Z
}

test_a_dropped_connection_ends_it() {
	app
	start "trap '' HUP; sh -c 'echo \$\$ >pid; exec serac app'"
	shows paint
	term kill-server
	eventually is_gone
}

test_suspend_and_resume() {
	app
	start 'PS1=prompt: sh -i'
	shows prompt:
	keys 'cat app | serac' Enter
	shows paint
	keys C-z
	shows Stopped
	eventually modes_are 001
	keys fg Enter
	shows paint
	keys j j
	selects render
	keys q
	eventually modes_are 001
}

test_resizing_down_to_one_cell() {
	app
	start 'serac app'
	shows paint
	term resize-window -x 1 -y 1
	keys j
	term resize-window -x 200 -y 50
	shows 'i reverse'
	keys j
	selects render
	quits
}

test_bare_servers() {
	app
	for setting in TERM=unheard-of '-u TERM' TERM=vt100 TERM=linux TERM=xterm-direct LC_ALL=C LC_ALL=xx NO_COLOR=1; do
		start "env $setting serac app"
		shows paint
		keys j Down
		selects render
		term capture-pane -pe >screen
		quits
	done
	lacks screen '[48;'
	start 'TERM=dumb serac app'
	shows 'use --print'
}

test_only_dec_terminals_get_ascii() {
	skip_unless infocmp vte-256color
	app
	start 'TERM=vte-256color serac app'
	shows 'app · '
	start 'TERM=vt220 serac app'
	shows 'app | '
}

test_a_joined_emoji_leaves_its_row_in_place() {
	printf 'm;a👨\342\200\215👩 1\nm;b 1\n' >in
	start 'serac in'
	shows 'a👨👩'
	quits
}

test_mouse_paste_and_odd_sequences() {
	app
	start 'serac app'
	shows paint
	same "$(term display-message -p '#{mouse_button_flag}')" 1
	keys -l "$(printf '\033[ A\033[1$R\033[<0;70;4M\033[<0;70;4m')"
	selects parse
	keys -l "$(printf '\033[200~q\033[201~/\033[200~pain\033[201~\r')"
	selects paint
	keys M-k
	selects render
	hides '1 match'
	quits
}

test_bound_keys_work_and_show_in_help() {
	app
	mkdir serac
	printf 'bind M-n down\nbind j none\n' >serac/config
	start 'XDG_CONFIG_HOME=$PWD serac --no-mouse app'
	shows paint
	eventually modes_are 100
	keys j M-n
	selects main
	keys '?'
	shows '  h Down k l  '
	keys PageDown
	shows '  Down M-n  '
	quits
}

test_the_terminal_is_left_to_a_password_prompt() {
	start '(echo word: >/dev/tty; read -r word </dev/tty; echo "m;got_$word 5") | serac'
	shows word:
	modes_are 001
	keys qqq Enter
	shows got_qqq
	quits
}

test_the_editor_gets_a_path_and_never_a_command() {
	echo code >'+!touch $(touch owned).py'
	echo 'f (+!touch $(touch owned).py:7) 1' >in
	printf '#!/bin/sh\nprintf "[%%s]" "$@" >arguments\n' >editor
	chmod +x editor
	start 'VISUAL="./editor -w" EDITOR=false serac in'
	shows owned
	keys j f
	eventually test -s arguments
	keys k
	selects all
	same "$(cat arguments)" "[-w][+7][$(pwd -P)/+!touch \$(touch owned).py]"
	[ ! -e owned ]
	quits
}

buffer_is() {
	[ "$(term show-buffer 2>/dev/null)" = "$1" ]
}

test_copying_reaches_tmux_and_osc_52() {
	app
	start 'serac app'
	shows paint
	keys j j Y
	eventually buffer_is 'main;render'
	quits
	start 'env -u TMUX serac app'
	term set-option -g set-clipboard on
	shows paint
	keys G y
	eventually buffer_is paint
	quits
}

# Without STY, as over SSH, serac can only suspect that it is in GNU screen.
test_copying_passes_through_gnu_screen() {
	skip_unless command -v screen
	name=$(seq -s _ 500)
	echo "m;$name 1" >in
	mkdir -m 700 sockets
	for unset in TMUX STY; do
		start "env -u TMUX SCREENDIR=\$PWD/sockets screen -U -c /dev/null env -u $unset serac in"
		term set-option -g set-clipboard on
		shows 1_2_3
		keys G y
		eventually buffer_is "$name"
		shows 'sent to the clipboard'
		hides '[A-Za-z0-9]\{40\}'
		quits
		term delete-buffer
	done
}

test_folded_output_to_a_terminal_is_escaped() {
	printf 'a\033[2Jb 1\n' >in
	start 'serac --folded in'
	shows 'a\\x1b\[2Jb 1'
}

run_tests
