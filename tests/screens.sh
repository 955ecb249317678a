#!/bin/sh
# Keys in, screen out. Each file in screens/ starts with a line that gives the size, the number of
# colours, the arguments and the keys, with ` | ` between; the rest is what tools/replay prints.
# shellcheck source=tests/common.sh
. "$TOP/tests/common.sh"

# shellcheck disable=SC2317 # called by run_test
check_screen() {
	case=$(head -n 1 "$1")
	IFS='|' read -r size colours arguments keys <<-END
		$case
	END
	case $arguments in *.pb.gz*) needs_pprof ;; esac
	echo "$case" >actual
	(cd "$TOP" && "$BUILD/tests/tools/replay" "${size%x*}" "${size#*x}" "$colours" "$arguments" "$keys") >>actual
	[ -z "${UPDATE-}" ] || cp actual "$1"
	diff -u "$1" actual
}

for file in "$TOP"/tests/screens/*.txt; do
	run_test "$(basename "$file" .txt)" check_screen "$file"
done
echo "1..$number"
