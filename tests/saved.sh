#!/bin/sh
# pprof as the format in which serac keeps a profile.
# shellcheck source=tests/common.sh disable=SC2317 # run_tests finds the functions
. "$TOP/tests/common.sh"
# shellcheck source=tests/tmux.sh
. "$TOP/tests/tmux.sh"

needs_saving() {
	for library in PROTOBUF_C ZLIB LIBLZMA; do skip_unless built_with $library; done
}

# report OPTIONS FILE: with nothing that depends on the file's name.
report() {
	# shellcheck disable=SC2086 # a list of options
	serac -q --title=x $1 "$2" 2>&1 | sed "s|$2|FILE|"
}

# opens_as_it_was FILE
opens_as_it_was() {
	serac -q -o saved.pb.gz "$1"
	for options in --folded --top --tags '--folded --flamechart' '--folded --frames=line' \
		'--folded --frames=module' '--print --color=always' '--print --flamechart' \
		'--print --calls' '--top --metric=samples' '--top --time=0.01,0.9'; do
		report "$options" "$1" >expected
		report "$options" saved.pb.gz | diff expected -
	done
}

test_recordings_open_as_they_were() {
	needs_saving
	for file in phases.perf.txt.xz srcline.perf.txt.xz two-events.perf.txt.xz go-labels.pb.gz \
		go-heap.pb.gz jdk17.jfr.xz shop.pstats.xz perf-before.folded; do
		opens_as_it_was "$SAMPLES/$file"
	done
}

test_a_thread_called_like_a_function_keeps_its_name() {
	needs_saving
	printf 'sort 1 1.000000: 5 cycles: \n\t1 sort (/a)\n\t2 main (/a)\n\n' >perf.txt
	opens_as_it_was perf.txt
	same "$(serac --folded saved.pb.gz)" 'sort;main;sort 5'
}

test_traced_calls_open_as_they_were_and_are_clipped() {
	needs_saving
	skip_unless built_with YAJL
	cat >trace.json <<-'END'
		[{"ph": "X", "name": "outer", "pid": 1, "tid": 1, "ts": 0, "dur": 100000.5},
		 {"ph": "X", "name": "inner", "pid": 1, "tid": 1, "ts": 20000, "dur": 30000}]
	END
	opens_as_it_was trace.json
	serac --time=30ms,60ms -o part.pb.gz trace.json
	same "$(self_of inner part.pb.gz) $(self_of outer part.pb.gz)" '20000 10000'
	same "$(self_of inner --time=15ms, part.pb.gz)" 5000
}

test_filters_and_selections_are_honoured() {
	needs_saving
	file=$SAMPLES/phases.perf.txt.xz
	for options in --time=0.9,1.2 --tag=thread=worker --focus=parse --zoom=start_thread \
		--hide-in=kernel --group=cpu,thread --group=none --frames=module \
		'--rename=_=- --hide=start --collapse-recursion'; do
		# shellcheck disable=SC2086 # a list of options
		serac -q -o saved.pb.gz $options "$file"
		same "$(report --folded saved.pb.gz)" "$(report "--folded $options" "$file")"
	done
	serac --reverse -o saved.pb.gz "$file"
	same "$(report --folded saved.pb.gz)" "$(report --folded "$file")"
}

test_lines_outlast_renaming_and_hiding() {
	needs_saving
	file=$SAMPLES/go-cpu.pb.gz
	serac --rename='^main\.=' --hide=runtime --collapse-recursion -o saved.pb.gz "$file"
	rows --frames=line --hide=runtime "$file" | awk '$5 == "main.walk" && $1 { print $1, $6 }' >expected
	has expected '.go:'
	rows --frames=line saved.pb.gz | awk '$5 == "walk" && $1 { print $1, $6 }' | diff expected -
}

