#!/bin/sh
# perf.data, from the recordings in tests/recordings. None of this needs perf.
# shellcheck source=tests/common.sh disable=SC2317 # run_tests finds the functions
. "$TOP/tests/common.sh"

# What `perf script` gives for fp.data.
FP_STACKS='bare;_start;start;outer 11
bare;_start;start;outer;inner 16'

# Unpacks the recordings, and their programs where --symfs=root finds them.
unpack() {
	skip_unless built_with ELFUTILS
	for file in "$TOP"/tests/recordings/*.xz; do
		xz -dc "$file" >"$(basename "$file" .xz)"
	done
	mkdir -p root/tmp/app
	mv bare root/tmp/app/
	mv arm64-bare root/
}

# stacks ARGUMENT...: leaves them in the file `out`, and the warnings in `err`.
stacks() {
	exits 0 env PATH="$BUILD" serac --folded --symfs=root --metric=samples "$@"
}

# overwrite FILE OFFSET BYTES
overwrite() {
	# shellcheck disable=SC2059 # the bytes are given as escapes
	printf "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc 2>/dev/null
}

test_frame_pointers() {
	unpack
	stacks fp.data
	same "$(cat out err)" "$FP_STACKS"
	same "$(self_of inner --symfs=root fp.data)" 32000000
}

test_copied_stacks_are_unwound_with_inlined_calls() {
	unpack
	stacks dwarf.data
	same "$(cat out err)" 'bare;_start;start;outer 6
bare;_start;start;outer;inner;inlined 13'
}

test_arm64_is_unwound() {
	unpack
	stacks --metric=cpu-clock arm64.data
	same "$(cat out err)" 'bare;sample_bare;start;outer 430000000
bare;sample_bare;start;outer;inner;inlined 720000000'
}

# The call chains of this event go straight from `inner` to `start`.
test_arm64_finds_the_caller_of_a_leaf_in_its_link_register() {
	unpack
	stacks --metric=task-clock arm64.data
	has out 'bare;sample_bare;start;outer;inner 720000000'
}

test_lines_and_inlined_calls_are_found_when_asked_for() {
	unpack
	for recording in fp.data dwarf.data; do
		stacks --frames=line $recording
		sed 's|/tmp/app/||g' out >lines
		has lines ';start (bare.c:24);outer (bare.c:17);inner (bare.c:12);inlined (bare.c:'
		has lines ';start (bare.c:24);outer (bare.c:1'
	done
}

test_a_compressed_pipe() {
	unpack
	skip_unless built_with LIBZSTD
	# shellcheck disable=SC2002 # the pipe is what is tested
	cat packed-pipe.data | stacks
	same "$(cat out err)" 'bare;_start;start;outer 8
bare;_start;start;outer;inner 9'
}

test_a_file_may_come_through_a_pipe() {
	unpack
	# shellcheck disable=SC2002
	cat fp.data | stacks
	same "$(cat out err)" "$FP_STACKS"
}

test_a_file_may_be_compressed() {
	skip_unless built_with LIBLZMA
	unpack
	stacks "$TOP/tests/recordings/fp.data.xz"
	same "$(cat out err)" "$FP_STACKS"
}

test_a_missing_binary_is_named() {
	unpack
	rm root/tmp/app/bare
	stacks fp.data
	has err '/tmp/app/bare cannot be read'
	same "$(cat out)" 'bare;[bare];[bare];[bare] 11
bare;[bare];[bare];[bare];[bare] 16'
}

test_another_build_is_not_used() {
	unpack
	cp "$BUILD/serac" root/tmp/app/bare
	stacks fp.data
	has err '/tmp/app/bare has another build id'
	has out 'bare;[bare];[bare];[bare] 11'
}

test_a_pipe_in_place_of_a_binary_is_not_waited_for() {
	unpack
	rm root/tmp/app/bare
	mkfifo root/tmp/app/bare
	stacks fp.data
	has err '/tmp/app/bare cannot be read'
}

test_the_cache_of_builds_is_searched() {
	unpack
	skip_unless command -v readelf
	place=$(readelf -n root/tmp/app/bare | sed -n 's|.*Build ID: \(..\)|.debug/.build-id/\1/|p')
	mkdir -p "$place"
	mv root/tmp/app/bare "$place/elf"
	exits 0 env -u PERF_BUILDID_DIR HOME="$PWD" serac --folded --metric=samples fp.data
	same "$(cat out err)" "$FP_STACKS"
}

test_a_cut_file_gives_what_it_has() {
	unpack
	head -c 2000 fp.data >cut.data
	stacks cut.data
	has err 'cut short at byte 2000, with 65% of its records'
	has out ';outer;inner '
	head -c 3000 fp.data >cut.data
	stacks cut.data
	has err 'every sample is shown'
	same "$(cat out)" "$FP_STACKS"
	head -c 200 fp.data >cut.data
	exits 1 serac --folded cut.data
	has err 'the list of events is damaged or cut short'
	head -c 50 fp.data >cut.data
	exits 1 serac --folded cut.data
	has err 'ends at byte 50, within its header'
}

# Until it ends, perf leaves the size of the records zero and writes nothing after them.
test_a_growing_file_gives_what_it_has() {
	unpack
	head -c 2928 fp.data >growing.data
	overwrite growing.data 48 '\0\0'
	stacks growing.data
	has err 'the recording is unfinished'
	same "$(cat out)" "$FP_STACKS"
}

test_damage_is_located() {
	unpack
	dd if=/dev/zero of=fp.data bs=1 seek=2000 count=200 conv=notrunc 2>/dev/null
	stacks fp.data
	has err 'is damaged at byte 2'
	has out ';outer;inner '
}

test_an_incomplete_recording_never_passes_a_check() {
	unpack
	head -c 2800 fp.data >cut.data
	serac --check --symfs=root fp.data fp.data >out 2>err || :
	lacks err 'cannot pass'
	exits 1 serac --check --symfs=root fp.data cut.data
	has err 'cannot pass: cut.data: the file is cut short'
}

test_an_incomplete_recording_that_was_saved_never_passes_a_check() {
	needs_pprof
	unpack
	head -c 2800 fp.data >cut.data
	serac --symfs=root -o cut.pb.gz cut.data
	exits 1 serac --check --symfs=root fp.data cut.pb.gz
	has err 'cannot pass: cut.pb.gz: the file is cut short'
}

run_tests
