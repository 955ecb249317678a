#!/bin/sh
# The source view by instruction, and --list --asm.
# shellcheck source=tests/common.sh disable=SC2317,SC2154 # run_tests finds the functions
. "$TOP/tests/common.sh"
# shellcheck source=tests/stored.sh
. "$TOP/tests/stored.sh"
# shellcheck source=tests/tmux.sh
. "$TOP/tests/tmux.sh"

# list PATTERN ARGUMENT...: leaves a listing with amounts in the file `out`.
list() {
	pattern=$1
	shift
	exits 0 serac --list="$pattern" --asm --width=150 --metric=samples "$@"
}

# Prints the address and the self weight of each instruction that has any. Such a row has two pairs
# of figures, and perhaps a gauge.
self_by_address() {
	sed 's/[█▉▊▋▌▍▎▏]//g' out | awk '$2 ~ /%$/ && $4 ~ /%$/ && $5 ~ /^[0-9a-f]+$/ { print $5, $1 }' | tr -d , | sort
}

sum_of_selves() {
	self_by_address | awk '{ sum += $2 } END { print sum }'
}

test_instructions_stand_under_their_lines_with_their_loop() {
	unpack
	list '^outer$' --symfs=whole --source-dir="$TOP/tests/programs" fp.data
	has out 'a sample lands just after the slow instruction'
	grep -q '16  *59.3% .* call  *inner$' out
	grep -q '│ *while (counter > 30000000)  *bare.c:18$' out
	head=$(sed -n 's/.* \([0-9a-f][0-9a-f]*\) ┌▸ .*/\1/p' out)
	grep -q "└─  *jg  *$head\$" out
	same "$(sum_of_selves)" 11
}

test_costs_add_up_under_filters_and_ranges() {
	unpack
	for options in --jobs=1 --hide=inner '--time=0.15,' --tag=thread=bare; do
		list '^outer$' --symfs=whole $options fp.data
		same "$(sum_of_selves)" "$(self_of outer --metric=samples --symfs=whole $options fp.data)"
	done
	list '^inlined$' --symfs=whole dwarf.data
	same "$(sum_of_selves)" "$(self_of inlined --metric=samples --symfs=whole dwarf.data)"
}

test_a_stripped_function_has_them_and_names_what_it_calls() {
	unpack
	list "$outer" --symfs=stripped fp.data
	has out "call   $inner"
	has out 'install debug symbols or give --debuginfod'
	exits 1 serac --list --symfs=stripped fp.data
	has err 'or give --asm'
}

test_a_saved_profile_has_them_wherever_the_binary_is() {
	needs_pprof
	unpack
	for file in fp.data dwarf.data; do
		list '^inner$' --symfs=whole $file
		tail -n +2 out >expected
		serac --symfs=whole -o saved.pb.gz $file
		list '^inner$' --symfs=whole saved.pb.gz
		tail -n +2 out | diff expected -
		self_by_address >expected
		list '^inner$' saved.pb.gz
		has out 'the binary that ran is not here'
		self_by_address | diff expected -
	done
}

test_without_objdump_the_hot_addresses_are_listed() {
	unpack
	list '^inner$' --symfs=whole fp.data
	self_by_address >expected
	exits 0 env PATH="$BUILD" serac --list=inner --asm --width=150 --metric=samples --symfs=whole fp.data
	has out 'objdump is not installed, so only the hot addresses are listed'
	self_by_address | diff expected -
	printf 'echo "$*" >given; printf "objdump: no \\033[2J such machine\\n" >&2; exit 1\n' >script
	tool objdump <script
	list '^inner$' --symfs=whole fp.data
	has out 'objdump: no \x1b[2J such machine, so only'
	lacks given bare
}

test_objdump_is_not_run_for_source() {
	unpack
	stalling objdump
	exits 0 serac --list --symfs=whole fp.data
	[ ! -e stalled ]
	exits 2 serac --asm --top fp.data
	has err '--asm goes with --list'
	exits 1 serac --list --asm "$DATA/before.folded"
	has err 'this profile has no addresses'
}

test_costs_are_those_of_perf_annotate() {
	skip_unless built_with ELFUTILS
	needs_perf
	cc -O1 -g -o app "$TOP/tests/programs/inlines.c"
	HOME=$PWD perf record -q --no-bpf-event -e cpu-clock:u -F 999 -g -o perf.data ./app
	HOME=$PWD DEBUGINFOD_URLS='' perf annotate --stdio -n -s holder -i perf.data 2>/dev/null |
		awk '$1 ~ /^[1-9][0-9]*$/ && $2 == ":" && $3 ~ /^[0-9a-f]+:$/ { print substr($3, 1, length($3) - 1), $1 }' |
		sort >theirs
	list '^holder$' perf.data
	[ -s theirs ]
	self_by_address | diff theirs -
}

test_the_key_switches_and_keeps_the_line() {
	skip_unless command -v tmux
	unpack
	start "serac --symfs=whole --source-dir=$TOP/tests/programs --search=outer fp.data"
	keys n 5
	selects 'outer (bare.c:17)'
	keys a
	selects 'outer at 4'
	shows 'a source'
	keys Enter
	selects 'inner at 4'
	keys a
	selects 'inlined (bare.c:'
	quits
}

test_a_function_without_source_opens_on_them() {
	skip_unless command -v tmux
	unpack
	start 'serac -q --symfs=stripped fp.data'
	keys 5
	selects ".bare+0x$(address_of inner). at 4"
	keys a
	shows 'this function has no source lines'
	quits
}

test_escape_cancels_an_objdump_that_stalls() {
	skip_unless command -v tmux
	unpack
	stalling objdump
	start 'serac --symfs=whole fp.data'
	keys a
	shows 'Esc cancels'
	eventually test -s stalled
	keys Escape
	shows cancelled
	has_ended
	keys 3
	selects inner
	quits
}

run_tests
