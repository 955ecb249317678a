#!/bin/sh
# Text for people: --tree, and tables on a terminal.
# shellcheck source=tests/common.sh disable=SC2317 # run_tests finds the functions
. "$TOP/tests/common.sh"
# shellcheck source=tests/tmux.sh
. "$TOP/tests/tmux.sh"

stacks() {
	printf 'main;parse;lex 300\nmain;parse 95\nmain;paint 600\nmain;a 3\nmain;b 2\n' >stacks
}

test_the_tree_is_heaviest_first_in_scaled_units() {
	stacks
	serac --tree --countname=ms --sort=name stacks >out
	diff - out <<-'END'
		# stacks: total 1 s, metric samples
		# TOTAL  SHARE    SELF  FUNCTION, then what it calls
		    1 s   100%       0  main
		 600 ms  60.0%  600 ms    paint
		 395 ms  39.5%   95 ms    parse
		 300 ms  30.0%  300 ms      lex
		   5 ms   0.5%       -    [2 more, under 1%]
	END
}

test_the_tree_takes_a_threshold() {
	stacks
	same "$(serac --tree=0 stacks | grep -vc '^#')" 6
	serac --tree=50% stacks >out
	has out '400  40.0%     -    [3 more, under 50%]'
	exits 2 serac --tree=some stacks
	has err "--tree: 'some' is not a percentage"
}

test_the_tree_gives_callers_or_a_part() {
	stacks
	serac --tree=20 --reverse --ignore=paint stacks >out
	has out '# filter: '
	has out 'then its callers'
	same "$(awk '!/^#/ { print $4 }' out | xargs)" 'lex parse main parse main [2'
	serac --tree --zoom=parse stacks >out
	has out '# zoom: 39.5% of all'
	same "$(awk '!/^#/ { print $2, $4 }' out | xargs)" '100% parse 75.9% lex'
}

test_the_tree_of_a_comparison_has_both_sides() {
	serac --tree "$DATA/before.folded" "$DATA/after.folded" | tr -s ' ' >out
	has out '1,293 3,850 +198% checksum_block'
	has out '399 0 gone legacy_validate'
	has out '-1%, noise render_page'
}

test_a_deep_tree_starts_again_from_the_left() {
	echo "$(seq -f f%g 250 | paste -sd ';') 1" | serac --tree >out
	has out '+202 f250'
	same "$(awk 'length > 140' out)" ''
}

test_names_in_a_tree_stay_text() {
	# shellcheck disable=SC2016 # Markdown's fence
	printf 'a\033[2J;``` 1\n' >stacks
	serac --tree --markdown stacks >out
	has out 'a\x1b[2J'
	same "$(grep -c '^ *```' out)" 2
	exits 2 serac --tree --json stacks
}

test_a_ticket_has_the_names_of_the_screen() {
	printf 'node;JS:~ /a.js:4:9 1\nnode;JS:* /a.js:4:9 1\nnode;JS:*f /a.js:7:1;v8::Call 1\n' >stacks
	for report in --tree '--top --markdown'; do
		# shellcheck disable=SC2086 # a list of words
		exits 0 serac --own $report stacks
		has out '(anonymous) /a.js:4:9'
		has out 'f (/a.js:7:1)'
		has out 'Self includes the other code'
	done
	same "$(serac --list=a.js:4 stacks | grep -c '(anonymous)')" 1
}

test_a_table_on_a_terminal_is_scaled_and_fitted() {
	name="std::vector<$(seq -s , 40)>::push_back(int)"
	echo "main;$name 48243887469" >stacks
	start 'serac --top --countname=ns stacks; serac --tree --countname=ns stacks'
	shows status=0
	shows '^ *48.2 s 100.00% *48.2 s 100.00% std::vector::push_back$'
	shows '^ *48.2 s *100% *48.2 s *std::vector::push_back$'
	same "$(rows --countname=ns stacks | head -n 1)" "48243887469 100.00% 48243887469 100.00% $name"
}

test_rows_that_would_shorten_alike_are_told_apart() {
	scope=$(seq -s ::n 20)
	printf 'n%s::churn<%s> 1\n' "$scope" double "$scope" long >stacks
	echo 'all 5' >>stacks
	start 'serac --top stacks'
	shows ' churn<double>$'
	shows ' churn<long>$'
}

test_tags_on_a_terminal_are_scaled() {
	start "serac --tags '$SAMPLES/phases-thinned.perf.txt'"
	shows '^ *[0-9.]* m*s *[0-9.]*% thread worker$'
}

test_the_gate_keeps_its_numbers_on_a_terminal() {
	for run in 1 2 3; do
		echo "main 100000$run" >old$run
		echo "main 200000$run" >new$run
	done
	start 'serac --check --countname=us --before old? --after new?'
	shows '1000002  *2000002 .* main$'
}

run_tests
