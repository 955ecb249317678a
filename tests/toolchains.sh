#!/bin/sh
# One program, built by each compiler and linker, with its debug information kept in each way.
# Its functions, inlined calls and lines must be those that gdb finds. It tries one toolchain,
# unless COMPILERS and LINKERS list more.
# shellcheck source=tests/common.sh disable=SC2317 # run_test calls the functions
. "$TOP/tests/common.sh"

# build FLAG...: makes the program `app`, with the $compiler and $linker, and asks gdb about it.
build() {
	$compiler -O2 -g -fomit-frame-pointer -ffunction-sections -fuse-ld="$linker" \
		-Wl,--gc-sections,--build-id "$@" -o app "$TOP/tests/programs/inlines.c"
	gdb -nx -batch -iex 'set debuginfod enabled off' -x "$TOP/tests/tools/locate.py" app >expected
	grep -qE ' holder:[0-9]+ between:[0-9]+ innermost:[0-9]+$' expected
}

# agrees BINARY [SYMFS]: where clang says that an instruction has no line, gdb repeats the one before.
agrees() {
	cut -d ' ' -f 1 expected | "$BUILD/tests/tools/locate" "$@" >actual
	same "$(paste expected actual | awk -F '\t' '$2 ~ /:0$/ { sub(/[0-9]+$/, 0, $1) } $1 != $2')" ''
	[ "$(grep -c ':0$' actual)" -lt 20 ]
}

needs_toolchain() {
	compiler=$1 linker=$2
	skip_unless built_with ELFUTILS
	for tool in "$compiler" "ld.$linker" gdb dwz eu-strip; do
		skip_unless command -v "$tool"
	done
}

in_the_program() {
	needs_toolchain "$@"
	for flags in -gdwarf-4 -gdwarf-5 -no-pie; do
		build $flags
		agrees "$PWD/app"
	done
	objcopy --compress-debug-sections app
	agrees "$PWD/app"
}

in_a_debug_file() {
	needs_toolchain "$@"
	id=$(printf '%064d' 12345)
	build -Wl,--build-id=0x"$id"
	cp app whole
	eu-strip -g -f app.debug app
	agrees "$PWD/app"
	mkdir -p root/usr/lib/debug/.build-id/00
	objcopy --only-keep-debug whole "root/usr/lib/debug/.build-id/00/${id#00}.debug"
	strip -o root/app whole
	agrees /app root
}

# The files are moved, so that only their relative paths lead from one to the other.
split_by_unit() {
	needs_toolchain "$@"
	for flags in -gdwarf-4 -gdwarf-5; do
		build $flags -gsplit-dwarf -fdebug-prefix-map="$PWD"=.
		mkdir -p root/bin
		mv app ./*.dwo root/bin/
		agrees "$PWD/root/bin/app"
		agrees /bin/app root
	done
}

# dwz does not know all that clang writes in DWARF 5.
shared_by_dwz() {
	needs_toolchain "$@"
	build -gdwarf-4
	mkdir -p root/bin root/lib
	for way in --relative '--relative --dwarf-5' --multifile-name=/lib/common.debug; do
		cp app root/bin/one
		cp app root/bin/two
		# shellcheck disable=SC2086 # a list of words
		dwz -m root/lib/common.debug $way root/bin/one root/bin/two
		agrees /bin/one root
	done
}

recorded() {
	needs_toolchain "$@"
	skip_unless built_with PERF_EVENT
	skip_unless machine_lets_us_sample
	build
	exits 0 serac --folded --record ./app
	has out ';main;holder;between;innermost'
	cc -shared -fPIC -DLIBRARY -o libstub.so "$TOP/tests/programs/stub.c"
	$compiler -O2 -fno-pie -no-pie -fomit-frame-pointer -fuse-ld="$linker" -Wl,-z,lazy -o stub \
		"$TOP/tests/programs/stub.c" "$PWD/libstub.so"
	exits 0 serac --folded --duration=0.2 --record ./stub
	has out ';main;caller;endless@plt'
}

for compiler in ${COMPILERS:-gcc}; do
	for linker in ${LINKERS:-lld}; do
		for check in in_the_program in_a_debug_file split_by_unit shared_by_dwz recorded; do
			run_test "${compiler}_${linker}_$check" $check "$compiler" "$linker"
		done
	done
done
echo "1..$number"
