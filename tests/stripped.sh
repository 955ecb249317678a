#!/bin/sh
# Code without symbols: a frame for each function, and names that come later.
# shellcheck source=tests/common.sh disable=SC2317,SC2154 # run_tests finds the functions
. "$TOP/tests/common.sh"
# shellcheck source=tests/stored.sh
. "$TOP/tests/stored.sh"

stacks() {
	serac --folded --metric=samples "$@"
}

# Makes the folder `other`, whose `bare` has the same code and another build id.
rebuild() {
	mkdir other
	printf '\4\0\0\0\24\0\0\0\3\0\0\0GNU\0another-build-of-it.' >note
	objcopy --update-section .note.gnu.build-id=note whole/bare other/bare
}

test_each_function_is_a_frame_named_by_its_address() {
	unpack
	for file in fp.data dwarf.data; do
		exits 0 serac --top --symfs=stripped $file
		has err 'which is stripped; install its debug symbols, or give --debuginfod'
		for function in inner outer; do
			same "$(self_of "[bare+0x$(address_of $function)]" -q --symfs=stripped $file)" \
				"$(self_of $function --no-inline --symfs=whole $file)"
		done
	done
}

test_stripping_addresses_or_ids_merges_them_by_module() {
	unpack
	for option in -s --strip-ids; do
		same "$(stacks -q $option --collapse-recursion --symfs=stripped fp.data)" 'bare;[bare] 27'
	done
}

test_such_a_name_is_a_pattern_for_itself_alone() {
	unpack
	same "$(stacks -q --symfs=stripped --ignore="$inner" fp.data | sed 's/.*;//')" "$outer 11"
	printf 'main;[unknown] 1\nmain;work 2\nxyz 4\n' >in
	same "$(stacks --focus='[unknown]' in)" 'main;[unknown] 1'
	same "$(stacks --focus='[xyz]' in)" 'xyz 4'
}

test_a_saved_profile_is_named_as_it_would_have_been_at_once() {
	needs_pprof
	unpack
	for file in fp.data dwarf.data; do
		serac -q --symfs=stripped -o saved.pb.gz $file
		for frames in function line; do
			expected=$(stacks --frames=$frames --symfs=whole $file)
			same "$(stacks --frames=$frames --symfs=whole saved.pb.gz)" "$expected"
			same "$(stacks --frames=$frames --symfs=debug saved.pb.gz)" "$expected"
			serac -q --pprof saved.pb.gz | stacks --frames=$frames --symfs=whole >twice
			same "$(cat twice)" "$expected"
		done
	done
}

test_frames_are_named_later_even_if_the_binary_was_missing() {
	needs_pprof
	unpack
	serac -q -o saved.pb.gz fp.data
	same "$(stacks --symfs=whole saved.pb.gz)" "$(stacks --symfs=whole fp.data)"
	same "$(stacks -q --symfs=stripped saved.pb.gz)" "$(stacks -q --symfs=stripped fp.data)"
}

test_another_build_names_nothing() {
	needs_pprof
	unpack
	rebuild
	serac -q --symfs=stripped -o saved.pb.gz fp.data
	exits 0 stacks --symfs=other saved.pb.gz
	has out "$outer;$inner 16"
	has err 'has another build id than the one recorded'
}

test_names_that_were_saved_stay() {
	needs_pprof
	unpack
	objcopy --strip-debug whole/bare debug/bare
	rm debug/bare.debug
	serac --symfs=debug -o named.pb.gz fp.data
	same "$(stacks --symfs=stripped named.pb.gz)" "$(stacks --symfs=whole fp.data)"
	serac -q --symfs=stripped --rename="$(address_of inner)=mine" -o renamed.pb.gz fp.data
	exits 0 stacks --symfs=whole renamed.pb.gz
	has out 'outer;[bare+0xmine] 16'
}

test_gnu_debugdata_gives_names() {
	skip_unless built_with LIBLZMA
	unpack
	objcopy --strip-debug debug/bare.debug symbols
	xz symbols
	objcopy --add-section .gnu_debugdata=symbols.xz stripped/bare
	same "$(stacks --symfs=stripped fp.data)" "$(stacks --symfs=whole fp.data)"
	head -c 200 symbols.xz >damaged
	objcopy --update-section .gnu_debugdata=damaged stripped/bare
	exits 0 stacks --symfs=stripped fp.data
	has out "$outer;$inner 16"
}

