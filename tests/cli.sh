#!/bin/sh
# The command line: output, messages and exit statuses. Scripts depend on all of this.
# shellcheck source=tests/common.sh disable=SC2317 # run_tests finds the functions
. "$TOP/tests/common.sh"

test_top_counts_recursion_once() {
	printf 'm;r;r;r 4\nm;x 5\nm;a b 1\n' >in
	same "$(rows in)" '5 50.00% 5 50.00% x
4 40.00% 4 40.00% r
1 10.00% 1 10.00% a b
0 0.00% 10 100.00% m'
	same "$(rows --top=1 --by=total in)" '0 0.00% 10 100.00% m'
	same "$(rows --reverse in)" "$(rows in)"
	same "$(rows --search=^x in)" '5 50.00% 5 50.00% x'
	same "$(rows --zoom=^r in)" '4 100.00% 4 100.00% r'
}

test_print_is_the_default_into_a_pipe() {
	printf 'm;alpha 75\nm;beta 25\n' >in
	same "$(serac --ascii --width=24 in)" ' in | 100 samples
|all 100% ..............
|m 100% ................
|alpha 75% .......|beta'
	same "$(serac --flame --height=3 --ascii --width=24 in | tail -n 1)" '|all 100% ..............'
	same "$(serac --height=1 in)" ' in · 100 samples'
	serac --color=always --search=beta in >out
	has out "$(printf '\033[0;1;38;5;231;48;5;128m')"
	has out '1 match · 25.0% of all'
	COLORTERM=truecolor serac --color=always in >out
	has out ';48;2;'
}

test_print_of_a_chart_and_of_a_comparison() {
	serac --calls --countname=us --zoom=fill_cache "$DATA/trace.folded" >out
	has out '20 ms'
	has out '› look_up'
	serac "$DATA/before.folded" "$DATA/after.folded" >out
	has out 'tiny_hash +119%'
	has out '+++ grew'
}

test_warnings_statistics_and_quiet() {
	printf 'a 1\nlost\n' >in
	exits 0 serac --folded in
	same "$(cat err)" 'serac: in:2: no count at the end; line skipped'
	exits 0 serac --folded -q in
	same "$(cat err)" ''
	exits 0 serac --folded -v in
	has err 'folded stacks, 2 lines, 1 nodes'
	exits 0 serac --zoom=absent in
	has err 'no frame matches'
}

test_unreadable_input_is_status_1_and_named() {
	echo 'a 1' >good
	echo 'a 0' >zero
	: >empty
	mkdir folder
	for bad in absent zero empty folder; do
		exits 1 serac --top $bad
		has err "serac: $bad: "
		exits 1 serac --top good $bad
		has err "serac: $bad: "
	done
	exits 1 serac --nameattr=good good
	has err 'serac: good:1: expected a name'
}

test_bad_usage_is_status_2() {
	echo 'a 1' >in
	echo 'a 1 2' >two
	for arguments in --wat -Z --width --width=0 --top=x --flame=1 --sort=size --format=png '--search=(' \
		'--focus=[' --rename=a '--top --folded' '--echo --top' 'in in' '--flamechart in' '--calls --top in' \
		'--columns=2 in' '--merge two' --metric=none '--merge - -'; do
		# shellcheck disable=SC2086 # a list of words
		exits 2 serac in $arguments
		has err 'serac: '
	done
	exits 2 serac --flamechart two
	exits 2 serac --top 3 in
	has err 'write --top=3'
}

test_help_and_version() {
	exits 0 serac --help
	has out '--top[=N]'
	same "$(awk 'length > 79' out)" ''
	same "$(serac -V | cut -d' ' -f1)" serac
}

test_text_from_a_profile_stays_text() {
	file=$(printf 'a\033[5nb')
	printf 'm;x\033]owned\007y 5\nbad\n' >"$file"
	for report in --print --top; do
		serac $report "$file" >out 2>&1
		has out 'x\x1b]owned\x07y'
		lacks out "$(printf '\033')"
	done
}

