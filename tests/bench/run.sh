#!/bin/sh
# The benchmark that doc/performance.md describes.
# usage: run.sh BUILD-FOLDER [PART]...
set -eu
build=$(realpath "$1")
shift
here=$(realpath "$(dirname "$0")")
example=$here/../../data/example.folded
meter=$build/tests/bench/meter mkprofile=$build/tests/bench/mkprofile serac=$build/serac
rounds=${ROUNDS:-9}
export LC_ALL=C XDG_CONFIG_HOME=/nonexistent
mkdir -p "$build/workloads"
cd "$build/workloads"

merge() {
	sort -S 1G | uniq -c | awk '{ print $2, $1 }'
}

make_workloads() {
	echo "Writing 1.4 GB of workloads to $PWD" >&2
	"$mkprofile" walk 200000 1 >timeline.folded
	merge <timeline.folded >sorted.folded
	shuf --random-source=timeline.folded sorted.folded >shuffled.folded
	"$mkprofile" walk 200000 2 | merge >after.folded
	"$mkprofile" walk 20000 1 | merge >small.folded
	"$mkprofile" perf 100000 1 >perf.txt
	"$mkprofile" wide 200000 >wide.folded
	"$mkprofile" deep 100000 >deep.folded
	sync
	touch complete
}

# median COLUMN FILE
median() {
	awk -v column="$1" '{ print $column }' "$2" | sort -n | awk '{ at[NR] = $1 } END { print at[int((NR + 1) / 2)] }'
}

# row LABEL 'FILES' COMMAND...
# Each round is md5sum and then the command twice. The first run finds memory and cores that have
# been idle, which on a virtual machine can make it slower than the second.
row() {
	label=$1 files=$2
	shift 2
	: >md5.times
	: >first.times
	: >again.times
	# shellcheck disable=SC2086 # a list of files
	for _ in $(seq "$rounds"); do
		"$meter" run md5sum $files >>md5.times
		"$meter" run "$@" $files >>first.times
		"$meter" run "$@" $files >>again.times
	done
	echo "$(median 1 md5.times) $(median 1 first.times) $(median 1 again.times) $(median 2 again.times)" |
		awk -v label="$label" '{ printf "%-34s %7.3f %7.3f %7.2f %7.3f %7.2f %8.0f\n", label, $1, $2, $2 / $1, $3, $3 / $1, $4 * 1.024 / 1000 }'
}

# peer_row 'PEER' 'FILES' COMMAND...
# The two take turns, since a shared machine's speed drifts. The Perl scripts are slow, and run once.
peer_row() {
	peer=$1 files=$2 count=$rounds
	shift 2
	case $peer in *.pl) count=1 ;; esac
	: >peer.times
	: >ours.times
	# shellcheck disable=SC2086 # lists of words
	for _ in $(seq "$count"); do
		"$meter" run $peer $files >>peer.times
		"$meter" run "$@" $files >>ours.times
	done
	echo "$(median 1 peer.times) $(median 2 peer.times) $(median 1 ours.times)" | awk -v label="  $peer" \
		'{ printf "%-42s %7.3f %23s %8.0f   %.1f times as long\n", label, $1, "", $2 * 1.024 / 1000, $1 / $3 }'
}

# workload NAME 'FILES' 'SERAC-OPTIONS' 'PEER'...
# shellcheck disable=SC2086 # lists of words
workload() {
	name=$1 inputs=$2 options=$3
	shift 3
	row "$name" "$inputs" "$serac" --print --height=50 $options
	for peer; do
		! command -v "${peer%% *}" >/dev/null || peer_row "$peer" "$inputs" "$serac" --print --height=50 $options
	done
}

loading() {
	printf '\n%-34s %7s %7s %7s %7s %7s %8s\n' 'Seconds to the first screen' md5sum first ratio again ratio 'peak MB'
	workload sorted sorted.folded '' inferno-flamegraph flamegraph.pl
	workload shuffled shuffled.folded '' inferno-flamegraph
	workload chart timeline.folded --flamechart 'inferno-flamegraph --flamechart'
	workload comparison 'sorted.folded after.folded' '' inferno-diff-folded difffolded.pl
	workload 'perf script' perf.txt '' inferno-collapse-perf stackcollapse-perf.pl
	workload wide wide.folded '' inferno-flamegraph
	workload deep deep.folded ''
	row 'sorted, --top' sorted.folded "$serac" --top
	row 'sorted, --tree' sorted.folded "$serac" --tree
}

