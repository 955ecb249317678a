#!/bin/sh
# Measures the error rates that doc/comparing.md gives.
# usage: verdicts.sh BUILD-FOLDER [sqlite|c|node|go|go-pprof|go-heap|python|cprofile]...
# Each program but SQLite, whose recordings are in tests/samples, is recorded 40 times, in turns:
# twice as it is, once with three functions slower, and once with more calls to a library.
# Recordings are kept, in BUILD-FOLDER/workloads/verdicts.
set -eu
build=$(realpath "$1")
shift
sources=$(realpath "$(dirname "$0")/verdicts")
serac=$build/serac trials=${TRIALS:-200}
export LC_ALL=C XDG_CONFIG_HOME=/nonexistent
mkdir -p "$build/workloads/verdicts"
cd "$build/workloads/verdicts"

# record PROGRAM FILE
record() {
	case $1 in
	c)
		[ -e words-c ] || cc -O1 -fno-inline -fno-omit-frame-pointer -o words-c "$sources/words.c"
		"$serac" -q --pprof -o "$2" -F 1999 --record ./words-c
		;;
	node) node --cpu-prof --cpu-prof-name="$2" "$sources/words.js" ;;
	go*)
		[ -e words-go ] || go build -o words-go "$sources/words.go"
		case $1 in
		go) "$serac" -q --pprof -o "$2" --record ./words-go /dev/null /dev/null ;;
		go-pprof) ./words-go "$2" /dev/null ;;
		go-heap) ./words-go /dev/null "$2" ;;
		esac
		;;
	python)
		# py-spy may fail after it has written its file, if the program has ended first.
		py-spy record -r 500 -f raw -F -o "$2" -- python3 "$sources/words.py" >/dev/null 2>&1 || [ -s "$2" ]
		;;
	cprofile) python3 -m cProfile -o "$2" "$sources/words.py" ;;
	esac
}

record_all() {
	mkdir -p "$1"
	if [ "$1" = sqlite ]; then
		tar -xJf "$sources/../../samples/sqlite-runs.tar.xz" -C sqlite
		return
	fi
	for number in 01 02 03 04 05 06 07 08 09 10; do
		record "$1" "$1/before-$number"
		record "$1" "$1/again-$number"
		(export SLOW=1 && record "$1" "$1/after-$number")
		(export SPREAD=1 && record "$1" "$1/spread-$number")
	done
}

# draws PROGRAM RUNS CHANGE: prints the arguments of each trial. Its runs are drawn without
# replacement, and those of AFTER from the runs with a CHANGE: `after`, `spread` or `none`.
draws() {
	printf '%s\n' "$1"/* | awk -v runs="$2" -v change="$3" -v trials="$trials" '
		function draw(from, count,    i, file, line) {
			for (i = 0; i < runs; i++) {
				do {
					seed = seed * 16807 % 2147483647
					file = from[seed % count]
				} while (file in taken)
				taken[file]
				line = line " " file
			}
			return line
		}
		index($0, "/" change "-") { changed[changed_count++] = $0 }
		/\/(before|again)-/ { same[same_count++] = $0 }
		END {
			if (change != "none" && changed_count == 0)
				exit
			for (seed = 1; trials-- > 0; split("", taken))
				print "--before" draw(same, same_count), "--after" \
					(changed_count > 0 ? draw(changed, changed_count) : draw(same, same_count))
		}'
}

# check PATTERN: prints, as means over the trials: the shares that --check fails and cannot judge,
# the functions it blames that match the pattern, and those that do not.
check() {
	while read -r arguments; do
		# shellcheck disable=SC2086 # a list of words
		"$serac" -q --check $arguments 2>/dev/null || :
	done | awk -v trials="$trials" -v planted="$1" '
		/^# check: failed/ { failed++ }
		/^# check: inconclusive/ { unsure++ }
		/^#/ || $6 == "[total]" { next }
		$6 ~ planted { found++; next }
		{ others++ }
		END { print failed / trials, unsure / trials, found / trials, others / trials }'
}

# Prints what the calls to the library add, in percent of the total.
size_of_spread() {
	[ ! -e "$1/spread-10" ] || "$serac" -q --top --by=total --before "$1"/before-* "$1"/again-* --after "$1"/spread-* |
		awk '/^# before/ { sub(/.*: total /, ""); total = $1 } $6 ~ /log_words$/ { printf "%.0f%%", 100 * $3 / total }'
}

slowed='(checksum|count_digits|audit|patternCompare|WhereBegin|VdbeMemGrow)$'
[ $# -gt 0 ] || set -- sqlite c go go-pprof go-heap node python cprofile
printf '%-13s | %-15s | %-23s | %s\n' '' 'No change' 'Three functions slower' 'More calls to a library'
printf '%-8s %4s | %7s %7s | %7s %7s %7s | %7s %7s %7s %5s\n' \
	program runs fails unsure fails named others fails named others size
for program; do
	[ -e "$program/spread-10" ] || record_all "$program"
	for runs in 1 3 5; do
		echo "$program $runs $(draws "$program" $runs none | check "$slowed")" \
			"$(draws "$program" $runs after | check "$slowed")" \
			"$(draws "$program" $runs spread | check 'log_words$') $(size_of_spread "$program")"
	done | awk '{ printf "%-8s %4d | %6.1f%% %6.1f%% | %6.1f%% %7.2f %7.2f | %6.1f%% %6.1f%% %7.2f %5s\n",
		$1, $2, 100 * $3, 100 * $4, 100 * $7, $9, $10, 100 * $11, 100 * $13, $14, $15 }'
done
