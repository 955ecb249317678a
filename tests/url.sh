#!/bin/sh
# Inputs that are URLs, from a server on loopback.
# shellcheck source=tests/common.sh disable=SC2317 # run_tests finds the functions
. "$TOP/tests/common.sh"
# shellcheck source=tests/tmux.sh
. "$TOP/tests/tmux.sh"
export no_proxy='*' CURL_HOME="$scratch"

# Serves the folder, with the file `app`, at $host.
serve() {
	skip_unless command -v curl
	skip_unless command -v python3
	app
	python3 "$TOP/tests/tools/serve.py" 2>requests &
	server=$!
	echo $server >>"$scratch/servers"
	eventually test -e port
	host=127.0.0.1:$(cat port)
}

# fails URL WORDS: with one line, and no report.
fails() {
	exits 1 serac --top "$1"
	same "$(wc -l <err) $(wc -c <out)" '1 0'
	has err "$2"
}

test_a_url_reads_like_its_file() {
	serve
	same "$(serac --folded "http://$host/app")" "$(serac --folded app)"
	same "$(serac --folded "http://$host/moved")" "$(serac --folded app)"
	same "$(serac --folded "http://$host/app" app)" "$(serac --folded app app)"
	same "$(serac --folded --before "http://$host/app" --after app)" "$(serac --folded app app)"
}

test_a_perf_data_can_be_fetched() {
	skip_unless built_with ELFUTILS
	serve
	xz -dc "$TOP/tests/recordings/fp.data.xz" >fp.data
	same "$(serac -q --folded "http://$host/fp.data")" "$(serac -q --folded fp.data)"
}

test_each_failure_is_one_line() {
	serve
	fails "http://$host/absent" 404
	fails "http://$host/cut" "serac: http://$host/cut: curl"
	fails "http://$host/escape" 'file'
	kill $server
	wait $server || :
	fails "http://$host/app" 'onnect'
}

test_a_missing_curl_is_named() {
	exits 1 env PATH=/nonexistent "$BUILD/serac" --top http://127.0.0.1:1/
	same "$(wc -l <err)" 1
	has err 'curl is not installed'
}

# shellcheck disable=SC2016 # for no shell
test_no_shell_and_no_pattern_sees_a_url() {
	serve
	exits 0 serac --top "http://$host/app"'?a=$(touch${IFS}ran);b=[1-3]{x,y}'
	same "$(grep -c GET requests) $(ls ran 2>/dev/null)" '1 '
}

test_a_password_is_sent_but_never_shown_or_saved() {
	needs_pprof
	serve
	cp app private
	url="http://ann:hunter2@$host/private?seconds=5&token=hunter3"
	for report in --print --top --tree --svg '--top --markdown' '--top --verbose'; do
		# shellcheck disable=SC2086 # a list of words
		serac $report "$url" "$url"
	done >all 2>&1
	serac --pprof "$url" "$url" | gzip -dc >>all
	fails "http://ann:hunter4@$host/private" 401
	cat err >>all
	fails "http://ann:hun/ter5@$host/private" "http://$host/private"
	cat err >>all
	has all "http://$host/private?seconds=5&token=*"
	lacks all ann:
	lacks all ter5
	lacks all hunter
}

test_escape_cancels_a_slow_answer() {
	serve
	start_known "http://$host/silent"
	shows "fetching from $host"
	curl=$(pgrep -P "$(cat pid)")
	keys Escape
	is_restored 1
	same "$(ps -o pid= -p "$curl")" ''
}

test_r_fetches_again() {
	serve
	start "serac http://$host/app"
	shows paint
	echo 'main;fresh 1' >app
	keys r
	shows fresh
	mv app gone
	keys r
	shows 404
	shows fresh
	quits
}

run_tests
[ ! -e "$scratch/servers" ] || xargs kill <"$scratch/servers" 2>/dev/null || :