test_only_one_build_compares_function_by_function() {
	needs_pprof
	unpack
	serac -q --symfs=stripped -o one.pb.gz fp.data
	exits 0 serac --top one.pb.gz one.pb.gz
	has out "$inner"
	lacks err 'as one'
	gzip -dc one.pb.gz | sed "s/$id/$(echo "$id" | tr 0-9 1-90)/" >two.pb
	stacks -q one.pb.gz >one.folded
	for files in 'one.pb.gz two.pb' 'one.folded one.folded' '--merge one.pb.gz two.pb'; do
		# shellcheck disable=SC2086 # a list of words
		exits 0 serac --top --metric=samples $files
		has out '[bare]'
		lacks out '+0x'
		has err '[bare] counts as one function'
	done
}

test_a_side_with_symbols_compares_by_module_with_one_without() {
	needs_pprof
	unpack
	serac -q --symfs=stripped -o stripped.pb.gz fp.data
	serac -q --symfs=whole -o named.pb.gz fp.data
	serac -q -o missing.pb.gz fp.data
	for files in 'stripped.pb.gz named.pb.gz' 'named.pb.gz missing.pb.gz'; do
		# shellcheck disable=SC2086 # a list of words
		exits 0 serac --top --by=total --metric=samples $files
		same "$(grep -c 'inner\|outer\|+0x' out)" 0
		has err '[bare] counts as one function'
	done
}

# Prints a pprof of one sample, without a name, at the start of `inner`. Its mapping is as the kernel
# made it, one page at 0x401000 from the same offset as in the file, but loaded 0x7000000 higher.
foreign_profile() {
	printf '\n\4\10\1\20\2\22\4\10\1\20\1'
	printf '\32\23\10\1\20\200\240\200\72\30\200\300\200\72\40\200\40\50\3\60\4'
	printf '\42\11\10\1\20\1\30\200\240\200\72'
	printf '\62\0\62\7samples\62\5count\62\12/gone/bare\62\50%s' "$id"
}

test_another_programs_pprof_is_named_too() {
	skip_unless built_with PROTOBUF_C
	unpack
	foreign_profile >foreign.pb
	same "$(stacks -q foreign.pb)" '0x7401000 [bare] 1'
	same "$(stacks -q --symfs=stripped foreign.pb)" "$inner 1"
	same "$(stacks --symfs=whole foreign.pb)" 'inner 1'
	same "$(stacks --symfs=debug foreign.pb)" 'inner 1'
}

records() {
	skip_unless built_with PERF_EVENT
	skip_unless machine_lets_us_sample
	needs_pprof
}

# A checksum of the code stands in for a build id.
test_a_recording_is_named_later_with_or_without_a_build_id() {
	records
	mkdir whole other
	for id in sha1 none; do
		cc -O1 -g -Wl,--build-id=$id -o whole/app "$TOP/tests/programs/inlines.c"
		cc -O0 -g -Wl,--build-id=$id -o other/app "$TOP/tests/programs/inlines.c"
		strip whole/app -o app
		serac -q -o saved.pb.gz --record ./app
		exits 0 stacks --symfs=whole saved.pb.gz
		has out 'main;holder;between;innermost '
		exits 0 stacks --symfs=other saved.pb.gz
		has out ';[app+0x'
		lacks out holder
	done
}

test_symfs_keeps_the_libraries_of_this_machine() {
	skip_unless built_with ELFUTILS
	needs_perf
	cc -O1 -g -Wl,--build-id -o app "$TOP/tests/programs/inlines.c"
	perf record -qN --no-bpf-event -e cpu-clock:u -F 499 --call-graph dwarf -o perf.data ./app
	mkdir root
	mv app root/
	exits 0 stacks --symfs=root perf.data
	grep -q '_start;__libc_start_main.*;main;holder' out
}

test_stripped_go_has_its_names_and_callers() {
	records
	skip_unless command -v go
	export GOCACHE="$scratch/go" GOFLAGS=-buildvcs=false
	printf 'package main\n\nvar sink int\n\n//go:noinline\nfunc leaf() {\n%s\n}\n\n%s\n' \
		'for i := 0; i < 300000000; i++ { sink += i }' 'func main() { leaf(); sink++ }' >app.go
	for mode in exe pie; do
		go build -buildmode=$mode -ldflags='-s -w' -o app app.go
		exits 0 stacks --record ./app
		has out 'runtime.main;main.main;main.leaf '
	done
}

run_tests
