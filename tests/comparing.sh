#!/bin/sh
# Comparisons, from the command line.
# shellcheck source=tests/common.sh disable=SC2317 # run_tests finds the functions
. "$TOP/tests/common.sh"

test_top_of_a_comparison() {
	printf 'm;old 4 0\nm;keep 3 6\nm;new 0 1\n' >in
	same "$(rows in)" '4 0 -4 -100.0% gone old
3 6 +3 +100.0% up keep
0 1 +1 - new new
0 0 0 +0.0% noise m'
}

test_folded_pairs_match_difffolded() {
	printf 'm;gone 4\nm;keep 3\nm;0xAb12 1\n' >a
	printf 'm;keep 6\nm;0xff 2\nm;new 12\n' >b
	same "$(serac --folded -q a - <b | xargs)" 'm;0xAb12 1 0 m;0xff 0 2 m;gone 4 0 m;keep 3 6 m;new 0 12'
	same "$(serac --folded -ns a b | xargs)" 'm;0x... 2 2 m;gone 10 0 m;keep 7 6 m;new 0 12'
	same "$(serac --folded --merge a a b | xargs)" 'm;0xAb12 2 m;0xff 2 m;gone 8 m;keep 12 m;new 12'
}

test_planted_changes_are_found_and_no_others() {
	same "$(flagged "$SAMPLES/perf-before.folded" "$SAMPLES/perf-after.folded")" \
		'up checksum_block up tiny_hash new audit_log gone legacy_validate'
	same "$(flagged "$SAMPLES/perf-before.folded" "$SAMPLES/perf-again.folded")" ''
}

test_moved_lines_are_pointed_out() {
	set -- "$SAMPLES/py-spy-before.folded" "$SAMPLES/py-spy-after.folded"
	exits 0 serac --top "$@"
	has err 'use --strip-lines'
	same "$(rows --top=1 --strip-lines "$@")" '181 631 +450 +248.6% up score (app.py)'
}

test_ids_are_pointed_out_with_whatever_else_is_needed() {
	printf 'thread (4%s;f (a.py:1) 500\n' '1): Main' '2): Pool' >a
	printf 'thread (7%s;f (a.py:1) 500\n' '7): Main' '8): Pool' >b
	sed 's/py:1/py:2/' b >c
	exits 0 serac --top a b
	same "$(cat err)" 'serac: 0% of samples match, 100% without ids: use --strip-ids'
	exits 0 serac --top a c
	has err 'without ids and line numbers: use --strip-ids and --strip-lines'
	exits 0 serac --top --strip-ids --strip-lines a c
	same "$(cat err)" ''
}

test_ids_in_a_small_part_are_pointed_out_unless_they_match() {
	printf 'm;g 900\nm;f.isra.0 100\n' >a
	printf 'm;g 900\nm;f 100\n' >b
	printf 'm;h 900\nm;f.isra.0 100\n' >c
	exits 0 serac --top a b
	has err 'use --strip-ids'
	exits 0 serac --top a c
	same "$(cat err)" ''
}

test_inlined_calls_on_one_side_are_pointed_out() {
	echo 'm;f;g_[i] 500' >a
	echo 'm;f 500' >b
	exits 0 serac --top a b
	has err 'use --no-inline'
	same "$(serac --folded --no-inline a b 2>&1)" 'm;f 500 500'
}

test_programs_whose_names_differ_are_one_program() {
	printf '%s 1 1.0: 5 cycles: \n\t1 [unknown] (/bin/%s)\n\n' old old sh sh >a
	sed s/old/new/g a >b
	exits 0 serac --top --by=total a b
	same "$(awk '!/^#/ { print $1, $2, $6 }' out | sort | xargs)" '5 5 [new] 5 5 [sh] 5 5 new 5 5 sh'
	has err 'old and new are compared as one'
	same "$(serac --folded --zoom=new a b | xargs)" 'new;[new] 5 5'
	same "$(serac --folded a b | xargs)" 'new;[new] 0 5 old;[old] 5 0 sh;[sh] 5 5'
}

test_roots_are_matched_only_if_there_is_no_doubt() {
	echo 'old;main 500' >one
	echo 'new;main 500' >like
	echo 'new;start 500' >unlike
	printf '%s;main 250\n' new other >two
	same "$(flagged --by=total one like)" ''
	same "$(flagged --by=total one unlike)" 'gone main new new gone old new start'
	same "$(flagged --by=total one two)" 'gone old new new new other'
}

test_scaled_weights_have_five_digits() {
	printf 'm;a 130\nm;b 300\n' >a
	printf 'm;a 220\nm;b 300\n' >b
	same "$(rows --top=1 -n a b)" '157.21 220 +62.79 +39.9% up a'
	echo 'a 0.1' >a
	echo 'a 0.3' >b
	same "$(rows a b)" '0.1 0.3 +0.2 +200.0% up a'
}

test_countname_gives_the_unit_of_bare_numbers() {
	printf 'a 1 1.0: 5000 cpu-clock: \n\t1 f (/a)\n' >clock
	echo 'a;f 2000' >plain
	exits 2 serac --top plain clock
	has err '--countname'
	same "$(serac --folded --countname=ns plain clock)" 'a;f 2000 5000'
	exits 0 serac --print --countname=ns clock plain
	has out '5 µs → 2 µs'
	lacks err 'different things'
	exits 2 serac --top --countname=ms plain clock
}

test_different_units_need_normalising() {
	printf 'a 1 1.0: 5 cycles: \n\t1 f (/a)\n' >cycles
	echo 'a;f 2' >plain
	exits 2 serac --top cycles plain
	has err 'needs -n'
	same "$(serac --folded -n cycles plain)" 'a;f 2 2'
	exits 0 serac --top -n plain cycles
	has out '# before plain: total 2, metric samples, unit samples'
	exits 2 serac --merge cycles plain
	has err 'cannot merge'
}

test_samples_against_periods_are_pointed_out() {
	exits 0 serac --top "$DATA/before.folded" "$SAMPLES/perf-after.folded"
	has err '-n compares shares'
	has out 'period 1001001'
	exits 0 serac --top --merge "$DATA/before.folded" "$SAMPLES/perf-after.folded"
	has err 'seems to mix'
}

run_tests
