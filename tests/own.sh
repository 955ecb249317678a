#!/bin/sh
# --own and --frames=package, on real recordings of each language.
# shellcheck source=tests/common.sh disable=SC2317 # run_tests finds the functions
. "$TOP/tests/common.sh"

names() {
	rows -q "$@" | cut -d ' ' -f 5-
}

# keeps FILE HOTTEST OTHERS: --own ranks that function first, and keeps every sample. Names that
# match the expression OTHERS are in the file, and it leaves none of them.
keeps() {
	names "$1" | grep -qE "$3"
	same "$(names --own "$1" | grep -v '^\[other code\]$' | head -n 1)" "$2"
	same "$(names --own "$1" | grep -E "$3")" ''
	same "$(self_sum -q --own "$1")" "$(self_sum -q "$1")"
}

# Folded stacks have lost the modules and files, so there the names alone must tell.
keeps_by_name_too() {
	keeps "$@"
	serac -q --folded "$1" >stacks
	keeps stacks "$2" "$3"
}

# packages FILE NAME...: each is a row of --frames=package.
packages() {
	names --frames=package "$1" >packages
	shift
	for package; do
		same "$(grep -xF "$package" packages)" "$package"
	done
}

test_c() {
	skip_unless built_with LIBLZMA
	keeps "$SAMPLES/sorts.callgrind.xz" partition '^_dl_|^__libc|printf'
	packages "$SAMPLES/sorts.callgrind.xz" sorts libc.so.6
}

test_cxx() {
	skip_unless built_with LIBLZMA
	keeps_by_name_too "$SAMPLES/srcline.perf.txt.xz" checksum_block '^std::|^__|libstdc|^asm_|^malloc'
	packages "$SAMPLES/srcline.perf.txt.xz" geom json std shop
}

test_rust() {
	needs_pprof
	keeps_by_name_too "$SAMPLES/rust.pb.gz" '<str as shop::Score>::score' \
		'^<?(std|core|alloc|hashbrown)::|^<u64>|^start_thread|^clone3|malloc'
	names --own "$SAMPLES/rust.pb.gz" >own
	has own '<shop::Item as core::fmt::Display>::fmt'
	packages "$SAMPLES/rust.pb.gz" shop core alloc hashbrown
}

test_go() {
	needs_pprof
	keeps_by_name_too "$SAMPLES/go-cpu.pb.gz" main.walk '^(runtime|sort|internal)[./]'
	keeps "$SAMPLES/go-heap.pb.gz" main.newBuffer '^runtime\.'
	packages "$SAMPLES/go-cpu.pb.gz" main sort internal/reflectlite
}

test_java() {
	skip_unless built_with LIBLZMA
	keeps_by_name_too "$SAMPLES/jdk17.jfr.xz" Orders.validate '^(java|jdk)\.'
	keeps "$SAMPLES/async-profiler.jfr.xz" Mixed.spin '^java\.|::'
	packages "$SAMPLES/jdk17.jfr.xz" java.util.regex java.lang
}

test_python() {
	skip_unless built_with LIBLZMA
	skip_unless built_with YAJL
	keeps "$SAMPLES/py-spy-before.folded" '<genexpr> (app.py:34)' 'json/|threading\.py'
	keeps "$SAMPLES/py-spy.speedscope.json.xz" '<genexpr> (app.py:34)' 'encoder\.py|threading\.py|frozen'
	keeps "$SAMPLES/py-spy.trace.json.xz" 'checksum (shop.py)' 'threading\.py'
	keeps "$SAMPLES/shop.pstats.xz" 'checksum (shop.py:5)' 'built-in|threading\.py|frozen'
	packages "$SAMPLES/py-spy-before.folded" app json threading
}

