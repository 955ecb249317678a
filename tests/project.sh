#!/bin/sh
# The project's own rules: its layers and its names.
# shellcheck source=tests/common.sh disable=SC2317 # run_tests finds the functions
. "$TOP/tests/common.sh"

layers='base profile stream symbols interpreters formats perf record load analyze layout state widgets modes keys screen term report cli'

test_includes_point_down_the_layers() {
	allowed=
	for layer in $layers; do
		allowed="$allowed${allowed:+|}$layer"
		same "$(grep -rsh '#include ".*/' "$TOP/src/$layer" | grep -vE "\"($allowed)/")" ''
	done
	for folder in "$TOP"/src/*/; do
		same "$(basename "$folder" | grep -vxE "$allowed")" ''
	done
	same "$(grep -l '#include "term/' "$TOP"/src/report/*.[ch])" ''
	same "$(grep -rlE '#include "(stream|formats|load)/' "$TOP/src/analyze" "$TOP/src/layout")" ''
}

test_the_screen_and_the_reports_name_no_mode_but_by_its_table() {
	cd "$TOP/src"
	same "$(grep -rnE '[!=]= &mode_' state widgets screen term report)" ''
	same "$(grep -rl '#include "modes/chart/' . | grep -v '^./modes/chart/')" ''
	same "$(grep -rh '#include "modes/source/' . --exclude-dir=source | sort -u | xargs)" \
		'#include modes/source/excerpt.h #include modes/source/listing.h'
}

test_no_name_of_a_file_or_a_shared_struct_means_two_things() {
	same "$(find "$TOP/src" -name '*.[ch]' | sed 's|.*/||' | sort | uniq -d)" ''
	same "$(grep -rhoE --include='*.h' '^(struct|enum) [a-z0-9_]+ \{' "$TOP/src" | sort | uniq -d)" ''
}

test_readers_see_only_the_builder() {
	same "$(grep -rsE '#include "profile/(samples|profile|combine|tree)' "$TOP/src/formats" "$TOP/src/perf")" ''
}

# tsort fails if two files need each other's symbols, directly or through others.
test_no_files_call_each_other_in_a_circle() {
	skip_unless command -v nm
	find "$BUILD/src" -name '*.o' -exec nm -gAP {} + | awk '
		$3 == "U" { needs[$1 " " $2] }
		$3 != "U" { home[$2] = $1 }
		END { for (need in needs) { split(need, part, " "); if (part[2] in home) print part[1], home[part[2]] } }
	' >calls
	has calls view.o
	tsort calls >order
}

test_one_file_speaks_to_each_terminal_library() {
	cd "$TOP/src"
	same "$(grep -rlE '<(curses|term)\.h>' .)" ./term/terminal.c
	same "$(grep -rl '<termkey\.h>' .)" ./term/keyboard.c
}

run_tests
