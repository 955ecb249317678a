#!/bin/sh
# What recording Python costs, and how true its stacks are. doc/python.md has the figures.
# py-spy is measured too if it is on the PATH. PYTHON chooses the interpreter.
# usage: python.sh BUILD-FOLDER [cost|truth|soak]...
set -eu
serac=$(realpath "$1")/serac
shift
programs=$(realpath "$(dirname "$0")/../programs")
python=${PYTHON:-/usr/bin/python3} rounds=${ROUNDS:-9}
export LC_ALL=C.UTF-8 XDG_CONFIG_HOME=/nonexistent PYTHONDONTWRITEBYTECODE=1
scratch=$(mktemp -d)
export XDG_STATE_HOME="$scratch/state"
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# It works for some seconds under 40 frames, in pieces that each take about ten samples. A shared
# machine only ever slows those down, so it prints the rate of one that is among the fastest.
cat >rate.py <<-END
	import sys, time
	sys.path.append("$programs")
	import shapes
	def work():
	    time.sleep(0.7)
	    began, rates = time.monotonic(), []
	    while (start := time.monotonic()) < began + 3:
	        for _ in range(3000):
	            shapes.a_left(), shapes.a_right(), shapes.a_zip()
	        rates.append(1 / (time.monotonic() - start))
	    print(sorted(rates)[-len(rates) // 10])
	for level in range(40):
	    exec(f"def level{level}(): {f'level{level + 1}' if level < 39 else 'work'}()")
	level0()
END

median() {
	sort -n | awk '{ at[NR] = $1 } END { print at[int((NR + 1) / 2)] }'
}

# watched PROFILER: prints the target's rate, and the seconds of processor time that the profiler used.
watched() {
	"$python" rate.py >rate &
	sleep 0.2
	(
		case $1 in
		serac) "$serac" -q --folded -p $! ;;
		py-spy) py-spy record -r 399 -f raw -o out -p $! || : ;;
		py-spy-nonblocking) py-spy record --nonblocking -r 399 -f raw -o out -p $! || : ;;
		esac >/dev/null 2>&1
		times >used
	)
	wait
	echo "$(cat rate) $(tail -n 1 used | tr 'ms' '  ' | awk '{ print 60 * ($1 + $3) + $2 + $4 }')"
}

cost() {
	profilers=serac
	! command -v py-spy >/dev/null || profilers='serac py-spy py-spy-nonblocking'
	for _ in $(seq "$rounds"); do
		for profiler in $profilers; do
			echo "$(watched nothing) $(watched "$profiler")" >>"$profiler.times"
		done
	done
	printf '\n%-20s %10s %22s\n' 'At 399 Hz' 'slower by' 'its share of a core'
	for profiler in $profilers; do
		printf '%-20s %9.1f%% %21.1f%%\n' "$profiler" \
			"$(awk '{ print 100 * ($1 / $3 - 1) }' "$profiler.times" | median)" \
			"$(awk '{ print 100 * $4 / 3.5 }' "$profiler.times" | median)"
	done
}

# Prints the share of some folded stacks that each of the functions named a_* has.
shares() {
	awk '{ all += $NF } match($0, /;a_[a-z]*/) { part[substr($0, RSTART + 1, RLENGTH - 1)] += $NF }
		END { for (name in part) printf "%s %.1f%%\n", name, 100 * part[name] / all }' "$1" | sort | xargs
}

truth() {
	printf '\n%-12s %8s %18s\n' Shape Python 'impossible in 1000'
	for shape in calls generators coroutines recursion threads processes reuse; do
		"$serac" -q --folded --metric=samples --record "$python" "$programs/shapes.py" $shape 10 >$shape.folded
		awk -f "$programs/shapes.awk" $shape.folded | { read -r shown wrong && printf '%-12s %7d%% %18d\n' $shape "$shown" "$wrong"; }
	done
	echo "serac:  $(shares calls.folded)"
	command -v py-spy >/dev/null || return 0
	py-spy record -r 399 -f raw -o theirs -- "$python" "$programs/shapes.py" calls 10 >/dev/null 2>&1 || :
	echo "py-spy: $(shares theirs)"
}

# The viewer on a program that keeps making new functions, for MINUTES or 10. It needs tmux.
soak() {
	minutes=${MINUTES:-10}
	tmux -u -S socket -f /dev/null new-session -d -x 200 -y 50 \
		"exec '$serac' --record '$python' '$programs/shapes.py' reuse 100000"
	viewer=$(tmux -S socket display-message -p '#{pane_pid}')
	printf '\nMB after each minute:'
	for _ in $(seq "$minutes"); do
		sleep 60
		printf ' %s' "$(awk '/^VmRSS/ { printf "%d", $2 / 1000 }' "/proc/$viewer/status")"
	done
	echo
	tmux -S socket kill-server
	while [ -e "/proc/$viewer" ]; do sleep 0.1; done
}

[ $# -gt 0 ] || set -- cost truth
for part; do
	case $part in
	cost | truth | soak) $part ;;
	*) echo "unknown part: $part" >&2 && exit 2 ;;
	esac
done
