#!/bin/sh
# Ranges, tags, groups and kinds of frame, from the command line.
#
# phases.perf.txt.xz has 617 samples over 1.579 s. Its process loads until 0.206 s, sleeps, runs two
# threads that are both called `worker` from 0.811 s, and reports from 1.446 s.
# shellcheck source=tests/common.sh
. "$TOP/tests/common.sh"

phases() {
	skip_unless built_with LIBLZMA
	xz -dc "$SAMPLES/phases.perf.txt.xz" >phases
}

# selves ARGUMENT...: the functions that have self weight, as NAME=SAMPLES.
selves() {
	rows --metric=samples "$@" | awk '$1 > 0 { print $5 "=" $1 }' | xargs
}

# sample THREAD TID TIME FRAME...: one sample of `perf script`, with its frames innermost first.
sample() {
	printf '%s 1/%s [000] %s: 1 cycles:\n' "$1" "$2" "$3"
	shift 3
	printf '\t1 %s\n' "$@"
	echo
}

test_a_range_keeps_its_start_and_not_its_end() {
	for second in 1 2 3 4; do sample app 1 "10.${second}00000" "f$second (/a)"; done >in
	same "$(selves --time=0.1,0.3 in)" 'f2=1 f3=1'
	same "$(selves --time=,100ms in)" 'f1=1'
	same "$(selves --time=300000us, in)" 'f4=1'
	same "$(selves --time=, in)" 'f1=1 f2=1 f3=1 f4=1'
}

test_a_range_of_a_recording() {
	phases
	same "$(selves --time=900ms,1.2s phases)" 'compress_block=150 parse_request=94'
	same "$(serac --folded --metric=samples --time=,0.5 --hide='^_' phases)" 'phases;load_config 103'
	serac --print --time=0.9,1.2 phases | head -n 1 >out
	has out '0.9 s to 1.2 s'
}

test_a_range_that_cannot_be_had_is_refused() {
	phases
	exits 1 serac --top --time=0.3,0.7 phases
	has err 'no samples from 0.3 s to 0.7 s'
	exits 1 serac --print --flamechart --time=9, phases
	has err 'no samples from 9 s to the end'
	for range in 1 2,1 1,1 a,b 1h,2h -1,2 1,2,3; do
		exits 2 serac --top --time="$range" phases
		has err "--time: '$range'"
	done
	exits 2 serac --top --time=0,1 "$DATA/example.folded"
	has err 'does not tell the time'
}

test_a_range_cuts_both_sides_and_every_part_of_a_merge() {
	phases
	rows --metric=samples --time=,0.5 --by=total phases phases >out
	has out '103 103 0 +0.0% noise load_config'
	lacks out compress_block
	same "$(selves --time=,0.5 --merge phases phases)" 'load_config=206'
}

test_samples_without_a_time_are_said_to_be_left_out() {
	{
		sample app 1 1.000000 'early (/a)'
		printf 'app 1/1 [000] 1 cycles:\n\t1 untimed (/a)\n\n'
		sample app 1 2.000000 'late (/a)'
	} >in
	same "$(selves --time=0, in 2>err)" 'early=1 late=1'
	has err '1 of 3 samples have no time'
}

test_an_absurd_time_is_no_time() {
	{
		sample app 1 1.000000 'early (/a)'
		sample app 1 9000000000.000000 'absurd (/a)'
		sample app 1 2.000000 'late (/a)'
	} >in
	same "$(selves --time=0, in 2>err)" 'early=1 late=1'
	has err '1 of 3 samples have no time'
	same "$(selves in)" 'absurd=1 early=1 late=1'
}

test_tags_are_listed_heaviest_first() {
	phases
	serac --tags --metric=samples phases | awk '$3 == "tid" || $3 == "thread" { print $1, $2, $4 }' >out
	same "$(xargs <out)" '447 72.45% worker 170 27.55% phases 310 50.24% 28669 170 27.55% 28667 137 22.20% 28670'
	serac --tags --metric=samples --zoom=parse_request phases | awk '$3 == "tid" { print $1, $2, $4 }' >out
	same "$(xargs <out)" '137 100.00% 28670'
}

