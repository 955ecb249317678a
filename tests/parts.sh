#!/bin/sh
# Comparing parts of one profile.
# shellcheck source=tests/common.sh disable=SC2317 # run_tests finds the functions
. "$TOP/tests/common.sh"
. "$TOP/tests/tmux.sh"

# samples THREAD TID FROM TO FUNCTION...: prints perf's text for a sample in each hundredth of a
# second, which goes round the functions.
samples() {
	awk -v thread="$1 $2" -v from="$3" -v to="$4" -v names="$(shift 4 && echo "$*")" 'BEGIN {
		count = split(names, name)
		for (i = from * 100; i < to * 100; i++)
			printf "%s %.2f: 10000000 cpu-clock: \n\t1 %s (/a)\n\t2 main (/a)\n\n",
				thread, 7 + i / 100, name[1 + i % count]
	}'
}

# Writes the file `spike`, in whose third second `app` rehashes. `aux` has only the first two.
spike() {
	{
		samples app 1 0 2 parse parse parse lookup
		samples aux 2 0 2 parse flush
		samples app 1 2 3 parse rehash
		samples app 1 3 5 parse parse parse lookup
	} >spike
}

# The rows of --top that have weight, in milliseconds.
times_of() {
	rows "$@" | awk '$1 + $2 > 0 { printf "%s %.0f %.0f\n", $6, $1 / 1e6, $2 / 1e6 }' | sort | xargs
}

test_a_range_is_compared_at_its_own_length() {
	spike
	same "$(times_of --time=2,3 --against=rest spike)" \
		'flush 250 0 lookup 250 0 parse 1000 500 rehash 0 500'
	same "$(times_of --time=2,3 --against=3, spike)" 'lookup 250 0 parse 750 500 rehash 0 500'
	same "$(times_of --time=2,3 --against=3,99 spike)" "$(times_of --time=2,3 --against=3, spike)"
	same "$(times_of -n --time=2,3 --against=,2 spike)" \
		'flush 250 0 lookup 125 0 parse 625 500 rehash 0 500'
	exits 0 serac --top --time=2,3 --against=rest spike
	has out '# parts of spike'
	has out '# before the rest: total 6000000000'
	has out '# after 2 s to 3 s: total 1000000000'
	has out 'scaled to equal time'
	has out 'not whether that is usual'
}

test_tags_are_compared_at_one_total_and_without_their_roots() {
	spike
	same "$(times_of --tag=thread=aux --against=rest spike)" \
		'flush 0 1000 lookup 400 0 parse 1400 1000 rehash 200 0'
	same "$(times_of --tag=thread=aux --against=tid=1 spike)" \
		"$(times_of --tag=thread=aux --against=rest spike)"
	same "$(serac --folded --metric=samples --tag=tid=2 --against=tid=1 spike | grep parse)" 'main;parse 140 100'
	exits 0 serac --print --tag=tid=2 --against=tid=1 spike
	has out 'app 1 → aux 2'
}

test_the_parts_share_what_against_does_not_name() {
	spike
	same "$(times_of --time=2,3 --tag=thread=app --against=rest spike)" \
		'lookup 250 0 parse 750 500 rehash 0 500'
	same "$(times_of --time=0,1 --tag=thread=aux --against=thread=app spike)" \
		'flush 0 500 lookup 250 0 parse 750 500'
	same "$(times_of --time=2,3 --against=3, --focus=parse spike)" 'parse 750 500'
}

test_parts_that_overlap_or_are_empty_are_refused() {
	spike
	exits 1 serac --top --time=2,3 --against=0,2.5 spike
	has err 'cannot compare 2 s to 3 s with 0 to 2.5 s: they overlap'
	exits 1 serac --top --tag=thread=app '--against=thread=a.*' spike
	has err 'they overlap'
	exits 1 serac --top --time=2,3 --against=8,9 spike
	has err 'the second has no samples'
	exits 1 serac --top --time=0,9 --against=rest spike
	exits 1 serac --top --tag=thread=absent --against=rest spike
	has err 'the first has no samples'
}

test_against_needs_a_part_after_and_one_profile() {
	spike
	exits 2 serac --top --against=rest spike
	has err 'choose the part after with --time or --tag'
	exits 2 serac --top --against=0,1 --tag=tid=1 spike
	exits 2 serac --top --against=later --time=0,1 spike
	exits 2 serac --top --against=absent=1 --tag=tid=1 spike
	exits 2 serac --top --against=rest --time=0,1 spike spike
	has err 'a comparison already'
	exits 2 serac --top --against=rest --time=0,1 --merge spike spike
}

test_a_check_of_parts_names_the_cause_and_does_not_convict() {
	spike
	exits 1 serac --check --time=2,3 --against=3, spike
	has out '# check: inconclusive'
	has out 'its self weight grew at app > main > rehash'
}

test_threads_that_start_differently_are_told_apart_by_their_work() {
	samples app 1 0 4 parse lookup >two
	samples aux 2 0 4 parse flush | sed s/main/worker/ >>two
	exits 0 serac --print --tag=tid=2 --against=tid=1 two
	has out 'biggest:  flush new   lookup gone'
}

test_a_traced_call_is_divided_between_the_parts() {
	skip_unless built_with YAJL
	echo '[{"ph":"X","name":"long","ts":0,"dur":4e9,"pid":1,"tid":1},
		{"ph":"X","name":"short","ts":1e9,"dur":1e9,"pid":1,"tid":1}]' >trace
	same "$(times_of --time=500,1500 --against=rest trace)" 'long 833 500 short 167 500'
}

test_live_input_is_pinned_and_what_follows_is_compared_with_it() {
	mkfifo pipe
	start 'serac <pipe'
	exec 3>pipe
	samples app 1 0 2.01 parse lookup >&3
	shows '2.01 s cpu-clock'
	keys B
	shows 'pinned: 0 to 2 s'
	samples app 1 2.01 4 parse rehash >&3
	shows '0 to 2 s → 2 s to the end'
	shows 'rehash new'
	keys D
	shows '4 s cpu-clock'
	exec 3>&-
	quits
}

run_tests
