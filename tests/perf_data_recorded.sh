#!/bin/sh
# perf.data as real perf records it here, against what perf says of it. Skipped where perf may not run.
# shellcheck source=tests/common.sh disable=SC2317 # run_tests finds the functions
. "$TOP/tests/common.sh"
export HOME="$scratch" DEBUGINFOD_URLS=''
PROGRAMS=$TOP/tests/programs

# build SOURCE FLAG...: makes the program `app`.
build() {
	skip_unless built_with ELFUTILS
	needs_perf
	source=$1 compiler=cc
	shift
	case $source in *.cc) compiler=c++ ;; esac
	skip_unless command -v $compiler
	$compiler -O0 -g -pthread -Wl,--build-id "$@" -o app "$PROGRAMS/$source"
}

perf_has() {
	perf record -h 2>&1 | grep -e "$1"
}

# record OPTION... COMMAND
record() {
	perf record -qN --no-bpf-event -e cpu-clock -F 999 -o perf.data "$@" >/dev/null
}

# Runs serac with no perf to be found.
alone() {
	PATH=$BUILD serac "$@"
}

# Leaves the stacks in the file `out`, and the warnings in `err`.
stacks() {
	exits 0 alone --folded "$@" perf.data
}

# Each named function must have as many samples of its own as `perf report` gives it.
agrees_with_perf_report() {
	perf report -i perf.data --stdio --no-children -g none -s symbol -F sample,symbol 2>/dev/null |
		sed -n 's/  *-  *- *$//; s/^ *\([0-9][0-9]*\)  *\[.\] /\1 /p' | sum_by_name >theirs
	alone --top --metric=samples perf.data 2>/dev/null |
		sed -n 's/^ *\([1-9][0-9]*\)  *[0-9.]*%  *[0-9]*  *[0-9.]*% /\1 /p' | sum_by_name >ours
	[ -s ours ]
	diff theirs ours
}

# Addresses without a name, and stubs, are named otherwise by each version of perf.
sum_by_name() {
	awk '{ count = $1; $1 = "" } !/^ (0x|\[)|@plt$/ { sum[$0] += count }
		END { for (name in sum) print name, sum[name] }' | sort
}

# The stacks that end in the program's own functions must be the ones that `perf script` prints.
agrees_with_perf_script() {
	own=';(holder|descend|in_thread|in_child|in_handler) [0-9]*$'
	perf script -i perf.data 2>/dev/null | serac --folded | grep -E "$own" >theirs
	stacks
	grep -E "$own" out | diff theirs -
}

test_a_forking_program_by_frame_pointers() {
	build calls.c
	record -g ./app
	agrees_with_perf_report
	agrees_with_perf_script
	has out ';main;in_child '
	has out ';main;holder '
	grep -q '^worker;.*in_thread ' out
	[ "$(cat /proc/sys/kernel/perf_event_max_stack)" -gt 150 ] || has err "cut at the kernel's limit"
}

test_without_stacks() {
	build calls.c
	record ./app
	agrees_with_perf_report
	agrees_with_perf_script
}

test_compressed() {
	build calls.c
	skip_unless built_with LIBZSTD
	skip_unless perf_has --compression-level
	record -z -g ./app
	agrees_with_perf_script
}

test_a_directory_from_several_threads() {
	build calls.c
	skip_unless perf_has --threads
	record --threads -g ./app
	agrees_with_perf_script
	rm perf.data/data.*
	exits 1 alone --folded perf.data
	has err 'data.0, data.1 and so on, which are not there'
}

test_straight_from_a_pipe() {
	build calls.c
	perf record -qN --no-bpf-event -e cpu-clock -g -o - ./app | tee perf.data | alone --folded >piped
	agrees_with_perf_script
	cmp piped out
}

test_several_events_with_many_fields() {
	build calls.c
	record -g -e page-faults --data --sample-cpu --raw-samples --intr-regs --weight ./app
	agrees_with_perf_script
	perf script -i perf.data | serac --top --metric=page-faults | sed -n '1s/.*: //p' >theirs
	has theirs 'metric page-faults'
	alone --top --metric=page-faults perf.data | sed -n '1s/.*: //p' | diff theirs -
}

test_a_group_is_read_at_its_leaders_samples() {
	build templates.cc
	skip_unless machine_lets perf record -qN -e '{cpu-clock,task-clock}:S' -o perf.data ./app
	perf script -i perf.data >perf.txt
	same "$(self_sum --metric=task-clock perf.data)" "$(self_sum --metric=task-clock perf.txt)"
}

test_samples_without_periods_weigh_their_time_or_one() {
	build calls.c
	record --no-period ./app again
	same "$(self_sum perf.data)" $(($(self_sum --metric=samples perf.data) * 1001001))
	perf record -qN -e page-faults -F 999 --no-period -o perf.data ./app again
	exits 0 alone --top --json perf.data
	has out '"unit": "samples"'
}