test_the_chosen_metric_and_unit_become_the_default() {
	needs_saving
	serac --metric=alloc_objects -o saved.pprof "$SAMPLES/go-heap.pb.gz"
	same "$(self_sum saved.pprof) $(self_sum --metric=inuse_space saved.pprof)" '6731 16397480'
	echo 'main 2048' | serac --countname=bytes --pprof | serac >out
	has out '2 KiB'
}

test_a_baseline_compares_as_its_source_does() {
	needs_saving
	serac -o before.pb.gz "$SAMPLES/perf-before.folded"
	same "$(rows before.pb.gz "$SAMPLES/perf-after.folded")" \
		"$(rows "$SAMPLES/perf-before.folded" "$SAMPLES/perf-after.folded")"
}

test_a_loss_is_remembered_however_often_it_is_saved() {
	needs_saving
	printf 'm;f 900\nm;g 100\n' >whole
	{ cat whole && echo 'm;torn'; } >torn
	serac -o whole.pb.gz whole
	serac -q -o once.pb.gz torn
	serac -q --merge -o twice.pb.gz whole once.pb.gz once.pb.gz
	for name in once twice; do
		exits 0 serac --top $name.pb.gz
		same "$(cat err)" "serac: $name.pb.gz: saved with a warning: 1 of 3 lines skipped"
		exits 1 serac --check -n whole.pb.gz $name.pb.gz
		has err "cannot pass: $name.pb.gz: 1 of 3 lines skipped"
	done
	exits 0 serac --check whole.pb.gz whole.pb.gz
	same "$(cat err)" ''
}

test_a_merge_is_saved_with_ten_of_its_losses() {
	needs_saving
	for n in $(seq 60); do
		{ seq "$n" | sed 's/^/m;f /' && echo 'm;torn'; } >"in$n"
	done
	serac -q --merge -o sum.pb.gz in*
	exits 0 serac --top sum.pb.gz
	same "$(grep -c 'lines skipped' err)" 10
}

test_a_pipe_that_is_saved_before_its_end_says_so() {
	needs_saving
	app
	start '{ cat app; until [ -e go ]; do sleep 0.02; done; } | serac'
	shows paint
	keys e early.pb.gz Enter
	shows 'saved early'
	touch go
	shows ended
	keys e late.pb.gz Enter
	shows 'saved late'
	quits
	exits 1 serac --check late.pb.gz early.pb.gz
	has err 'early.pb.gz: the input was not read to its end'
	exits 0 serac --check late.pb.gz late.pb.gz
}

test_what_pprof_cannot_hold_is_refused() {
	needs_saving
	echo old >kept.pb.gz
	exits 1 serac -o kept.pb.gz --focus=audit_log "$DATA/before.folded" "$DATA/after.folded"
	has err 'would not open as a comparison'
	echo 'main 1e25' | exits 1 serac -o kept.pb.gz
	has err 'too large'
	same "$(cat kept.pb.gz)" old
}

test_a_saved_file_that_is_cut_is_refused() {
	needs_saving
	printf 'a 1\nb 1\n' | serac --pprof | gzip -d >plain
	# The last sample takes eight bytes, so this leaves only whole fields.
	head -c $(($(wc -c <plain) - 8)) plain | exits 1 serac
	has err 'lacks some of the samples'
}

# compares_as_it_did ARGUMENT...
compares_as_it_did() {
	serac -q -o saved.pb.gz "$@"
	for options in --folded --top '--top --by=total' --check; do
		# shellcheck disable=SC2086 # a list of options
		serac -q $options "$@" 2>&1 | grep -v '^# parts of /' >expected || :
		# shellcheck disable=SC2086 # a list of options
		serac -q $options saved.pb.gz 2>&1 | diff expected -
	done
}

