#!/bin/sh
# The names in a recording, where the code is not simply in a file that stays.
# shellcheck source=tests/common.sh disable=SC2317,SC2016 # run_tests finds the functions
. "$TOP/tests/common.sh"
# shellcheck source=tests/tmux.sh
. "$TOP/tests/tmux.sh"
# shellcheck source=tests/subject.sh
. "$TOP/tests/subject.sh"
cc -O1 -g -no-pie -o "$scratch/bin/odd_code" "$TOP/tests/programs/odd_code.c" -ldl || exit

# start_odd MODE
start_odd() {
	background odd_code "$1" >place
	eventually test -s place
}

attach() {
	exits 0 serac --folded --duration=0.2 -p "$started" "$@"
}

start_jit() {
	start_odd jit
	map=/tmp/perf-$started.map
	trap 'end_all; rm -f "$map"' EXIT
	echo "$(cat place) 40 Lshop/Cart;total([IZ)J" >"$map"
}

test_a_perf_map_that_is_older_than_its_process_is_not_used() {
	start_jit
	attach
	has out 'shop.Cart.total(int[], boolean)'
	touch -d '1 minute ago' "$map"
	attach
	lacks out Cart
	has err "$map is not used, since its age shows it to be another process's"
	attach --symfs=/
	has out Cart
}

test_a_perf_map_of_another_user_is_not_used() {
	start_jit
	skip_unless machine_lets chown 65534 "$map"
	attach
	lacks out Cart
	has err "$map is not used, since it belongs to another user"
}

# shellcheck disable=SC2086 # a command
test_root_uses_the_perf_map_of_the_user_who_runs_the_process() {
	prepare_nobody
	background $nobody odd_code jit >place
	eventually test -s place
	echo "$(cat place) 40 compiled" | $nobody tee "/tmp/perf-$started.map"
	attach
	rm "/tmp/perf-$started.map"
	has out compiled
}

test_a_huge_perf_map_is_not_read() {
	start_jit
	truncate -s 513M "$map"
	attach
	has err "$map is not used, since it is larger than 512 MiB"
}

test_a_perf_map_from_before_the_code_of_a_perf_data_is_not_used() {
	needs_perf
	perf record -qN -e cpu-clock -o perf.data sh -c 'timeout 0.3 odd_code jit >place; true'
	map=/tmp/perf-$(perf script -i perf.data -F comm,pid | awk '/odd_code/ { print $2; exit }').map
	trap 'rm -f "$map"' EXIT
	echo "$(cat place) 40 compiled" >"$map"
	exits 0 serac --folded perf.data
	has out compiled
	touch -d '1 day ago' "$map"
	exits 0 serac --folded perf.data
	lacks out compiled
	has err "its age shows it to be another process's"
	touch -d '1 hour' "$map"
	exits 0 serac --folded perf.data
	has err 'was written after its process had ended'
}

test_code_that_was_moved_to_huge_pages_keeps_its_names() {
	exits 0 serac --folded --duration=0.3 --record odd_code huge
	between 80 "$(share_of ';spin' out)" 100
	start_odd huge
	attach
	between 80 "$(share_of ';spin' out)" 100
}

machine_lets_us_see_bpf() {
	timeout 0.1 odd_code bpf
	[ $? = 124 ] && [ "$(id -u)" = 0 ] && [ "$(cat /proc/sys/net/core/bpf_jit_kallsyms)" = 1 ]
}

test_ebpf_programs_are_named_whenever_they_were_loaded() {
	skip_unless machine_lets_us_see_bpf
	exits 0 serac --folded --duration=0.3 --record odd_code bpf
	between 60 "$(share_of ';bpf_prog_[0-9a-f]*_slow' out)" 100
	start_odd bpf
	attach
	between 60 "$(share_of ';bpf_prog_[0-9a-f]*_slow' out)" 100
}