# piped FILE...: they take turns, like peers.
piped() {
	for file; do : >"$file.times"; done
	for _ in $(seq "$rounds"); do
		# shellcheck disable=SC2002 # the pipe is what is measured
		for file; do cat "$file" | "$meter" run "$serac" --print --height=50 >>"$file.times"; done
	done
	for file; do
		echo "$(wc -c <"$file") $(median 1 "$file.times") $(median 2 "$file.times")" | awk -v label="$file" \
			'{ printf "%-18s %8.0f %8.3f %8.0f %9.2f %9.0f\n", label, $1 / 1e6, $2, $3 * 1.024 / 1000, $2 / $1 * 1e9, $3 * 1024 / $1 * 1000 }'
	done
}

scaling() {
	if [ ! -e huge.folded ]; then
		echo "Writing 2.4 GB more" >&2
		"$mkprofile" walk 2000000 1 | TMPDIR=$PWD merge >huge.part && mv huge.part huge.folded && sync
	fi
	printf '\n%-18s %8s %8s %8s %9s %9s\n' 'Through a pipe' MB seconds 'peak MB' 's per GB' 'MB per GB'
	piped small.folded sorted.folded huge.folded
}

# keys FILE RUNS STEP...: the median and the worst of the steps that share a label.
keys() {
	file=$1 runs=$2
	shift 2
	printf '\n%-24s %9s %9s %9s\n' "${file##*/}" 'median ms' 'worst ms' bytes
	for _ in $(seq "$runs"); do "$meter" keys "$@" -- "$serac" "$file"; done >steps.times
	for label in $(awk '$1 != "-" && !seen[$1]++ { print $1 }' steps.times | xargs); do
		grep "^$label " steps.times >ours.times
		printf '%-24s %9.1f %9.1f %9d\n' "$label" "$(median 2 ours.times)" \
			"$(sort -nk2 ours.times | awk 'END { print $2 }')" "$(median 3 ours.times)"
	done
}

interaction() {
	enter=$(printf '\r') escape=$(printf '\033')
	for file in sorted.folded wide.folded; do
		pattern='c a c h e'
		[ $file = sorted.folded ] || pattern='0 x 1 a 2'
		# shellcheck disable=SC2046,SC2086 # one step for each letter
		keys $file 3 "zoom-without-a-pause=jj$enter" -=tg \
			move=j move=j move=j move=l move=l move=h move=h move=k \
			"zoom=$enter" zoom=u "zoom=$enter" zoom=t burst-of-keys=gjjlhjkj \
			resize=resize resize=resize resize=resize \
			burst-of-resizes=drag idle=idle -=/ $(printf 'search-key=%s ' $pattern) "-=$escape" \
			reverse=i -=i filter=- -=U 'filter=&' -=U own=o -=o callers=4 -=1 functions=3
	done
	keys "$example" "$rounds" move=j move=j
}

# A million samples of 64 threads. They are kept as pprof, since the text would take 2.7 GB.
timeline() {
	if [ ! -e threads.pb.gz ]; then
		"$mkprofile" threads 1000000 1 | "$serac" -o threads.pb.gz
	fi
	keys threads.pb.gz 3 open-lanes=T choose-lane=j choose-lane=j choose-lane=k \
		cursor=l cursor=l cursor=h range-step=v range-step=l range-step=l range-step=l -=v \
		'range-step=>' 'range-step=<' -=U 'keep-lane=&' -=U drop-lane=x -=U -=T move=j move=j move=k \
		chart=2 chart-move=j chart-move=l chart-zoom=+ chart-zoom=+ 'chart-pan=>'
	keys threads.pb.gz 3 -=T -=l -=l first-step=v -=l -=l -=l -=v compare=D 'compared-step=>' -=D
}

[ $# -gt 0 ] || set -- loading scaling interaction timeline perf_data formats jfr record python
for part; do
	case $part in
	loading | scaling | interaction)
		[ -e complete ] || make_workloads
		$part
		;;
	timeline) timeline ;;
	perf_data | formats | jfr | record | python | verdicts) "$here/$part.sh" "$build" ;;
	*) echo "unknown part: $part" >&2 && exit 2 ;;
	esac
done
