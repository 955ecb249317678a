#!/bin/sh
# Several runs a side, the gate and JSON, from the command line.
# shellcheck source=tests/common.sh disable=SC2317 # run_tests finds the functions
. "$TOP/tests/common.sh"

# Writes the runs a1 to a3, and b1 to b3, in which `slow` has grown by a tenth of the total.
make_runs() {
	for n in 1 2 3; do
		printf 'm;steady %d\nm;slow %d\n' $((899 + n)) $((98 + n)) >a$n
		printf 'm;steady %d\nm;slow %d\n' $((903 - n)) $((198 + n + n / 3)) >b$n
	done
}

unpack_sqlite() {
	skip_unless command -v xz
	tar -xJf "$SAMPLES/sqlite-runs.tar.xz"
}

# timed EVENT COUNT: prints perf's text for COUNT samples in `early`, and a second later twice as
# many in `late`, on another thread.
timed() {
	awk -v event="$1" -v count="$2" 'BEGIN {
		for (i = 0; i < 3 * count; i++)
			printf "%s %.6f: 1000 %s: \n\t1 %s (/a)\n\n", i < count ? "one 1" : "two 2",
				5 + (i >= count) + i / 1e6, event, i < count ? "early" : "late"
	}'
}

# json EXPRESSION: prints a Python expression over the report in the file `out`, which is `r`.
json() {
	python3 -c "import json; r = json.load(open('out')); print($1)"
}

test_weights_are_means_per_run() {
	make_runs
	same "$(rows --before a1 a2 a3 --after b1 b2 b3)" '100 200.33 +100.33 +100.3% up slow
0 0 0 +0.0% noise m
901 901 0 +0.0% noise steady'
	same "$(serac --folded --after b1 b2 --before a1 --after=b3 | xargs)" 'm;slow 99 200.33 m;steady 900 901'
	same "$(serac --folded -n --before a1 - --after b1 <a3 | xargs)" 'm;slow 109.99 199 m;steady 991.01 902'
	exits 0 serac --top --before a1 a2 a3 --after b1 b2 b3
	has out '# after b*: total 1101.3, metric samples, unit samples, mean of 3 runs'
	has out '# total: +100.3 (+10.0%), 95% interval'
	lacks out 'one pair'
	same "$(cat err)" ''
}

test_one_run_a_side_is_a_pair() {
	make_runs
	same "$(serac --top --before a1 --after b1)" "$(serac --top a1 b1)"
	exits 0 serac --top a1 b1
	has out '# one pair is a hint'
}

test_a_total_that_is_new_or_gone_is_called_so_once() {
	echo 'm;old 10' >a
	echo 'm;young 10' >b
	exits 0 serac --print --focus=old a b
	has out ' total gone  '
	exits 0 serac --print --focus=young a b
	has out ' total new  '
}

test_the_number_of_jobs_changes_nothing() {
	make_runs
	same "$(serac --top --jobs=1 --before a? --after b?)" "$(serac --top --jobs=5 --before a? --after b?)"
}

test_misplaced_files_are_refused() {
	make_runs
	exits 2 serac --top --before a1 a2
	has err 'go together'
	exits 2 serac --top --before --after b1
	has err '--before needs at least one file'
	exits 2 serac --top a1 --before a2 --after b1
	has err 'a1: put each file'
	exits 2 serac --top --merge --before a1 --after b1
	exits 2 serac --top a1 a2 b1
	has err '--before and --after'
	exits 0 serac --top --before a1 a2 --after a2 b1
	has err 'a2 is given more than once'
}

test_runs_of_a_side_must_be_alike() {
	timed cycles 5 >a1
	timed instructions 5 >a2
	exits 2 serac --top --before a1 a2 --after a1
	has err 'a2: it has instructions'
	exits 2 serac --top --before "$DATA/before.folded" "$SAMPLES/perf-before.folded" --after a1
	has err 'seems to count samples'
}

test_ranges_tags_and_filters_cut_every_run() {
	for n in 1 2 3; do
		timed cycles $((n * 10)) >a$n
		timed cycles $((n * 30)) >b$n
	done
	set -- --folded --metric=samples --before a? --after b?
	same "$(serac "$@" | xargs)" 'one;early 20 60 two;late 40 120'
	same "$(serac "$@" --time=0.5,)" 'two;late 40 120'
	same "$(serac "$@" --tag=thread=one)" 'one;early 20 60'
	same "$(serac "$@" --group=tid --ignore=late)" 'tid=1;early 20 60'
	same "$(serac --folded --metric=samples --merge --time=,0.5 a?)" 'one;early 60'
	make_runs
	exits 2 serac --top --time=0,1 --before a? --after b?
	has err 'needs a clock'
}

