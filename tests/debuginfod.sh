#!/bin/sh
# --debuginfod, with scripts in place of debuginfod-find, and with the real one on a folder.
# shellcheck source=tests/common.sh disable=SC2317,SC2154 # run_tests finds the functions
. "$TOP/tests/common.sh"
# shellcheck source=tests/stored.sh
. "$TOP/tests/stored.sh"
# shellcheck source=tests/tmux.sh
. "$TOP/tests/tmux.sh"

# serve FILE NAME: lays a file out as a server has it.
serve() {
	mkdir -p "server/buildid/$id"
	cp "$1" "server/buildid/$id/$2"
	export DEBUGINFOD_URLS="file://$PWD/server"
}

fake_client() {
	tool debuginfod-find <<-'END'
		echo "$*" >>asked
		entry=$XDG_CACHE_HOME/debuginfod_client/$2
		[ -f "server/buildid/$2/$1" ] || { echo 'Server query failed: No such file or directory' >&2 && exit 1; }
		mkdir -p "$entry" && cp "server/buildid/$2/$1" "$entry" && echo "$entry/$1"
	END
}

test_nothing_is_fetched_unless_asked_and_then_the_cache_has_it() {
	unpack
	serve debug/bare.debug debuginfo
	fake_client
	exits 0 serac --folded --symfs=stripped dwarf.data
	has out "$inner"
	[ ! -e asked ]
	for option in --debuginfod --debuginfod --jobs=1; do
		exits 0 serac --folded --symfs=stripped $option dwarf.data
		same "$(cat out err)" "$(serac --folded --symfs=whole dwarf.data)"
	done
	same "$(cat asked)" "debuginfo $id"
}

test_the_real_client_fetches_a_binary_and_its_stacks_are_unwound_again() {
	skip_unless command -v debuginfod-find
	unpack
	serve debug/bare.debug debuginfo
	serve stripped/bare executable
	exits 0 serac --folded --debuginfod dwarf.data
	same "$(cat out err)" "$(serac --folded --symfs=whole dwarf.data)"
}

test_a_saved_profile_from_a_pipe_is_named() {
	needs_pprof
	unpack
	serve debug/bare.debug debuginfo
	fake_client
	serac -q --pprof --symfs=stripped dwarf.data | serac --folded --debuginfod >out 2>&1
	same "$(cat out)" "$(serac --folded --symfs=whole dwarf.data)"
}

test_a_file_of_another_build_names_nothing() {
	unpack
	xz -dc "$TOP/tests/recordings/arm64-bare.xz" >other
	serve other debuginfo
	fake_client
	exits 0 serac --folded --symfs=stripped --debuginfod fp.data
	has out "$inner"
	has err "got a debug file from debuginfod that is damaged or another build's"
}

test_the_hottest_module_is_fetched_first() {
	skip_unless built_with PERF_EVENT
	skip_unless machine_lets_us_sample
	unpack
	fake_client
	cc -O1 -s -Wl,--build-id -o app "$TOP/tests/programs/inlines.c"
	DEBUGINFOD_URLS=file:///nowhere serac -q --top --debuginfod --record sh -c './app; :' >out
	same "$(head -n 1 asked)" "debuginfo $(readelf -n app | awk '/Build ID/ { print $3 }')"
}

# fails_with TEXT
fails_with() {
	exits 0 "$BUILD/serac" --folded --symfs=stripped --debuginfod fp.data
	has out "$inner"
	same "$(cat err)" "serac: $1"
}

test_each_failure_is_one_line() {
	unpack
	fake_client
	fails_with 'debug symbols not fetched: DEBUGINFOD_URLS names no server'
	export DEBUGINFOD_URLS=file:///nowhere
	fails_with 'no debug symbols for bare: the debuginfod server has none'
	echo 'echo "Server query failed: Connection refused" >&2; exit 1' >script
	tool debuginfod-find <script
	fails_with 'no debug symbols for bare: debuginfod-find: Server query failed: Connection refused'
	stalling debuginfod-find
	export DEBUGINFOD_TIMEOUT=1
	fails_with 'debug symbols not fetched: debuginfod-find stalled for 1 s; see DEBUGINFOD_TIMEOUT'
	has_ended
	exits 0 env PATH="$BUILD" serac --folded --symfs=stripped --debuginfod fp.data
	same "$(cat err)" 'serac: debug symbols not fetched: debuginfod-find is not installed'
}

test_escape_gives_up_and_the_picture_comes() {
	skip_unless command -v tmux
	unpack
	stalling debuginfod-find
	start 'serac --symfs=stripped --debuginfod fp.data'
	shows 'fetching debug symbols for bare; Esc gives up'
	eventually test -s stalled
	keys Escape
	shows 'debug symbols not fetched: cancelled'
	shows 'bare+0x'
	has_ended
	quits
}

test_a_live_recording_gains_names_for_its_earlier_samples() {
	skip_unless built_with PERF_EVENT
	skip_unless machine_lets_us_sample
	skip_unless command -v tmux
	needs_pprof
	unpack
	cc -O1 -g -Wl,--build-id -o whole/app "$TOP/tests/programs/inlines.c"
	strip whole/app -o app
	id=$(readelf -n app | awk '/Build ID/ { print $3 }')
	serve whole/app later
	tool debuginfod-find <<-'END'
		[ -d "server/buildid/$2" ] || exit 1
		until [ -e go ]; do sleep 0.02; done
		echo "$PWD/server/buildid/$2/later"
	END
	start "serac --debuginfod --no-waiting --record sh -c './app; : >ran; exec sleep 600'"
	shows 'app+0x'
	shows 'fetching debug symbols for app'
	eventually test -e ran
	touch go
	shows innermost
	hides 'app+0x'
	quits
}

run_tests
