#!/bin/sh
# perf.data that only perf can decode.
# shellcheck source=tests/common.sh disable=SC2317 # run_tests finds the functions
. "$TOP/tests/common.sh"

# Sets the flag for deferred call chains in the first event, which changes nothing else.
make_undecodable() {
	flags_byte=$(($(od -An -tu8 -j24 -N8 "$1") + 44))
	old=$(od -An -tu1 -j$flags_byte -N1 "$1")
	# shellcheck disable=SC2059 # the byte is given as an escape
	printf "\\$(printf %o $((old | 64)))" | dd of="$1" bs=1 seek=$flags_byte conv=notrunc 2>/dev/null
}

test_perf_is_run_and_its_failures_are_reported() {
	xz -dc "$TOP/tests/recordings/fp.data.xz" >'./-x;y'
	make_undecodable './-x;y'
	mkdir bin
	cat >bin/perf <<-'END'
		#!/bin/sh
		printf '%s\n' "$@" >arguments
		printf 'app 1 1.0: 3 cycles: \n\t1 main (/a)\n'
		echo 'lost 2 chunks' >&2
		exit "$STATUS"
	END
	chmod +x bin/perf
	exits 0 env PATH="$PWD/bin:$PATH" STATUS=0 serac --folded --symfs=root -- '-x;y'
	same "$(cat out)" 'app;main 3'
	has err 'perf says: lost 2 chunks'
	grep -qxF -e '--input=-x;y' arguments
	grep -qxF -e --symfs=root arguments
	exits 1 env PATH="$PWD/bin:$PATH" STATUS=1 serac -- '-x;y'
	has err 'failed; run it to see why'
	exits 1 env PATH="$BUILD" serac -- '-x;y'
	has err 'cannot run perf'
	exits 1 serac <'-x;y'
	has err 'perf script -i FILE | serac'
}

# record OPTION...: records calls.c, and marks the file for perf to decode.
record() {
	skip_unless command -v cc
	cc -O1 -g -pthread -o app "$TOP/tests/programs/calls.c"
	needs_perf
	perf record -qN --no-bpf-event -o perf.data "$@" ./app
	make_undecodable perf.data
	exits 1 env PATH="$BUILD" serac --folded perf.data
}

test_perf_is_asked_for_periods() {
	for stacks in -g --no-inherit; do
		record -e sched:sched_stat_runtime $stacks
		total=$(perf script -i perf.data -F period | awk '{ sum += $1 } END { printf "%.0f", sum }')
		same "$(self_sum perf.data)" "$total"
	done
}

test_perf_finds_a_binary_under_its_bare_name_in_symfs() {
	skip_unless built_with ELFUTILS
	record -e cpu-clock -g
	mkdir root links
	mv app root/
	exits 0 env TMPDIR="$PWD/links" serac --folded --symfs=root perf.data
	has out ';holder '
	same "$(ls -A links) $(ls -A root)" ' app'
}

test_perf_is_asked_for_deep_stacks() {
	record -e cpu-clock -F 299 --call-graph dwarf,16384
	exits 0 serac --folded perf.data
	grep -qE '(;descend){151}' out
}

run_tests
