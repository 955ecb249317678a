# shellcheck shell=sh
# What the shell tests share. Each defines functions named test_*, then calls run_tests, which runs
# them in a scratch folder, stops each at its first failing command, and reports in TAP.
: "${TOP:?}" "${BUILD:?}"
export LC_ALL=C.UTF-8 XDG_CONFIG_HOME=/nonexistent PATH="$BUILD:$PATH"
export SAMPLES="$TOP/tests/samples" DATA="$TOP/data"
unset NO_COLOR COLORTERM TMUX STY VISUAL EDITOR
scratch=$(mktemp -d)
export XDG_STATE_HOME="$scratch/state"
running=$BUILD/tests/$(basename "$0" .sh).running
trap 'rm -rf "$scratch" "$running"' EXIT
SKIPPED=77

# same ACTUAL EXPECTED
same() {
	asserted=1
	[ "$1" = "$2" ] || ! printf 'got:\n%s\nexpected:\n%s\n' "$1" "$2"
}

# has FILE TEXT, lacks FILE TEXT
has() {
	asserted=1
	grep -qaF -e "$2" "$1" || ! printf "no '%s' in:\n%s\n" "$2" "$(cat "$1")"
}

lacks() {
	asserted=1
	! grep -aF -e "$2" "$1"
}

# exits STATUS COMMAND...: leaves what it wrote in the files `out` and `err`.
exits() {
	expected=$1 actual=0 asserted=1
	shift
	"$@" >out 2>err || actual=$?
	[ "$actual" = "$expected" ] || ! printf 'status %s, not %s:\n%s\n' "$actual" "$expected" "$(cat err)"
}

# The rows of --top, with single blanks.
rows() {
	serac --top "$@" | grep -v '^#' | sed 's/^ *//; s/  */ /g'
}

self_sum() {
	rows "$@" | awk '{ sum += $1 } END { printf "%.15g\n", sum }'
}

# self_of NAME ARGUMENT...
self_of() {
	wanted=$1
	shift
	rows "$@" | awk -v name="$wanted" '$5 == name { sum += $1 } END { printf "%.15g\n", sum }'
}

flagged() {
	rows "$@" | awk '$5 != "noise" { print $5, $6 }' | xargs
}

# A name that configure does not know fails the test, or a slip of the pen would skip it for ever.
built_with() {
	grep -qw "HAVE_$1" "$BUILD/config.h" || { echo "configure has no $1" >>"$scratch/log" && exit 1; }
	grep -q "define HAVE_$1 1" "$BUILD/config.h"
}

# skip_unless CONDITION...: the condition is given as the reason, by which `dev` knows the skips
# that it should expect. It must not run serac, since a fault of serac's would then be a skip.
skip_unless() {
	! "$@" >/dev/null 2>&1 || return 0
	[ -z "${asserted-}" ] || { echo "half a test cannot be skipped: $*" && exit 1; }
	echo "$*" >"$scratch/reason"
	exit $SKIPPED
}

# machine_lets COMMAND...: marks a condition that depends on the kernel or on who runs the tests,
# and so cannot be met by installing anything.
machine_lets() {
	"$@"
}

machine_lets_us_sample() {
	"$BUILD/tests/tools/can_sample"
}

# Without these, a recording can be neither saved nor kept, and quitting one asks what to do.
needs_pprof() {
	skip_unless built_with PROTOBUF_C
	skip_unless built_with ZLIB
}

needs_perf() {
	skip_unless machine_lets_us_sample
	skip_unless command -v perf
}

not_sanitized() {
	case ${BUILD_CFLAGS-} in *-fsanitize*) return 1 ;; esac
}

# threads_of PID: less the one with which AddressSanitizer watches its limit on memory.
threads_of() {
	case "${BUILD_CFLAGS-} ${ASAN_OPTIONS-}" in
	*=address*hard_rss_limit_mb*) watchers=1 ;;
	*) watchers=0 ;;
	esac
	ps -o nlwp= -p "$1" | awk -v watchers=$watchers '{ print $1 - watchers }'
}

# The note reaches the disk before the test starts, so that it outlasts a crash of the machine.
note_start() {
	echo "$(date -u '+%F %T') $1" >"$running"
	sync "$running"
}

# Runs a test function, or a command, with the first argument as its name.
run_test() {
	number=$((${number:-0} + 1)) name=$1
	shift
	mkdir "$scratch/$number"
	note_start "$name"
	(
		set -e
		cd "$scratch/$number"
		XDG_STATE_HOME=$PWD/state
		"$@"
	) </dev/null >"$scratch/log" 2>&1
	case $? in
	0) echo "ok $number - $name" ;;
	"$SKIPPED") echo "ok $number - $name # SKIP $(cat "$scratch/reason")" ;;
	*) echo "not ok $number - $name" && sed 's/^/# /' "$scratch/log" ;;
	esac
}

run_tests() {
	for function in $(sed -n 's/^\(test_[a-z0-9_]*\)() {$/\1/p' "$0" | xargs); do
		run_test "${function#test_}" "$function"
	done
	echo "1..$number"
}