test_a_range_cuts_runs_that_are_too_long_to_keep_their_times() {
	timed cycles 90000 >long
	timed cycles 10 >short
	same "$(serac --folded -q --metric=samples --time=,0.5 --before short long long long --after long)" \
		'one;early 67503 90000'
}

test_real_runs_show_the_planted_changes_and_no_others() {
	unpack_sqlite
	same "$(flagged --before before-0[1-5]* --after after-0[1-5]*)" \
		'up patternCompare up sqlite3WhereBegin up sqlite3VdbeMemGrow'
	for n in 1-3 4-6 7-9; do
		same "$(flagged --before before-0[$n]* --after again-0[$n]*)" ''
	done
	exits 0 serac --check --before before-* --after again-*
	same "$(cat err)" ''
}

test_runs_that_were_not_sampled_show_small_changes() {
	for n in 1 2 3; do
		seq 8 | awk -v n=$n '{ print "f" $1, 100.5 * $1 + n / 10 }' >a$n
		awk '{ print $1, $2 * (NR == 4 ? 1.06 : 1) }' a$n >b$n
	done
	same "$(flagged --before a? --after b?)" 'up f4'
}

test_small_times_are_noise_where_the_large_ones_vary() {
	seq 8 | awk '{ print "f" $1, 100.5 } END { print "tiny 0.01" }' >a
	seq 8 | awk '{ print "f" $1, 100.5 + 4 * ($1 - 4) } END { print "tiny 0.05" }' >varied
	sed 's/0.01/0.05/' a >exact
	same "$(flagged a varied)" ''
	same "$(flagged a exact)" 'up tiny'
}

test_sampled_bytes_are_recognised_by_their_lone_stacks() {
	awk 'BEGIN { print "big 90000123"; for (i = 1; i < 5; i++) print "old" i, 524288 + i }' >a
	awk 'BEGIN { print "big 180000321"; for (i = 1; i < 5; i++) print "new" i, 524288 + i }' >b
	same "$(flagged --countname=bytes a b)" 'up big'
	head -n 1 a >only
	same "$(flagged --countname=bytes only b)" 'up big new new4 new new3 new new2 new new1'
}

test_a_run_that_is_out_of_line_is_named() {
	make_runs
	printf 'm;steady 2700\nm;slow 300\n' >long
	printf 'm;steady 400\nm;slow 700\n' >odd
	exits 0 serac --top --before a1 long a3 --after b1 b2 odd
	has err 'long is an outlier: it has 3,000 samples, and a usual run of its side 1,003'
	has err 'odd is an outlier: 45% of it lies in other functions'
	same "$(wc -l <err)" 2
}

test_check_exits_3_for_a_regression_of_the_given_size() {
	make_runs
	exits 3 serac --check --before a? --after b?
	same "$(grep -v '^#' out | xargs)" '100 200.33 +100.33 +100.3% up slow'
	has out '# check: failed'
	exits 3 serac --check=10% --by=total --before a? --after b?
	exits 0 serac --check=10.1 --before a? --after b?
	has out '# check: passed'
	exits 0 serac --check --before b? --after a?
	exits 0 serac --check --ignore=slow --before a? --after b?
	exits 2 serac --check=much --before a? --after b?
	exits 2 serac --check a1
}

# spread CALLS: prints a run in which `log` makes CALLS calls, each through eight parts of a library
# that `reply` keeps busy too.
spread() {
	awk -v calls="$1" 'BEGIN {
		print "main;serve;work", 4000
		for (i = 1; i <= 8; i++)
			printf "main;serve;%s;fmt.Sprintf;fmt.part%d %d\n", "log", i, calls
		for (i = 1; i <= 8; i++)
			printf "main;serve;%s;fmt.Sprintf;fmt.part%d %d\n", "reply", i, 400
	}'
}

test_a_growth_that_is_spread_over_callees_is_blamed_on_their_caller() {
	for n in 1 2 3; do
		spread $((30 + n)) >a$n
		spread $((90 + n)) >b$n
	done
	same "$(flagged --before a? --after b?)" ''
	exits 3 serac --check --before a? --after b?
	same "$(awk '!/^#/ { print $3, $6 }' out)" '+480 log'
	has out '#   its total grew at main > serve > log'
	exits 0 serac --print --before a? --after b?
	has out 'log total +188%'
	# The noise in the larger totals above it does not push it down the table.
	same "$(rows --top=2 --by=total --before a? --after b? | cut -d' ' -f5-)" 'up fmt.Sprintf
up log'
}