test_a_comparison_opens_as_it_was() {
	needs_saving
	set -- --before "$SAMPLES"/run-before-* --after "$SAMPLES"/run-after-*
	compares_as_it_did "$@"
	compares_as_it_did -n "$@"
	compares_as_it_did --countname=ms "$@"
	compares_as_it_did "$SAMPLES/perf-before.folded" "$SAMPLES/perf-after.folded"
	compares_as_it_did --before "$SAMPLES/go-heap.pb.gz" "$SAMPLES/go-heap.pb.gz" --after "$SAMPLES/go-heap.pb.gz"
	compares_as_it_did -n "$SAMPLES/go-cpu.pb.gz" "$SAMPLES/phases.perf.txt.xz"
	compares_as_it_did --time=0.9,1.2 --against=rest "$DATA/timed.pb.gz"
	compares_as_it_did --tag=thread=counter --against=thread=matcher "$DATA/timed.pb.gz"
	serac -q -o saved.pb.gz --before "$DATA/timed.pb.gz" "$DATA/timed.pb.gz" --after "$DATA/timed.pb.gz"
	same "$(serac -q --folded --time=1,1.2 saved.pb.gz | sed 's/ [0-9.]* \([0-9]*\)$/ \1/')" \
		"$(serac --folded --time=1,1.2 "$DATA/timed.pb.gz")"
	exits 2 serac --merge saved.pb.gz saved.pb.gz
	has err 'a comparison already'
}

test_a_filtered_comparison_keeps_the_scale_of_the_whole() {
	needs_saving
	set -- -n --before "$SAMPLES"/run-before-* --after "$SAMPLES"/run-after-*
	serac -o focused.pb.gz --focus=checksum "$@"
	same "$(rows --top=1 focused.pb.gz)" "$(rows --top=1 "$@")"
	serac -o again.pb.gz --zoom=checksum focused.pb.gz
	same "$(rows --top=1 again.pb.gz)" "$(rows --top=1 "$@")"
	set -- --focus=checksum "$SAMPLES/perf-before.folded" "$SAMPLES/perf-after.folded"
	serac -n -o pair.pb.gz "$@"
	same "$(rows pair.pb.gz)" "$(rows -n "$@")"
}

test_a_comparison_is_saved_as_it_is_shown() {
	needs_saving
	cp "$SAMPLES"/run-*.folded .
	start 'serac --before run-before-?.folded --after run-after-[12].folded'
	shows checksum
	keys X e swapped.pb.gz Enter
	shows 'saved swapped'
	quits
	same "$(serac --top swapped.pb.gz)" "$(serac --top --before run-after-[12].folded --after run-before-?.folded)"
}

# The file was written by the first version that could, and must never be written again.
test_the_first_saved_comparison_still_opens() {
	needs_saving
	exits 3 serac --check "$SAMPLES/saved-2.pb.gz"
	has out '# before run-before-*.folded: total 2691, metric samples, unit samples, mean of 3 runs'
	same "$(awk '!/^#/ { print $1, $2, $6 }' out)" '222.33 620.33 checksum'
}

# The file was written by the first version that could, and must never be written again.
test_the_first_version_of_the_format_still_opens() {
	needs_saving
	file=$SAMPLES/saved-1.pb.gz
	serac --top "$file" >out
	has out 'total 66000000, metric cpu-clock:u, unit nanoseconds'
	same "$(self_sum --metric=samples "$file")" 66
	same "$(self_of work --time=0.02,0.05 --tag=thread=w "$file")" 8000000
	same "$(rows --frames=line "$file" | head -n 1)" '65000000 98.48% 65000000 98.48% mix (w.c:2)'
	serac --folded --frames=module "$file" >out
	has out 'w;libc.so.6;w 66000000'
}

# go_total FILE OPTION...
go_total() {
	file=$1
	shift
	HOME=$PWD go tool pprof -top "$@" "$file" | sed -n 's/.* of \([0-9]*\)[a-zB]* total$/\1/p'
}