test_bad_options_of_recording_are_refused_by_name() {
	while IFS='|' read -r arguments message; do
		# shellcheck disable=SC2086 # several words
		exits 2 serac --top $arguments
		has err "$message"
	done <<-'END'
		--record|--record needs a command
		-p 99999999 file|--pid takes neither
		-p 99999999 --record true|--pid takes neither
		-p x|--pid: 'x' is not
		-p 0|--pid: '0' is not
		-p ,|--pid: ',' is not
		--duration=0 --record true|--duration: '0' is not
		--duration=1m --record true|--duration: '1m' is not
		-F 0 --record true|--frequency: '0' is not
		--unwind=lbr --record true|--unwind: 'lbr' is not
		--merge --record true|--merge is for files
	END
}

test_a_configuration_that_says_threads_sets_the_jobs() {
	export XDG_CONFIG_HOME="$PWD"
	mkdir serac
	echo 'm;a 1' >in
	echo '--threads=2' >serac/config
	same "$(serac --folded in)" 'm;a 1'
	echo 'threads=65' >serac/config
	exits 2 serac --folded in
	has err "--jobs: '65' is not a whole number from 1 to 64"
	exits 2 serac --no-config --threads=2 in
	has err 'unknown or ambiguous option --threads'
}

test_configuration_gives_defaults() {
	mkdir serac
	printf 'm;b 2\nm;a 1\n' >in
	printf '\357\273\277# note\r\n--rename="^m$=my main"\r\n\r\nreverse\r\nbind Ctrl-x quit\r\n' >serac/config
	export XDG_CONFIG_HOME="$PWD"
	same "$(serac --folded in | xargs)" 'a;my main 1 b;my main 2'
	same "$(serac --folded --no-config in | xargs)" 'm;a 1 m;b 2'
	for mistake in --wat sort=size title flame=1 'bind x' 'bind x fly' 'bind Wibble quit'; do
		printf '# note\n%s\n' "$mistake" >serac/config
		exits 2 serac in
		has err 'serac/config:2: '
	done
	exits 0 serac --help
}

test_a_format_of_sums_has_no_chart() {
	exits 2 serac --flamechart "$SAMPLES/emacs.profile"
	has err 'no time order'
}

test_options_for_recording_are_refused_with_a_file() {
	echo 'a;b 1' >in
	for option in --duration=3 --frequency=99 --unwind=fp; do
		exits 2 serac --top $option in
		has err "${option%=*} goes with --record or --pid"
	done
	mkdir serac
	echo 'frequency=99' >serac/config
	exits 0 env XDG_CONFIG_HOME="$PWD" serac --top in
}

test_a_near_miss_gets_the_right_command() {
	printf '#!/bin/sh\n' >prog
	chmod +x prog
	echo 'a 1' >'a profile'
	while IFS='|' read -r status arguments advice; do
		eval "exits $status serac $arguments"
		has err "$advice"
	done <<-'END'
		1|1234|run: serac -p 1234
		1|./prog|run: serac --record ./prog
		2|./prog --fast|run: serac --record ./prog --fast
		1|record ./prog|run: serac --record ./prog
		2|record -p 12|run: serac -p 12
		1|prog 'a profile'|without it: serac 'a profile'
		1|prog http://ann:secret@127.0.0.1:1/p|without it: serac http://127.0.0.1:1/p;
		1|localhost:6060/debug/pprof/heap|put http:// before it
		1|sh x|run: serac --record sh x
		2|--time=0,1 --time=1,2 prog|--against
	END
}

test_a_file_that_is_named_like_a_near_miss_opens() {
	for file in 1234 record sh; do
		echo 'a 1' >$file
		chmod +x $file
		same "$(serac --folded $file)" 'a 1'
	done
}

test_the_brief_help_is_one_page() {
	exits 0 serac -h
	has out '--tree'
	same "$(awk 'NR > 30 || length > 80' out)" ''
}

run_tests