# shellcheck disable=SC2086 # a command
test_a_library_that_is_deleted_at_once_is_named_or_the_cause_is_given() {
	prepare_nobody
	compile plugin.so -shared -fPIC
	cp plugin.so again.so
	exits 0 serac --folded --record odd_code library ./plugin.so
	has out ';in_library'
	exits 0 $nobody serac --folded --record odd_code library ./again.so
	grep -q ';in_library' out || has err 'again.so was deleted'
}

# shellcheck disable=SC2086 # a command
test_root_is_not_told_to_become_root() {
	prepare_nobody
	background $nobody subject forever
	eventually runs "$started" subject
	powerless='setpriv --bounding-set=-all'
	exits 1 $powerless serac --top -p "$started"
	has err 'root here lacks CAP_PERFMON or CAP_SYS_PTRACE'
	compile plugin.so -shared -fPIC
	exits 0 $powerless serac --top --record odd_code library ./plugin.so
	has err 'run serac with CAP_PERFMON'
	lacks err 'as root'
}

# pretending FILE CONTENTS COMMAND...: only the command sees the file so.
pretending() {
	echo "$2" >pretence
	file=$1
	shift 2
	unshare -m sh -c 'mount --bind pretence "$0" && exec "$@"' "$file" "$@"
}

test_root_on_a_kernel_that_allows_nobody_is_told_what_it_lacks() {
	setting=/proc/sys/kernel/perf_event_paranoid
	skip_unless machine_lets pretending $setting 3 true
	exits 1 pretending $setting 3 subject refuse 13 serac --top --record true
	has err 'kernel.perf_event_paranoid is 3; even root then needs CAP_SYS_ADMIN'
}

test_a_processor_that_is_not_listed_as_online_is_sampled() {
	online=/sys/devices/system/cpu/online
	skip_unless machine_lets pretending $online 0 taskset -c 1 true
	exits 0 pretending $online 0 taskset -c 0 serac --folded --tag=cpu=1 --record taskset -c 1 subject shares 20
	has out ';heavy'
}

test_a_processor_that_comes_later_is_said_to_be_missed() {
	online=/sys/devices/system/cpu/online
	skip_unless machine_lets pretending $online 0 true
	exits 0 pretending $online 0 serac --top --record sh -c 'echo 0,8000 >pretence; subject shares 20'
	has err 'processor 8000 has come into use since the recording began'
}

test_source_is_not_dated_by_the_program_that_was_recorded() {
	compile program
	touch -d 2000-01-01 program
	exits 0 serac --list=light --record ./program shares 20
	lacks out 'newer than the profile'
}

test_the_stacks_of_go_end_where_go_ends_them() {
	skip_unless command -v go
	HOME=$scratch go build -o app "$TOP/tests/programs/goroutines.go"
	exits 0 serac --folded -F 1999 --record ./app
	between 0 "$(share_of '^app;.unknown' out)" 2
	grep -q '^app;runtime.goexit[.a-z0-9]*;main.main.func1;main.descend' out
}

test_dwarf_that_cannot_be_had_is_said() {
	skip_unless command -v dwz
	compile split -gsplit-dwarf
	rm ./*.dwo
	exits 0 serac --top --record ./split shares 10
	has err 'split lacks inlined calls, since its .dwo files are missing'
	compile one
	cp one two
	dwz -m common.debug one two
	cp two common.debug
	exits 0 serac --top --record ./one shares 10
	has err "one has no lines or inlined calls, since the file that dwz made for it is missing or is another build's"
	strip -g --keep-section=.gnu_debugaltlink one
	exits 0 serac --top --record ./one shares 10
	lacks err dwz
}

test_dwarf_that_cannot_be_unpacked_is_said() {
	compile packed
	skip_unless machine_lets objcopy --compress-debug-sections=zstd packed
	exits 0 serac --folded --record ./packed shares 10
	grep -q ';light;spin' out || has err 'this elfutils cannot unpack its DWARF'
}

run_tests