test_a_tracepoint_weighs_its_periods() {
	build calls.c
	skip_unless machine_lets perf record -qN -e sched:sched_stat_runtime -g -o perf.data ./app
	total=$(perf script -i perf.data -F period | awk '{ sum += $1 } END { printf "%.0f", sum }')
	same "$(self_sum perf.data)" "$total"
}

test_unwinding_without_frame_pointers() {
	build calls.c -O1 -fomit-frame-pointer
	record --call-graph dwarf,16384 ./app
	stacks
	grep -q '^app;_start;.*;main;holder;inlined ' out
	grep -q '^app;_start;.*;main;.*raise.*;in_handler ' out
	grep -qE '^app;_start;.*;main(;descend){151} ' out
	grep -qE '^worker;_*(clone|thread_start|\[libc).*;in_thread ' out
	lacks err 'of the stacks'
}

test_broken_stacks_are_explained() {
	build calls.c -O1 -fomit-frame-pointer
	record --call-graph dwarf,512 ./app
	stacks
	has err 'deeper than the part that perf copied'
	has out 'app;[unknown];descend;descend'
	build templates.cc -O1 -fomit-frame-pointer
	record -g ./app
	stacks
	has err 'build with -fno-omit-frame-pointer'
}

test_templates_are_demangled() {
	build templates.cc
	record -g ./app
	agrees_with_perf_report
	has ours 'shop::Ledger<long, 3>::add'
}

test_the_hot_line() {
	build calls.c
	record -g ./app
	line=$(grep -n 'the hottest line' "$PROGRAMS/calls.c" | cut -d: -f1)
	rows --frames=line --focus='^holder' perf.data | head -n 1 >hottest
	has hottest "calls.c:$line)"
}

test_a_stripped_program_and_its_debug_file() {
	skip_unless built_with ZLIB
	for id in --build-id --build-id=none; do
		build calls.c -O1 -Wl,$id
		objcopy --only-keep-debug app app.debug
		objcopy --strip-all --add-gnu-debuglink=app.debug app
		record --call-graph dwarf ./app
		stacks
		has out ';main;holder;inlined '
		cc -O0 -g -pthread -Wl,$id -o app.debug "$PROGRAMS/calls.c"
		stacks
		lacks out holder
		has err 'has a debug file of another build'
		rm app.debug
		stacks
		has err 'which is stripped; install its debug symbols'
	done
}

test_a_debug_file_is_found_by_build_id() {
	build calls.c -O1
	place=$(readelf -n app | sed -n 's|.*Build ID: \(..\)|root/usr/lib/debug/.build-id/\1/|p')
	mkdir -p "$(dirname "$place")" "root$PWD"
	objcopy --only-keep-debug --compress-debug-sections app "$place.debug"
	strip app
	cp app "root$PWD/"
	record --call-graph dwarf ./app
	stacks --symfs=root
	has out ';main;holder;inlined '
}

test_a_rebuilt_program_is_not_trusted() {
	build calls.c
	record -g ./app
	perf record -qN -e cpu-clock -g -o - ./app >pipe.data
	build calls.c -Dholder=impostor
	stacks
	has err "$PWD/app has another build id"
	lacks out impostor
	exits 0 alone --folded pipe.data
	has err "$PWD/app is not the file that ran"
	lacks out impostor
}

# perf notes only the later build's id, and itself gives that build's names to both runs.
test_a_program_replaced_during_the_recording() {
	build calls.c -Dholder=impostor
	mv app later
	build calls.c
	record -g sh -c './app again && ln later next && mv next app && ./app again'
	skip_unless machine_lets [ "$(grep -aoF "$PWD/app" perf.data | wc -l)" = 4 ]
	stacks
	has err "$PWD/app is not the file that ran"
	has out ';main;impostor '
	has out ';[app];[app] '
}

test_files_here_are_not_trusted_for_another_host_without_build_ids() {
	build calls.c
	skip_unless machine_lets unshare -u hostname elsewhere
	unshare -u sh -c 'hostname elsewhere && perf record -qNB -e cpu-clock -g -o perf.data ./app again'
	stacks
	lacks out holder
	has err "$PWD/app gives no names, since the recording is from another machine"
	stacks --symfs=/
	has out ';main;holder '
}

test_a_recording_that_is_still_growing() {
	build calls.c
	record -m 8 -g sh -c './app && cp perf.data growing.data'
	exits 0 alone --folded growing.data
	has err 'the recording is unfinished'
	has out ';main;in_child '
}

test_root_opens_the_file_of_another_user() {
	build calls.c
	record -g ./app again
	skip_unless machine_lets chown nobody perf.data
	stacks
	has out ';main;holder '
}

test_node_by_its_map() {
	build calls.c
	skip_unless command -v node
	for method in fp dwarf; do
		record -F 199 --call-graph $method node --perf-basic-prof "$PROGRAMS/compiled.js"
		map=/tmp/perf-$(perf script -i perf.data -F pid | awk 'NR == 1 { print $1 }').map
		stacks
		grep -qE 'node::Start.*fibonacci[^;]*;[^;]*fibonacci' out
		rm "$map"
		stacks
		has err "have no name in $map"
	done
}

run_tests