test_a_profile_without_tags_says_so() {
	echo 'a;b 1' >in
	exits 0 serac --tags in
	has err 'this profile has no tags'
}

test_a_tag_must_match_as_a_whole() {
	phases
	same "$(selves --tag=tid=28669 phases)" 'compress_block=310'
	same "$(self_sum --metric=samples --tag='tid=2866[79]' phases)" 480
	same "$(self_sum --metric=samples --tag='thread!=worker' phases)" 170
	same "$(self_sum --metric=samples --tag=thread=worker --tag='tid!=28669' phases)" 137
	exits 1 serac --top --tag=tid=2866 phases
	has err "after 'only tid=2866'"
	exits 0 serac --top --tag='tid!=2866' phases
	has err "'without tid=2866' matched nothing"
	exits 2 serac --top --tag=absent=1 phases
	has err 'it has: process, pid, thread, tid, cpu'
	exits 2 serac --top --tag=tid phases
}

test_samples_that_lack_a_tag_can_be_chosen() {
	needs_pprof
	same "$(self_sum --tag='tenant=big shop' "$SAMPLES/go-labels.pb.gz")" 1170000000
	same "$(self_sum --tag='tenant=(none)' "$SAMPLES/go-labels.pb.gz")" 180000000
	serac --folded --group=tenant "$SAMPLES/go-labels.pb.gz" | cut -d ';' -f 1 | uniq >out
	same "$(tr '\n' , <out)" 'tenant=(none),tenant=big shop,tenant=kiosk,'
}

test_groups_make_the_roots() {
	sample app 2 1.000000 'f (/a)' >in
	same "$(serac --folded in)" 'app;f 1'
	same "$(serac --folded --group=none in)" 'f 1'
	same "$(serac --folded --group=cpu,thread,tid in)" 'cpu=0;app;tid=2;f 1'
	exits 2 serac --folded --group=core in
	has err "no tag 'core'"
}

test_a_thread_is_not_the_function_of_the_same_name() {
	{ sample sort 1 1.000000 'sort (/a)' 'main (/a)' && sample sort 1 1.100000 'read (/a)' 'main (/a)'; } >in
	rows in >out
	has out '1 50.00% 1 50.00% sort'
	has out '0 0.00% 2 100.00% sort [thread]'
	serac --folded in >folded
	has folded 'sort;main;sort 1'
}

test_frames_may_be_modules() {
	sample app 1 1.000000 'copy ([kernel.kallsyms])' 'write (/lib/libc.so.6)' 'fwrite (/lib/libc.so.6)' \
		'save (/bin/tool)' 'main (/bin/tool)' >in
	same "$(serac --folded --frames=module in)" 'app;tool;libc.so.6;[kernel.kallsyms] 1'
	same "$(serac --folded --hide-in=kernel --hide-in=/lib/ in)" 'app;main;save 1'
	same "$(serac --folded --hide-in=. --group=none in)" '[no stack] 1'
	exits 0 serac --folded --hide-in=absent in
	has err "'hide in absent' matched nothing"
	exits 2 serac --folded --frames=file in
	has err 'does not tell the file'
}

test_frames_may_be_files() {
	echo 'main (app/a.py:1);run (app/a.py:9);load (node_modules/b.py:2);f_[i];g_[k] 3' >in
	same "$(serac --folded --frames=file in)" 'app/a.py;node_modules/b.py;[unknown];[kernel] 3'
	same "$(serac --folded --hide-in=node_modules --hide-in=kernel --no-inline in)" 'main (app/a.py:1);run (app/a.py:9) 3'
}

test_frames_may_be_lines() {
	needs_pprof
	rows --frames=line "$SAMPLES/go-labels.pb.gz" | head -n 1 >out
	has out '1510000000'
	has out 'main.digest (main.go:15)'
}

