#!/bin/sh
# Writing reports to files: -o, and the key e.
# shellcheck source=tests/common.sh disable=SC2317 # run_tests finds the functions
. "$TOP/tests/common.sh"
# shellcheck source=tests/tmux.sh
. "$TOP/tests/tmux.sh"

temporary_files() {
	find . -name '.serac-*'
}

# Writes a profile whose reports are some tens of kilobytes to the file `wide`.
wide() {
	seq 5000 | sed 's/.*/main;function_& 1/' >wide
}

test_the_suffix_chooses_the_report() {
	app
	for pair in svg:x.svg svg:X.SVG folded:x.folded print:x.txt; do
		exits 0 serac -o "${pair#*:}" app
		same "$(cat out err)" ''
		serac "--${pair%:*}" app | cmp - "${pair#*:}"
	done
	serac --top --output=table.svg app
	serac --top app | cmp - table.svg
	exits 2 serac -o x.png app
	has err '.svg, .pb.gz, .pprof, .folded, .txt or .md'
	[ ! -e x.png ]
	exits 2 serac --top -o '' app
	exits 2 serac --svg --folded app
}

test_a_failure_leaves_the_old_file() {
	app
	wide
	echo old >kept.folded
	exits 1 serac -o kept.folded absent
	exits 1 serac -o kept.folded --focus=nothing app
	exits 1 sh -c 'ulimit -f 1; exec serac -o kept.folded wide'
	has err 'cannot write kept.folded: File too large'
	same "$(cat kept.folded)" old
	same "$(temporary_files)" ''
}

test_a_full_device_is_a_failure() {
	skip_unless machine_lets test -w /dev/full
	app
	exits 1 serac --svg -o /dev/full app
	has err 'cannot write /dev/full: No space left on device'
}

test_a_place_that_cannot_be_written_is_said_before_reading() {
	mkdir folder.svg
	ln -s loop.svg loop.svg
	for path in absent/x.svg folder.svg loop.svg; do
		exits 1 serac -o $path no-such-input
		has err "cannot write $path"
	done
}

# Root may write any file, unless it gives up that capability.
# shellcheck disable=SC2086 # a command
test_a_read_only_file_is_not_replaced() {
	[ "$(id -u)" != 0 ] || limited='setpriv --bounding-set=-dac_override'
	skip_unless machine_lets ${limited-} true
	app
	echo old >kept.folded
	chmod 444 kept.folded
	exits 1 ${limited-} serac -o kept.folded app
	has err 'Permission denied'
	same "$(cat kept.folded)" old
}

test_links_and_modes_stay() {
	app
	mkdir real
	echo old >real/a.folded
	chmod 640 real/a.folded
	ln -s a.folded real/link.folded
	ln -s real/link.folded link.folded
	ln -s real/new.folded dangling.folded
	serac -o link.folded app
	(umask 002 && serac -o dangling.folded app)
	same "$(find . -type l | wc -l | xargs)" 3
	serac --folded app | cmp - real/a.folded
	cmp real/a.folded real/new.folded
	same "$(find real -perm 640) $(find real -perm 664)" 'real/a.folded real/new.folded'
}

# refuses FILE ARGUMENT...
refuses() {
	precious=$1
	shift
	cp "$precious" copy
	exits 2 serac "$@"
	has err 'is an input, and would be lost'
	cmp "$precious" copy
}

# shellcheck disable=SC2094 # that is what is refused
test_an_input_is_never_the_output() {
	app
	cp app other
	ln -s app soft
	ln app hard
	for name in app ./app "$PWD/app" soft hard; do
		refuses app --folded --focus=lex -o "$name" app
	done
	refuses app --top -o app soft
	refuses app --top -o app <app
	refuses app --top -o app /dev/stdin <app
	refuses app --top -o /dev/fd/3 app 3>>app
	refuses app --top -o app app other
	refuses app --folded -o app --merge other other app
	refuses app --check -o app --before other other --after other app
	printf 'lex\ttitle=words\n' >notes
	refuses notes --top -o notes --nameattr=notes app
	refuses app --top -o app --record cat app
	mkdir serac threads
	echo --flame >serac/config
	(export XDG_CONFIG_HOME="$PWD" && refuses serac/config --top -o serac/config app)
	echo PERFILE2 | tee threads/data threads/data.0 >threads/data.1
	refuses threads/data --top -o threads/data threads
	refuses threads/data.1 --top -o threads/data.1 threads
	exits 0 serac --top -o other app
	exits 1 serac --top -o /dev/null </dev/null
	same "$(temporary_files)" ''
}

test_a_binary_or_source_file_of_the_profile_is_never_the_output() {
	echo binary >program
	seq 9 >app.c
	timed 9 | sed "s|/app|$PWD/program|" >in
	refuses program --top -o program in
	refuses app.c --list -o app.c in
	same "$(temporary_files)" ''
}