test_go_agrees_on_totals() {
	needs_saving
	skip_unless command -v go
	serac -o phases.pb.gz "$SAMPLES/phases.perf.txt.xz"
	same "$(go_total phases.pb.gz -unit=ns)" "$(self_sum phases.pb.gz)"
	same "$(go_total phases.pb.gz -sample_index=samples)" "$(self_sum --metric=samples phases.pb.gz)"
	same "$(go_total phases.pb.gz -unit=ns -relative_percentages -tagfocus=thread=worker)" \
		"$(self_sum --tag=thread=worker phases.pb.gz)"
	seq 1000 | sed 's/.*/main;f& 0.3/' >fractions
	serac -o counts.pb.gz fractions
	serac -o times.pb.gz --countname=ms fractions
	same "$(go_total counts.pb.gz) $(go_total times.pb.gz -unit=us)" '300 300000'
	same "$(self_of f7 counts.pb.gz) $(self_of f7 times.pb.gz)" '0.3 0.3'
}

# go_says FILE OPTION...: less the lines that name the program.
go_says() {
	file=$1
	shift
	HOME=$PWD go tool pprof -symbolize=none "$@" "$file" 2>&1 | grep -v '^File: \|^Build ID: '
}

test_go_reads_a_saved_profile_as_its_original() {
	needs_saving
	skip_unless command -v go
	for original in "$SAMPLES"/go-*.pb.gz; do
		serac -o once.pb.gz "$original"
		serac -o saved.pb.gz once.pb.gz
		for options in -top '-top -noinlines' '-top -lines' -tags '-top -tagfocus=bytes=64:' '-top -tagfocus=1kb:'; do
			# shellcheck disable=SC2086 # a list of options
			same "$(go_says saved.pb.gz $options)" "$(go_says "$original" $options)"
		done
		go_says saved.pb.gz -top -diff_base "$original" >out
		has out 'Showing nodes accounting for 0, 0% of'
		for file in "$original" saved.pb.gz; do
			go_says "$file" -raw | grep -o '[^ ]* [^ :]*:[0-9:]* s=[0-9]*' | sed 's/ .* / /' | sort -u
		done | sort | uniq -u >out
		same "$(cat out)" ''
	done
}

test_go_reads_negative_values_as_they_were() {
	needs_saving
	skip_unless command -v go
	serac --focus=main --metric=alloc_space -o part.pb.gz "$SAMPLES/go-heap.pb.gz"
	serac --hide='^main' -o other.pb.gz "$SAMPLES/go-heap.pb.gz"
	HOME=$PWD go tool pprof -symbolize=none -proto -base part.pb.gz -output delta.pb.gz other.pb.gz
	serac -q -o saved.pb.gz delta.pb.gz
	go_says delta.pb.gz -top >expected
	has expected ' -'
	go_says saved.pb.gz -top | diff expected -
	same "$(report '--top --metric=inuse_space_negative' saved.pb.gz)" \
		"$(report '--top --metric=inuse_space_negative' delta.pb.gz)"
}

test_go_filters_ids_by_number_and_is_told_no_false_first_line() {
	needs_saving
	skip_unless command -v go
	printf 'a 7 [000] 1.000000: 5 cycles: \n\t1 f (/a)\n  a.c:9\n\na 8 [001] 2.000000: 2 cycles: \n\t1 f (/a)\n\n' >perf.txt
	opens_as_it_was perf.txt
	same "$(go_total saved.pb.gz -relative_percentages -tagfocus=tid=8)" 2
	same "$(go_total saved.pb.gz -relative_percentages -tagfocus=cpu=0)" 5
	go_says saved.pb.gz -raw >out
	grep 'f a.c:9[:0]* s=0' out
}

test_it_is_not_written_to_a_terminal() {
	needs_saving
	app
	start 'serac --pprof app'
	shows 'pprof is not text'
	shows status=2
}

test_e_saves_the_samples_from_any_view() {
	needs_saving
	start "serac $SAMPLES/phases.perf.txt.xz"
	shows compress_block
	for view in 1 2 3 4; do
		keys j $view e $view.pb.gz Enter
		shows "saved $view.pb.gz"
		same "$(report '--folded --flamechart' $view.pb.gz)" \
			"$(report '--folded --flamechart' "$SAMPLES/phases.perf.txt.xz")"
	done
	quits
}

run_tests
