#!/bin/sh
# What recording costs, at the default frequency. doc/recording.md has the figures.
# usage: record.sh BUILD-FOLDER [slowdown|polling|accuracy|start|soak]...
# The soak lasts MINUTES, or 10. It and `start` need tmux.
set -eu
serac=$(realpath "$1")/serac
shift
source=$(realpath "$(dirname "$0")/../tools/subject.c")
rounds=${ROUNDS:-9}
export LC_ALL=C.UTF-8 XDG_CONFIG_HOME=/nonexistent
scratch=$(mktemp -d)
cd "$scratch"
export XDG_STATE_HOME="$scratch/state"

term() {
	tmux -u -S "$scratch/socket" -f /dev/null "$@"
}

clean_up() {
	[ ! -S socket ] || term kill-server 2>/dev/null || :
	[ -z "${target-}" ] || kill "$target"
	rm -rf "$scratch"
}
trap clean_up EXIT

cc -O2 -g -fomit-frame-pointer -pthread "$source" -ldl -o subject
cc -O2 -g -fno-optimize-sibling-calls -pthread "$(dirname "$source")/waiter.c" -o waiter
if ! "$serac" --top --record ./subject shares 10 >/dev/null 2>refusal; then
	echo "Recording is skipped: $(cat refusal)"
	exit
fi

median() {
	sort -n | awk '{ at[NR] = $1 } END { print at[int((NR + 1) / 2)] }'
}

# The subject times a fixed amount of work, alone and recorded in turn, since speed drifts.
slowdown() {
	printf '\n%-20s %14s %14s\n' 'Slower by' 'wall time' 'processor time'
	for method in dwarf fp; do
		for _ in $(seq "$rounds"); do
			./subject work 120000 | tr '\n' ' '
			{ "$serac" -q --top --unwind=$method --record ./subject work 120000 >/dev/null; } 2>&1
		done >timings
		printf '%-20s %13.1f%% %13.1f%%\n' --unwind=$method \
			"$(awk '{ print 100 * ($3 / $1 - 1) }' timings | median)" \
			"$(awk '{ print 100 * ($4 / $2 - 1) }' timings | median)"
	done
}

# Starts a busy subject, unless one runs, and a viewer on it, and waits for the picture.
start_viewer() {
	if [ -z "${target-}" ]; then
		nice ./subject work 2000000000 &
		target=$!
	fi
	term new-session -d -x 200 -y 50 "exec '$serac' -p $target"
	until term capture-pane -p | grep -q go_left; do sleep 0.01; done
	viewer=$(term display-message -p '#{pane_pid}')
}

start() {
	term new-session -d -s keeps-the-server
	for _ in $(seq "$rounds"); do
		began=$(date +%s%N)
		start_viewer
		echo $((($(date +%s%N) - began) / 1000000))
		kill "$viewer"
	done >timings
	printf '\nFirst picture after %s ms\n' "$(median <timings)"
}

ticks_of() {
	awk '{ print $14 + $15 }' "/proc/$1/stat"
}

# seconds_for COMMAND...: of two threads that wake each other, both on the first processor.
seconds_for() {
	"$@" taskset -c 0 ./waiter ping-pong 100000 2>&1 | awk '$1 == "main" { printf "%s ", $2 }'
}

# share_of_a_core OPTION...: that serac takes, in percent, once it has attached to the target.
share_of_a_core() {
	"$serac" -q --top "$@" -p "$target" >/dev/null 2>&1 &
	sleep 2
	ticks=$(ticks_of $!)
	sleep 10
	echo "$ticks $(ticks_of $!) $(getconf CLK_TCK)" | awk '{ printf "%.1f%%", 10 * ($2 - $1) / $3 }'
	kill $!
	wait $! || :
}

polling() {
	for _ in $(seq $((3 * rounds))); do
		seconds_for env
		seconds_for "$serac" -q -o /dev/null --top --no-waiting --record
		seconds_for "$serac" -q -o /dev/null --top --record
		echo
	done >timings
	printf '\nAt %.0f switches a second, sampling costs %.1f%%, and polling %.1f%% more\n' \
		"$(awk '{ print 200000 / $1 }' timings | median)" \
		"$(awk '{ print 100 * ($2 / $1 - 1) }' timings | median)" \
		"$(awk '{ print 100 * ($3 / $2 - 1) }' timings | median)"
	for threads in 1 1000; do
		./waiter idle $threads &
		target=$!
		sleep 1
		echo "For $threads idle threads serac takes $(share_of_a_core) of a core, and without polling $(share_of_a_core --no-waiting)"
		kill "$target"
		target=
	done
}

# The waiter times its own functions, whose totals in `wall` should be the same.
accuracy() {
	for idle in 0 1000; do
		for _ in $(seq "$rounds"); do
			"$serac" -q --top --metric=wall --ignore='^idle$' --record ./waiter mix 15 $idle >table 2>truth
			awk 'NR == FNR { truth[$1] = $2; next } $5 in truth { print $5, 100 * ($3 / 1e9 / truth[$5] - 1) }' truth table
		done >errors
		printf '\n%-20s %8s %8s %8s\n' "$idle idle threads" least median most
		for name in long_sleep short_naps compute; do
			awk -v name=$name '$1 == name { print $2 }' errors | sort -n >own
			printf '%-20s %+7.1f%% %+7.1f%% %+7.1f%%\n' $name "$(head -n 1 own)" "$(median <own)" "$(tail -n 1 own)"
		done
	done
}

soak() {
	start_viewer
	printf '\n%6s %12s %14s %12s  %s\n' minute 'subject CPU' "serac's CPU" 'resident MB' header
	for minute in $(seq "${MINUTES:-10}"); do
		before="$(ticks_of "$target") $(ticks_of "$viewer")"
		sleep 60
		echo "$before $(ticks_of "$target") $(ticks_of "$viewer") $(grep VmRSS "/proc/$viewer/status")" |
			awk -v minute="$minute" -v ticks="$(($(getconf CLK_TCK) * 60))" \
				'{ printf "%6d %11.0f%% %13.1f%% %12.1f ", minute, 100 * ($3 - $1) / ticks, 100 * ($4 - $2) / ticks, $6 * 1.024 / 1000 }'
		term capture-pane -p | sed 's/   .*//; q'
	done
}

[ $# -gt 0 ] || set -- slowdown polling accuracy start soak
for part; do
	case $part in
	slowdown | polling | accuracy | start | soak) $part ;;
	*) echo "unknown part: $part" >&2 && exit 2 ;;
	esac
done