test_e_does_not_save_over_the_input() {
	app
	mv app app.folded
	start 'serac --focus=lex app.folded'
	shows lex
	keys e app.folded Enter
	shows 'that is an input'
	keys C-c
	quits
	has app.folded paint
}

test_descriptors_and_pipes_are_written_directly() {
	app
	echo first >log
	for path in - /dev/stdout /dev/fd/1; do
		serac --folded --focus=lex -o $path app >>log
	done
	same "$(uniq -c log | xargs)" '1 first 3 main;parse;lex 300'
	same "$(serac -o /dev/stdout app)" "$(serac app)"
	mkfifo pipe
	serac --folded -o pipe app &
	same "$(cat pipe)" "$(serac --folded app)"
	wait $!
	[ -p pipe ]
}

test_e_suggests_a_name_and_asks_before_replacing() {
	app
	start 'serac app'
	shows paint
	keys e
	shows 'save as: app.svg'
	keys Enter
	shows 'saved app.svg'
	serac --svg app | cmp - app.svg
	echo old >app.folded
	keys e Tab Tab Enter
	shows 'app.folded exists. Replace it?'
	keys Enter
	shows 'save as: app.folded'
	same "$(cat app.folded)" old
	keys Enter y
	shows 'saved app.folded'
	serac --folded app | cmp - app.folded
	quits
}

test_e_lets_a_bad_name_be_corrected() {
	app
	mkfifo pipe.svg
	start "HOME=$PWD serac app"
	shows paint
	keys e x.png Enter
	shows 'end it in .svg'
	keys C-u pipe.svg Enter
	shows 'not a regular file'
	keys C-u absent/x.svg Enter
	shows 'No such file or directory'
	# shellcheck disable=SC2088 # for serac
	keys C-u '~/home.txt' Enter
	shows saved
	has home.txt 'paint 60%'
	keys e never.svg C-c
	hides 'save as'
	[ ! -e never.svg ]
	quits
}

test_e_saves_what_is_in_view() {
	app
	start 'serac app'
	shows paint
	keys j j l Enter e zoom.folded Enter
	shows 'saved the 40% in view as zoom.folded'
	same "$(cat zoom.folded)" "$(serac --folded --zoom=parse app)"
	keys t 3 e table.txt Enter
	shows 'saved table.txt'
	serac --top app | cmp - table.txt
	keys 4 e callers.folded Enter
	shows 'saved callers.folded'
	serac --folded app | cmp - callers.folded
	keys 2 e chart.folded Enter
	shows 'saved chart.folded'
	cmp app chart.folded
	quits
}

# Writes perf's text for two threads, with COUNT samples in `digest`, which has a source line.
timed() {
	awk -v count="$1" 'BEGIN {
		for (i = 0; i < count + 100; i++)
			printf "app %d %.6f: 1000000 cpu-clock: \n\t1 %s (/app)\n  app.c:%d\n\t2 main (/app)\n  app.c:9\n\n",
				1 + i % 2, 1 + i / 1000, i < count ? "digest" : "parse", i < count ? 3 : 6
	}'
}

# saves_every_kind VIEW KIND...: each over an older file.
saves_every_kind() {
	view=$1
	shift
	keys "$view"
	for kind; do
		echo old >"$view.$kind"
		keys e "$view.$kind" Enter y
		shows "saved $view.$kind"
		case $kind in
		folded | pb.gz | pprof) serac --folded "$view.$kind" | sort | uniq >text ;;
		*) cp "$view.$kind" text ;;
		esac
		has text digest
	done
}

test_every_view_of_a_profile_saves_as_every_kind() {
	timed 300 >in
	kinds='txt svg folded'
	! { built_with PROTOBUF_C && built_with ZLIB; } || kinds="$kinds pb.gz pprof"
	start 'serac in'
	shows digest
	keys j j j
	selects digest
	for view in 1 2 3 4 5; do
		# shellcheck disable=SC2086 # a list of words
		saves_every_kind $view $kinds
		same "$(serac --folded "$view.folded")" "$(serac --folded in)"
	done
	quits
	serac --top in | cmp - 3.txt
	cmp 3.txt 4.txt
	has 2.txt ms
	has 5.txt app.c
}

test_every_view_of_a_comparison_saves_as_every_kind() {
	timed 100 >before
	timed 300 >after
	start 'serac before after'
	shows digest
	keys j j j
	selects digest
	for view in 1 2 3 4 5; do
		saves_every_kind $view txt svg folded
		serac --folded before after | cmp - "$view.folded"
		if built_with PROTOBUF_C && built_with ZLIB; then
			saves_every_kind "$view" pb.gz
			serac --folded "$view.pb.gz" | cmp - "$view.folded"
		fi
	done
	quits
	serac --top before after | cmp - 3.txt
	cmp 3.txt 4.txt
}

run_tests
