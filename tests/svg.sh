#!/bin/sh
# --svg: what is in the document, and what it does in a browser.
# shellcheck source=tests/common.sh disable=SC2317,SC2016 # run_tests finds the functions
. "$TOP/tests/common.sh"

app() {
	printf 'main;parse;lex 300\nmain;parse;pkg::Table::find_entry(int) 10\nmain;parse 90\nmain;render;paint 600\n' >app
}

# browse FILE: runs the script on standard input in the picture, and prints what that said. The
# browser can reach no host, and needs no sandbox, which a container may be unable to give it.
browse() {
	{
		sed '$d' "$1"
		echo '<script><![CDATA['
		cat "$TOP/tests/svg_probe.js" -
		echo ']]></script></svg>'
	} >probed.svg
	HOME=$PWD chromium --headless --no-sandbox --disable-gpu --disable-background-networking \
		--host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir="$PWD/browser" \
		--window-size=1300,800 --dump-dom "file://$PWD/probed.svg" 2>browser.log >dom
	sed -n 's/^said: //p' dom
}

test_a_click_zooms_and_escape_returns() {
	skip_unless command -v chromium
	app
	serac --svg --width=160 app >app.svg
	browse app.svg >said <<-'END'
		const thin = "pkg::Table::find_entry(int)";
		const state = () => say(widthOf("main"), widthOf("parse"), widthOf("lex"), widthOf("paint"));
		state();
		point("click", "parse");
		state();
		say(labelOf(thin));
		point("click", thin);
		say(labelOf(thin));
		press("Escape");
		state();
		point("mouseover", "parse");
		say(labelOf("parse"), "|", textOf("status"));
	END
	diff - said <<-'END'
		1160 464 348 696
		1160 1160 870 0
		fi…
		pkg::Table::find_entry(int) 1%
		1160 464 348 696
		parse 40% | parse (400 samples, 40.00%; self 90 samples, 9.00%)
	END
}

test_the_picture_fills_the_window_unless_it_has_a_width() {
	skip_unless command -v chromium
	app
	for width in '' --width=100; do
		serac --svg $width app >app.svg
		echo 'say(widthOf("main") > innerWidth - 40, labelOf("paint"));' | browse app.svg
	done >said
	same "$(xargs <said)" 'true paint 60% false paint 60%'
}

test_a_search_lights_frames() {
	skip_unless command -v chromium
	app
	serac --svg --search=paint app >app.svg
	browse app.svg >said <<-'END'
		const lit = fillOf("paint");
		const state = () => say(fillOf("paint") === lit, fillOf("lex") === lit, `[${textOf("found")}]`);
		state();
		for (const text of ["^(parse|lex)$", "entry(", "LEX"]) {
			search(text);
			state();
		}
		press("Escape");
		state();
	END
	diff - said <<-'END'
		true false [1 match · 60.0%]
		false true [2 matches · 40.0%]
		false false [1 match · 1.0%]
		false false [no match]
		false false []
	END
}

test_markup_in_a_profile_does_nothing() {
	skip_unless command -v chromium
	name='</title></text>]]><script>window.ran=1</script><img src=x onerror="window.ran=1">'
	printf 'm;%s 6\nm;\001\377\357\277\277 3\nm;linked 1\n' "$name" >profile
	printf '%s\thref=javascript:window.ran=1\ttitle=%s\n' "$name" "$name" >attributes
	printf 'linked\thref=https://example.invalid/"><script>window.ran=1</script>\n' >>attributes
	serac --svg --title="$name" --countname="$name" --search="$name" --nameattr=attributes profile >p.svg
	browse p.svg >said <<-END
		const name = '$(echo "$name" | sed "s/]]>/]]' + '>/")';
		point("mouseover", name);
		point("click", name);
		search(name);
		const count = (selector) => document.querySelectorAll(selector).length;
		say(String(window.ran), count("script"), count("img"), count("parsererror"), count("a"));
		say(labelOf(name) === name + " 60%", document.title === name, textOf("status").endsWith(name));
	END
	same "$(xargs <said)" 'undefined 2 0 0 1 true true true'
}