test_a_slower_helper_is_blamed_and_not_its_callers() {
	for n in 1 2 3; do
		seq 6 | awk -v n=$n '{ print "m;f" $1, 300 + n; print "m;f" $1 ";wrap;hash", 100 + n }' >a$n
		awk '{ print $1, /hash/ ? 3 * $2 : $2 }' a$n >b$n
	done
	exits 3 serac --check --before a? --after b?
	same "$(awk '!/^#/ { print $6 }' out | xargs)" '[total] hash'
	has out 'its self weight grew most at m > f'
	has err '1 regression of 1% or more'
}

test_weight_that_moves_between_callers_is_no_regression() {
	for n in 1 2 3; do
		printf 'm;a %d\nm;b 9000\nm;a;gc 200\n' $((9000 + n)) >a$n
		sed 's/a;gc/b;gc/' a$n >b$n
	done
	exits 0 serac --check=0.5 --before a? --after b?
	sed -i '$ { p; s/b;gc/a;gc/; }' b?
	exits 3 serac --check=0.5 --before a? --after b?
}

test_one_sampled_pair_convicts_nobody() {
	make_runs
	exits 1 serac --check a1 b1
	has out '# check: inconclusive'
	has out ' slow'
	has err 'give three or more runs a side'
	printf 'events: Ir\nfn=main\n1 5000\nfn=parse\n9 1000\n' >exact
	sed 's/9 1000/9 2000/' exact >slower
	exits 3 serac --check exact slower
}

test_runs_that_differ_severalfold_are_inconclusive() {
	for run in a1:100 a2:410 a3:220 b1:390 b2:110 b3:240; do
		seq 12 | awk -v by="${run#*:}" '{ print "m;f" $1, by * (20 + $1) }' >"${run%:*}"
	done
	exits 1 serac --check --before a? --after b?
	has err 'the runs differ so much'
	exits 0 serac --check -n --before a? --after b?
}

test_a_pass_says_what_could_have_hidden() {
	make_runs
	exits 0 serac --check --before a? --after a?
	unseen=$(sed -n 's/^# a growth of up to \(.*\)% of the total could have hidden.*/\1/p' out)
	for n in 1 2 3; do
		awk -v by="$unseen" '{ print $1, /steady/ ? int($2 + 11 * by) : $2 }' a$n >more$n
		awk -v by="$unseen" '{ print $1, /steady/ ? int($2 + 8 * by) : $2 }' a$n >less$n
	done
	exits 3 serac --check --before a? --after more?
	exits 0 serac --check --before a? --after less?
}

# shellcheck disable=SC2016 # backticks are Markdown's
test_markdown_keeps_names_as_text() {
	make_runs
	sed -i 's/slow/<b>|`@x`/' a? b?
	exits 3 serac --check --markdown --before a? --after b?
	has out '**Check: failed.** 1 regression of 1% or more.'
	has out '| `` <b>\|`@x` `` | 100 | 200 | +100 | +100% ±27% | self | at `` m > <b>\|`@x` `` |'
	same "$(grep -c '^#' out)" 0
	exits 0 serac -o top.md a1
	has top.md '| `steady` | 900 | 90.1% | 900 | 90.1% |'
	timed cycles 1 >in
	exits 0 serac --tags --markdown in
	has out '| `thread` | `two` | 2,000 | 66.7% |'
	exits 2 serac --markdown a1
}

test_a_change_of_everything_is_a_regression_of_the_total() {
	seq 20 | awk '{ print "f" $1, 500 + $1 }' >a
	awk '{ print $1, int($2 * 1.4) }' a >b
	exits 3 serac --check --before a a a --after b b b
	exits 1 serac --check a b
	same "$(awk '!/^#/ { print $5, $6 }' out)" 'up [total]'
	has err 'most functions moved together (+40%)'
	exits 0 serac --check -n a b
}

test_a_pair_that_differs_throughout_is_pointed_out() {
	seq 20 | awk '{ print "f" $1, 500 }' >a
	seq 20 | awk '{ print "f" $1, 50 * $1 }' >b
	exits 0 serac --top a b
	has err 'many flags may be noise'
}

