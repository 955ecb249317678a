#!/bin/sh
# What recording costs, at the default frequency. doc/recording.md has the figures.
# usage: record.sh BUILD-FOLDER [slowdown|start|soak]...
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

[ $# -gt 0 ] || set -- slowdown start soak
for part; do
	case $part in
	slowdown | start | soak) $part ;;
	*) echo "unknown part: $part" >&2 && exit 2 ;;
	esac
done