test_the_chart_on_the_clock_has_lanes() {
	skip_unless built_with LIBLZMA
	serac --svg --flamechart --width=160 "$SAMPLES/phases.perf.txt.xz" >chart.svg
	same "$(grep -c '<g class="lane">' chart.svg)" 3
	has chart.svg '0.4 s</text>'
	grep -q '<title>load_config (206 ms, from 0 to 20[0-9] ms)' chart.svg
}

test_the_chart_on_the_clock_zooms() {
	skip_unless built_with LIBLZMA
	skip_unless command -v chromium
	serac --svg --flamechart --width=160 "$SAMPLES/phases.perf.txt.xz" >chart.svg
	same "$(echo 'point("click", "load_config"); say(widthOf("load_config"))' | browse chart.svg)" 1160
}

test_it_is_complete_without_its_script() {
	serac --svg --hide=nothing --search=alloc "$SAMPLES/perf-before.folded" "$SAMPLES/perf-after.folded" |
		sed '/<script>/,$d' >still
	for text in '>perf-before.folded<' 'hide nothing' '>gone<' '>noise<' '>checksum_block +199%<' \
		'>io_worker +113%<' '<title>audit_log (0 → ' '>alloc<'; do
		has still "$text"
	done
	same "$(grep -cE 'https?:' still)" 1
}

test_a_picture_says_what_it_rests_on() {
	echo 'main;old 500' >before
	echo 'main;new 500' >after
	exits 0 serac --svg before after
	has out 'one pair'
	lacks out data-partial=
	exits 0 serac --svg --widths=after before after
	has out 'data-partial="1"'
	exits 0 serac --svg "$SAMPLES/xdebug.callgrind"
	has out 'data-estimated="1"'
}

# fill_on_screen LABEL FILE: the colour behind a label, as #rrggbb.
fill_on_screen() {
	# shellcheck disable=SC2046,SC2183 # three numbers
	printf '#%02x%02x%02x' $(COLORTERM=truecolor serac --print --color=always --width=164 "$2" |
		sed -n "s/.*48;2;\([0-9]*\);\([0-9]*\);\([0-9]*\)m[▏ ]*$1 .*/\1 \2 \3/p")
}

test_colours_and_labels_are_those_of_the_screen() {
	app
	serac --svg app >app.svg
	for label in 'paint 60%' 'parse 40%' 'lex 30%'; do
		grep -F ">$label</text>" app.svg >frame
		has frame "fill=\"$(fill_on_screen "$label" app)\""
	done
}

# y_of NAME FILE
y_of() {
	sed -n "s/.*<title>$1 (.*<rect [^>]* y=\"\([0-9]*\)\".*/\1/p" "$2"
}

test_flame_and_zoom_are_honoured() {
	app
	serac --svg --zoom=parse app >down.svg
	serac --svg --zoom=parse --flame app >up.svg
	same "$(y_of parse down.svg) $(y_of lex down.svg) $(y_of parse up.svg) $(y_of lex up.svg)" '0 17 17 0'
	has down.svg 'all › main'
	lacks down.svg '>render'
}

test_a_huge_profile_stays_small() {
	"$BUILD/tests/bench/mkprofile" walk 20000 1 >stacks
	serac --svg stacks >walk.svg
	has walk.svg 'data-partial="1"'
	[ "$(wc -c <walk.svg)" -lt 3500000 ]
	[ "$(grep -c '<rect' walk.svg)" -gt 3000 ]
	"$BUILD/tests/bench/mkprofile" deep 5000 >chain
	exits 0 serac --svg chain
	has err 'ends after 1,000 rows'
	has out 'more<'
	exits 0 serac --svg --height=7 chain
	same "$(grep -c '<rect' out)$(cat err)" 7
}

run_tests
