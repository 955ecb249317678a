# shellcheck shell=sh
# What the tests of stripped code share: the stored recordings of the program `bare`, which ran as
# /tmp/app/bare, and copies of it with and without its symbols.

# Makes the folders `whole`, `stripped` and `debug` for --symfs, and sets $id to the build id, and
# $inner and $outer to the names that those two functions have without symbols.
unpack() {
	skip_unless built_with ELFUTILS
	skip_unless machine_lets [ "$(uname -m)" = x86_64 ]
	export HOME="$PWD" XDG_CACHE_HOME="$PWD/cache"
	unset DEBUGINFOD_URLS DEBUGINFOD_CACHE_PATH DEBUGINFOD_TIMEOUT
	mkdir whole stripped debug tools
	xz -dc "$TOP/tests/recordings/bare.xz" >whole/bare
	for file in fp.data dwarf.data; do
		xz -dc "$TOP/tests/recordings/$file.xz" >$file
	done
	strip whole/bare -o stripped/bare
	objcopy --only-keep-debug whole/bare debug/bare.debug
	# shellcheck disable=SC2034 # for the tests
	id=$(readelf -n whole/bare | awk '/Build ID/ { print $3 }') \
		inner="[bare+0x$(address_of inner)]" outer="[bare+0x$(address_of outer)]"
}

address_of() {
	nm whole/bare | awk -v name="$1" '$3 == name { sub(/^0*/, "", $1); print $1 }'
}

# tool NAME: makes a script, from standard input, that serac finds first under that name.
tool() {
	{ echo '#!/bin/sh' && cat; } >"tools/$1"
	chmod +x "tools/$1"
	PATH=$PWD/tools:$PATH
}

# A tool that notes its process id, and then never answers.
stalling() {
	printf 'echo $$ >stalled\nexec sleep 600\n' >script
	tool "$1" <script
}

has_ended() {
	! kill -0 "$(cat stalled)" 2>/dev/null
}
