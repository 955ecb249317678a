#!/bin/sh
# The manual, the completions and the examples, against the program that they describe.
# shellcheck source=tests/common.sh disable=SC2317 # run_tests finds the functions
. "$TOP/tests/common.sh"

# The manual without its fonts and escaped hyphens.
manual() {
	sed 's/\\f[BIR]//g; s/\\-/-/g' "$TOP/doc/serac.1"
}

test_manual_describes_each_option_and_no_other() {
	"$BUILD/doc/describe" options | sort >table
	has table '-o, --output'
	manual | sed -n '/^\.SH OPTIONS/,/^\.SH KEYS/p' | sed -n '/^\.TP/{n;p;}' |
		sed 's/\(--[a-z-]*\).*/\1/' | sort >described
	diff -u table described
}

test_manual_mentions_only_options_that_exist() {
	"$BUILD/doc/describe" options | sed 's/.* //' >table
	manual | grep -oE -e '--[a-z][a-z-]*' >mentioned
	same "$(grep -vxFf table mentioned)" ''
}

test_manual_names_each_choice() {
	sed -n "s/.*\(--[a-z-]*\)) words='\(.*\)'.*/\1 \2/p" "$DATA/completions/serac.bash" >choices
	has choices '--sort weight name'
	while read -r option words; do
		manual | sed -n "/^\(-., \)\{0,1\}$option=[A-Z]*\$/,/^\.[TS]/p" >entry
		for word in $words; do
			grep -qwF "$word" entry || echo "$option lacks $word"
		done
	done <choices >missing
	same "$(cat missing)" ''
}

test_keys_and_completions_match_the_tables() {
	mkdir -p doc data/completions
	cat "$TOP/doc/serac.1" >doc/serac.1
	"$TOP/doc/refresh.sh" "$BUILD/doc/describe" .
	diff -u "$TOP/doc/serac.1" doc/serac.1
	diff -ru "$TOP/data/completions" data/completions
}

# bash_completes WORD...: what bash offers for the last word.
# shellcheck disable=SC2016 # for bash
bash_completes() {
	bash -c '. "$DATA/completions/serac.bash"; COMP_WORDS=(serac "$@") COMP_CWORD=$#
		_serac; echo "${COMPREPLY[*]}"' bash "$@"
}

test_bash_completes() {
	skip_unless command -v bash
	same "$(bash_completes --wid)" '--width= --widths='
	same "$(bash_completes --widths = b)" 'both before'
	same "$(bash_completes --unwind d)" dwarf
	same "$(bash_completes --bef)" --before
	same "$(bash_completes --before a --aft)" --after
}

test_bash_completes_process_ids() {
	skip_unless command -v bash
	skip_unless command -v ps
	bash_completes -p $$ | grep -qw $$
}

fish_completes() {
	HOME=$PWD XDG_CONFIG_HOME=$PWD fish -c "source $DATA/completions/serac.fish; complete -C 'serac $1'" >out
}

test_fish_completes() {
	skip_unless command -v fish
	touch run-1 run-2
	fish_completes --sort=
	has out --sort=name
	for words in '-o run' '--before run' '--before run-1 run'; do
		fish_completes "$words"
		has out run-2
	done
	fish_completes '-F run'
	lacks out run-2
}

test_zsh_can_parse_its_completion() {
	skip_unless command -v zsh
	zsh -n "$DATA/completions/_serac"
}

test_example_has_whole_stacks() {
	awk '/\[unknown\]/ { lost += $NF } { all += $NF } END { exit lost > all / 100 }' \
		"$DATA/example.folded"
	exits 0 serac --top=8 --by=total "$DATA/example.folded"
	has out ' _start'
	same "$(cat err)" ''
}

test_timed_example_has_threads_a_pause_and_source() {
	needs_pprof
	same "$(serac --tags "$DATA/timed.pb.gz" | awk '$3 == "thread" { print $4 }' | sort | xargs)" \
		'counter matcher sorter timed'
	exits 1 serac --top --time=0.35,0.5 "$DATA/timed.pb.gz"
	has err 'no samples'
	exits 0 serac --list=count_word --source-dir="$DATA" "$DATA/timed.pb.gz"
	has out 'while (table[at].count > 0'
}

run_tests