test_javascript() {
	needs_pprof
	skip_unless built_with YAJL
	keeps_by_name_too "$SAMPLES/node.pb.gz" 'JS:*checksum /tmp/app/shop.js:5:18' 'node:|::|^Builtin'
	keeps_by_name_too "$SAMPLES/node.cpuprofile" 'checksum (app.js:3)' 'node:|^\((program|garbage)'
	packages "$SAMPLES/node.pb.gz" shop.js node
}

test_installed_packages_are_not_the_users() {
	cat >stacks <<-'END'
		view (/srv/shop/views.py:3);get (/srv/venv/lib/python3.11/site-packages/requests/api.py:7) 1
		route (/srv/shop/app.js:3);parse (/srv/shop/node_modules/@scope/qs/index.js:7) 2
		com.shop.Cart.total;org.springframework.core.Proxy.invoke 3
		shop::serve;tokio::runtime::park 4
		example.com/shop.Serve;golang.org/x/net/http2.(*Framer).ReadFrame 5
	END
	while read -r stack; do
		same "$(echo "$stack" | serac -q --own --folded)" "${stack%;*} ${stack##* }"
	done <stacks
	packages stacks requests @scope/qs org.springframework.core tokio golang.org/x/net/http2
}

test_it_says_what_it_took() {
	printf 'main.serve;runtime.lock 3\nexample.com/db.Get;sync.(*Mutex).Lock 2\nruntime.gc 1\n' >stacks
	exits 0 serac --own --folded stacks
	same "$(cat err)" 'serac: taken for your code: main and example.com/db'
	same "$(cat out)" "$(printf '[other code] 1\nexample.com/db.Get 2\nmain.serve 3')"
}

test_it_changes_nothing_when_it_cannot_tell() {
	for stacks in 'a;b 1' 'runtime.main;runtime.gc 1'; do
		echo "$stacks" >stacks
		exits 0 serac --own --folded stacks
		has err 'cannot tell your code from the rest, so nothing is hidden'
		same "$(cat out)" "$stacks"
	done
	exits 0 serac --own=absent --folded stacks
	has err "matches 'absent', so nothing is hidden"
	same "$(cat out)" "$stacks"
}

test_a_pattern_matches_a_name_a_module_or_a_path() {
	needs_pprof
	same "$(names --own=tally "$SAMPLES/rust.pb.gz" | xargs)" '[other code] shop::tally shop'
	same "$(names --own='libc\.so' "$SAMPLES/rust.pb.gz" | grep -c 'shop::\|^start_thread')" 1
	same "$(names --own=/app/shop.rs "$SAMPLES/rust.pb.gz")" "$(names --own "$SAMPLES/rust.pb.gz")"
}

test_several_patterns_add_up() {
	same "$(echo 'a;b;c;d 1' | serac --own='^a' --own='^c' --folded)" 'a;c 1'
	same "$(echo 'main.f;fmt.Print 1' | serac -q --own= --folded)" 'main.f 1'
}

test_the_source_view_closes_the_inlined_code_of_others() {
	needs_pprof
	exits 0 serac --list=shop::tally --source-dir="$TOP/tests/programs" "$SAMPLES/rust.pb.gz"
	has out '44▸'
	lacks out 'inlined from'
}

test_the_gate_blames_the_users_function() {
	for run in 1 2 3; do
		printf 'main.main;main.sum 900%s\nmain.main;main.log;fmt.Sprintf 100%s\n' $run $run >old$run
		printf 'main.main;main.sum 900%s\nmain.main;main.log;fmt.Sprintf 500%s\n' $run $run >new$run
	done
	exits 3 serac --own --check --before old? --after new?
	same "$(awk '$5 == "up" { print $6 }' out | xargs)" '[total] main.log'
}

test_a_stack_that_was_emptied_can_be_dropped() {
	printf 'main;work 3\nidle 5\n' >stacks
	same "$(serac --hide=idle --ignore='[no stack]' --folded stacks)" 'main;work 3'
	same "$(serac --own=work --ignore='[other code]' --folded stacks)" 'work 3'
}

run_tests