test_check_never_passes_input_that_cannot_be_trusted() {
	make_runs
	exits 1 serac --check --before a? --after a1 absent
	{ cat a2 && echo 'm;torn'; } >torn
	exits 1 serac --check -q --before a? --after a1 torn
	has err 'cannot pass: torn: 1 of 3 lines skipped'
	has out '# check: invalid'
	exits 1 serac --check --zoom=absent a1 a2
	exits 1 serac --check --search=absent a1 a2
	exits 1 serac --check "$SAMPLES/perf-before.folded" "$DATA/before.folded"
	timed cycles 5 >old
	timed instructions 5 >new
	exits 2 serac --check old new
	exits 1 serac --check -n old new
	exits 1 serac --check --metric=samples old new
	has err 'cycles before, and instructions after'
}

test_check_does_not_pass_what_it_has_too_few_samples_to_judge() {
	timed cycles 1 >three
	timed cycles 3 >nine
	timed cycles 16 >few
	timed cycles 17 >enough
	timed cycles 300 >many
	exits 1 serac --check -q three nine
	has err 'cannot tell: one side has 3 samples, and needs 50; record longer'
	has out '# check: inconclusive'
	exits 1 serac --check few enough
	exits 1 serac --check -n many few
	exits 0 serac --check enough enough
	# The samples of all runs count, and only those that are compared.
	exits 0 serac --check --before few few --after few few
	exits 1 serac --check --focus=early enough enough
	exits 1 serac --check --zoom=early enough enough
	# A change that is large enough needs few samples.
	exits 3 serac --check --before three three --after many many
	exits 0 serac --check many three
	printf 'one 1 9.0: 1000 cycles: \n\t1 rare (/a)\n\n' >>many
	exits 1 serac --check --search=rare many many
	has err 'match --search have too few samples'
	exits 0 serac --check --search=late many many
}

test_two_different_events_are_both_named() {
	timed sched:sched_switch 100 >switches
	timed sched:sched_wakeup 100 >wakeups
	exits 0 serac --top switches wakeups
	has err 'different things: sched:sched_switch before, and sched:sched_wakeup after'
	timed cycles:ppp 100 >precise
	timed cycles 100 >plain
	timed cycles:u 100 >user
	exits 0 serac --check precise plain
	exits 1 serac --check user plain
}

test_few_true_samples_are_too_few_to_tell() {
	timed cycles 1 >a
	timed cycles 2 >b
	same "$(flagged a b)" ''
	exits 0 serac --print a b
	has out 'too few samples to tell'
	has err 'one side has 3'
	serac --folded --metric=samples a >a.folded
	serac --folded --metric=samples b >b.folded
	same "$(flagged a.folded b.folded)" 'up late up early'
	exits 0 serac --top a.folded b.folded
	has err 'too few counts to test for noise'
	exits 0 serac --folded a.folded b.folded
	same "$(cat err)" ''
}

test_json_of_a_comparison() {
	skip_unless built_with YAJL
	skip_unless command -v python3
	make_runs
	exits 3 serac --check --json --before a? --after b?
	same "$(json 'r["version"], r["check"], r["after"]["runs"], r["total"]["verdict"], len(r["rows"])')" \
		'1 failed 3 noise 1'
	same "$(json '*r["rows"][0].values()')" \
		"slow 100 200.33 100.33 73.59 127.07 100.33 up False self ['m', 'slow'] False"
	same "$(json '*r["rows"][0]')" \
		'name before after delta low high change verdict too_few_samples by path only_there'
	printf 'm;new 500\nm;torn\n' >c
	exits 0 serac --top=2 --json a1 c
	same "$(json '"low" in r["rows"][1], r["rows"][1]["change"], r["warnings"][0][:4]')" 'False None c:2:'
}

test_json_of_one_profile_and_of_tags() {
	skip_unless built_with YAJL
	skip_unless command -v python3
	printf 'm;"\\\001\377 2\nm 1\n' >in
	exits 0 serac --top --json in
	same "$(json 'r["rows"][0]')" \
		"{'name': '\"\\\\\\\\x01\\\\xff', 'self': 2, 'self%': 66.67, 'total': 2, 'total%': 66.67}"
	timed cycles 1 >in
	exits 0 serac --tags --json in
	same "$(json '[row for row in r["rows"] if row["key"] == "thread"][0]')" \
		"{'weight': 2000, 'share%': 66.67, 'key': 'thread', 'value': 'two'}"
	exits 2 serac --json in
}

run_tests