test_tiers_are_one_function_except_in_stacks() {
	printf '%s\n' 'm;f_[0] 1' 'm;f_[1] 2' 'm;f_[j] 4' 'm;f_[i] 8' 'm;f_[k] 16' 'm;g_[j] 32' \
		'm;JS:~h a.js:1:2 64' 'm;JS:*h a.js:1:2 128' >in
	same "$(selves in)" 'JS:h=192 g_[j]=32 f_[k]=16 f=15'
	same "$(serac --folded in | wc -l)" 8
	echo 'm;f_[j] 15' >compiled
	echo 'm;f_[0] 15' >interpreted
	same "$(flagged compiled interpreted)" ''
}

test_events_that_are_left_out_are_named() {
	printf 'a 1 1.0: 9 cycles:\n\t1 f (/a)\n\na 1 1.1: 9 cycles:\n\t1 f (/a)\n\na 1 1.2: 2 faults:\n\t1 g (/a)\n\n' >in
	exits 0 serac --top in
	has err 'showing cycles; --metric also shows faults'
	exits 0 serac --top --metric=cycles in
	same "$(cat err)" ''
}

test_the_chart_has_the_pause_and_a_lane_for_each_thread() {
	phases
	serac --print --flamechart --ascii --width=160 --height=60 phases >out
	same "$(awk '/load_config|compress_block|parse_request/ { print index($0, "|") - 1, $0 }' out |
		sed 's/ .*|\([a-z_]*\) .*/ \1/' | awk '{ print $1 }' | xargs)" '82 0 82'
	has out 'worker 28669 | busy 39% of the time'
	serac --print --flamechart "$DATA/trace.folded" >out
	has out cumulative
}

test_a_thread_that_mostly_sleeps_is_not_drawn_as_busy() {
	for tick in 0 1 2 3 4 5 6 7 8 9; do
		printf 'app 1/1 [000] 1.%d00000: 5000000 cpu-clock:\n\t1 tick (/a)\n\n' $tick
	done >in
	for metric in cpu-clock samples; do
		serac --print --flamechart --metric=$metric in >out
		has out 'busy 6% of the time'
	done
}

test_a_zoom_is_the_charts_first_range() {
	phases
	serac --print --flamechart --zoom=load_config phases >out
	has out '0 to 208 ms'
	lacks out compress_block
}

test_filters_on_functions_hold_for_other_frames() {
	{
		sample app 1 1.000000 'deflate (/lib/libz.so.1)' 'save (/bin/tool)'
		sample app 1 1.100000 'read (/lib/libc.so.6)' 'load (/bin/tool)'
	} >in
	same "$(serac --folded --frames=module --focus=save in)" 'app;tool;libz.so.1 1'
	same "$(serac --folded --frames=module --ignore=save in)" 'app;tool;libc.so.6 1'
	same "$(serac --folded --frames=module --focus=libz --hide=deflate in 2>&1)" \
		"serac: the filters leave no samples, after 'only libz'"
	same "$(serac --folded --frames=module --focus=libz --hide=save in)" 'app;libz.so.1 1'
}

test_the_names_of_files_are_not_shortened_to_their_extensions() {
	printf '%s\n' 'f (src/pthread_create.c:1) 1' 'g (src/other.c:1) 7' >in
	serac --print --ascii --frames=file --width=80 in >out
	has out '|pthread_'
}

test_shares_are_those_of_the_range() {
	for tick in 0 1 2 3; do sample app 1 "1.${tick}00000" 'f (/a)'; done >short
	for tick in 0 1 2 3 4 5 6 7; do sample app 1 "1.${tick}00000" 'f (/a)'; done >long
	rows -n --time=0,0.25 long short >out
	has out '3 3 0 +0.0% noise f'
	rows -n --time=0,0.25 --before long long long --after short short short >out
	has out '3 3 0 +0.0% noise f'
}

test_an_input_that_lacks_a_tag_does_not_vanish_unsaid() {
	sample app 1 1.000000 'f (/a)' >tagged
	printf 'app 1 1.0: 1 cycles:\n\t1 f (/a)\n\n' >bare
	exits 0 serac --top --tag=cpu=0 tagged bare
	has err 'leave nothing of AFTER'
	exits 0 serac --top --merge --tag=cpu=0 tagged bare
	has err "samples without the tag 'cpu' are left out"
}

run_tests
