#!/bin/sh
# The benchmark of perf.data that doc/performance.md describes. Needs perf, and the right to use it.
# usage: perf_data.sh BUILD-FOLDER
set -eu
build=$(realpath "$1")
meter=$build/tests/bench/meter serac=$build/serac
rounds=${ROUNDS:-9}
export LC_ALL=C XDG_CONFIG_HOME=/nonexistent DEBUGINFOD_URLS=''
workloads=${WORKLOADS:-$build/workloads}/recordings
mkdir -p "$workloads"
cd "$workloads"

# A program of 3,000 functions in 20 layers. Each has an inlined loop, and calls one of three
# functions of the next layer, so that few stacks recur.
write_program() {
	awk 'BEGIN {
		srand(1); levels = 20; width = 150
		print "#include <stdlib.h>\ntypedef unsigned long word;"
		for (l = levels - 1; l >= 0; l--) for (w = 0; w < width; w++) {
			printf "static inline word stir_%d_%d(word x) {\n", l, w
			printf " for (int i = 0; i < %d; i++)\n  x = x * 6364136223846793005 + %d;\n return x;\n}\n", 5 + int(rand() * 40), 2 * w + 1
			printf "__attribute__((noinline)) word service_layer%d_handle_%d(word x) {\n x = stir_%d_%d(x);\n", l, w, l, w
			for (c = 0; l < levels - 1 && c < 3; c++)
				printf " if ((x >> %d & 7) < %d)\n  return service_layer%d_handle_%d(x) + %d;\n", 40 + 4 * c, c ? 6 : 7, l + 1, int(rand() * width), c + 1
			print " return x;\n}"
		}
		print "int main(int argc, char **argv) {\n word x = 1;\n for (long n = atol(argv[1]); n > 0; n--) {"
		for (w = 0; w < 30; w++) printf "  x = service_layer0_handle_%d(x);\n", w
		print " }\n return x == 42;\n}"
	}'
}

record() {
	echo "Recording about 350 MB into $PWD" >&2
	write_program >service.c
	cc -O1 -g -fno-omit-frame-pointer -o service-fp service.c
	cc -O1 -g -fomit-frame-pointer -o service-dwarf service.c
	perf record -q -e cpu-clock -F 20000 -g -o fp.data ./service-fp 1000000
	perf record -q -e cpu-clock -F 1999 --call-graph dwarf -o dwarf.data ./service-dwarf 600000
	sync
	touch recorded
}

# median COLUMN FILE
median() {
	awk -v column="$1" '{ print $column }' "$2" | sort -n | awk '{ at[NR] = $1 } END { print at[int((NR + 1) / 2)] }'
}

# The programs take turns, since a shared machine's speed drifts. `perf script` is slow, and runs in
# every third round.
measure() {
	rm -f ./*.times
	for round in $(seq "$rounds"); do
		"$meter" run md5sum "$1" >>md5sum.times
		"$meter" run "$serac" --top "$1" >>'serac --top.times'
		"$meter" run "$serac" --top --frames=line "$1" >>'serac --top --frames=line.times'
		"$meter" run perf report --stdio --no-children -g none -i "$1" >>'perf report.times'
		[ $((round % 3)) != 1 ] || "$meter" run perf script -i "$1" >>'perf script.times'
	done
	printf '\n%-34s %7s %7s %8s\n' "$1, $(($(wc -c <"$1") / 1000000)) MB" seconds ratio 'peak MB'
	for program in md5sum 'serac --top' 'serac --top --frames=line' 'perf report' 'perf script'; do
		echo "$(median 1 "$program.times") $(median 1 md5sum.times) $(median 2 "$program.times")" |
			awk -v label="$program" '{ printf "%-34s %7.3f %7.2f %8.0f\n", label, $1, $1 / $2, $3 * 1.024 / 1000 }'
	done
}

# The program is stripped where --symfs finds it, and is hidden from the other places.
measure_stripped() {
	mkdir -p stripped
	strip service-fp -o stripped/service-fp
	mv service-fp service-fp.hidden
	rm -f ./*.times
	for _ in $(seq "$rounds"); do
		"$meter" run md5sum fp.data >>md5sum.times
		HOME=/nonexistent "$meter" run "$serac" --top --symfs=stripped fp.data >>stripped.times
	done
	mv service-fp.hidden service-fp
	echo "$(median 1 stripped.times) $(median 1 md5sum.times) $(median 2 stripped.times)" |
		awk '{ printf "%-34s %7.3f %7.2f %8.0f\n", "serac --top, stripped", $1, $1 / $2, $3 * 1.024 / 1000 }'
}

# The key `a` on malloc's own work, with libc's debug file if that is installed.
measure_instructions() {
	printf '#include <stdlib.h>\nvoid *volatile kept[4096];\nint main(void) {\n%s\n}\n' \
		'for (long i = 0; i < 20000000; i++) { free(kept[i * 7 % 4096]); kept[i * 7 % 4096] = malloc(i % 3001); }' >heap.c
	cc -O1 -o heap heap.c
	perf record -q -e cpu-clock:u -g -o heap.data ./heap
	hottest=$("$serac" -q --top=1 heap.data | awk '!/^#/ { print $5 }')
	rm -f ./*.times
	for _ in $(seq "$rounds"); do
		"$meter" keys -=3 instructions=a -- "$serac" heap.data | grep '^instructions ' >>key.times
		"$meter" run perf annotate --stdio -s "$hottest" -i heap.data >>annotate.times
	done
	printf '\nInstructions of %s: the key a, %.0f ms; perf annotate, %.0f ms\n' "$hottest" \
		"$(median 2 key.times)" "$(median 1 annotate.times | awk '{ print 1000 * $1 }')"
}

if ! perf record -qN -e cpu-clock -o probe.data true >/dev/null 2>&1; then
	echo 'perf is missing or may not record here, so perf.data is not measured.' >&2
	exit 0
fi
rm probe.data
[ -e recorded ] || record
measure fp.data
measure_stripped
measure dwarf.data
measure_instructions
