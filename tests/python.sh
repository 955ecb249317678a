#!/bin/sh
# Recording Python. What depends on the version is tried with the system's interpreter, and with any
# that $PYTHONS lists.
# shellcheck source=tests/common.sh disable=SC2317 # run_tests finds the functions
. "$TOP/tests/common.sh"
# shellcheck source=tests/tmux.sh
. "$TOP/tests/tmux.sh"
# shellcheck source=tests/subject.sh
. "$TOP/tests/subject.sh"
export PYTHONDONTWRITEBYTECODE=1
SHAPES=$(realpath "$TOP/tests/programs")/./shapes.py

is_known() {
	"$1" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' 2>/dev/null
}

pythons=
for python in /usr/bin/python3 ${PYTHONS-}; do
	! is_known "$python" || pythons="$pythons $python"
done
python=$(echo "$pythons" | awk '{ print $1 }')
skip_all_unless machine_lets [ -n "$python" ]

# stacks ARGUMENT...: leaves them in the file `out`.
stacks() {
	exits 0 serac --folded --metric=samples --strip-lines "$@"
}

# Without a real-time priority, serac's readers may have to wait for the tests that run beside these.
is_prompt() {
	chrt -f 1 true 2>/dev/null
}

has_headers() {
	include=$("$1" -c 'import sysconfig; print(sysconfig.get_paths()["include"])')
	[ -f "$include/internal/pycore_frame.h" ]
}

test_the_table_of_offsets_agrees_with_the_headers() {
	skip_unless has_headers "$python"
	for each in $pythons; do
		has_headers "$each" || continue
		cc -w -I"$include" -I"$TOP/src" -o offsets "$TOP/tests/tools/python_offsets.c" \
			"$TOP/src/interpreters/cpython/python_layout.c"
		same "$(./offsets || echo "in $each")" ''
	done
}

test_stacks_are_whole_and_possible() {
	for each in $pythons; do
		: >all
		for shape in calls generators coroutines reuse; do
			stacks --record "$each" "$SHAPES" $shape 0.4
			grep -q ';a_[a-z]* (shapes.py);.*b_\|a_hot (shapes.py);.*b_hot (hot.py)' out
			cat out >>all
		done
		awk -f "$TOP/tests/programs/shapes.awk" all >figures
		read -r shown impossible <figures
		between 0 "$impossible" 9
		! is_prompt || between 90 "$shown" 100
	done
}

test_own_code_is_the_script() {
	stacks --own --record "$python" "$SHAPES" calls 0.4
	has out '(shapes.py)'
	same "$(tr ';' '\n' <out | grep -E '^_?Py|<frozen|^_start|libc')" ''
}

test_deep_recursion_is_whole() {
	for each in $pythons; do
		stacks --record "$each" "$SHAPES" recursion 0.3
		same "$(awk '/;spin / { print gsub(/;descend \(/, ""), gsub(/;descend_through_c \(/, "") }' out |
			sort -u | xargs)" '0 201 701 0'
	done
}

test_native_frames_stay_below_the_innermost_and_the_interpreters_go() {
	stacks --record "$python" "$SHAPES" calls 0.5
	grep -q '^python3;<module> (shapes.py);calls (shapes.py);.*;b_zip (shapes.py);.*crc32' out
	same "$(grep '\.py)' out | grep -c 'PyEval\|libc_start')" 0
	stacks --native --record "$python" "$SHAPES" calls 0.2
	has out _PyEval_EvalFrameDefault
	lacks out shapes.py
}

test_threads_children_and_a_new_program_have_their_own() {
	for shape in threads processes replaced; do
		stacks --record sh -c "$python $SHAPES $shape 0.5; :"
		grep -q ';first (shapes.py);repeat (shapes.py);.*;spin (shapes.py)' out
		grep -q ';second (shapes.py);repeat (shapes.py);.*;spin (shapes.py)' out
		same "$(grep -c 'first.*second' out)" 0
	done
}

test_a_fork_has_them_from_its_first_sample() {
	skip_unless machine_lets is_prompt
	stacks --record "$python" -c 'if True:
		import os
		for _ in range(40):
			if os.fork() == 0: sum(range(500_000)), os._exit(0)
			os.wait()'
	# On a busy machine, a child may be gone before its last sample is read.
	between 0 "$(share_of _PyEval_EvalFrame out)" 35
}

test_a_process_in_a_pid_namespace_has_them() {
	skip_unless machine_lets unshare --pid --fork true
	stacks --record unshare --pid --fork "$python" "$SHAPES" threads 0.3
	has out ';second (shapes.py);'
}

test_names_outside_ascii() {
	mkdir 'é𝄞'
	cp "$SHAPES" 'é𝄞/größe.py'
	for each in $pythons; do
		stacks --frames=file --record "$each" 'é𝄞/größe.py' größe_測定 0.1
		has out "$PWD/é𝄞/größe.py"
		stacks --record "$each" 'é𝄞/größe.py' größe_測定 0.1
		has out ';größe_測定 (größe.py);'
	done
}

test_frame_pointers_and_the_perf_map_change_nothing() {
	stacks --unwind=fp --record "$python" "$SHAPES" first 0.2
	has out ';first.<locals>.<lambda> (shapes.py);spin (shapes.py) '
	for each in $pythons; do
		stacks --record sh -c "echo \$\$ >pid; exec $each -X perf $SHAPES first 0.2"
		rm -f "/tmp/perf-$(cat pid).map"
		has out ';first.<locals>.<lambda> (shapes.py);spin (shapes.py) '
		same "$(grep '\.py);' out | grep -c 'py::\|\[perf-')" 0
	done
}

test_a_running_process_has_its_waits_and_its_hot_line() {
	needs_pprof
	cat >idle.py <<-END
		import runpy, sys, threading, time
		def rest(): time.sleep(600)
		threading.Thread(target=rest).start()
		sys.argv = ["", "first", "600"]
		runpy.run_path("$SHAPES", run_name="__main__")
	END
	background "$python" idle.py
	keeps_running "$started" 30
	skip_unless machine_lets cat "/proc/$started/syscall"
	serac -q -o saved.pb.gz --duration=0.5 -p "$started"
	exits 0 serac --folded --metric=wall saved.pb.gz
	grep -q ';rest (idle.py);.*\[waiting: ' out
	exits 0 serac --list saved.pb.gz
	grep -q '[0-9]%.*# the hot line' out
}

test_files_of_one_name_are_told_apart() {
	mkdir left right
	for folder in left right; do
		printf 'def work():\n    for _ in range(5_000_000): pass\n' >$folder/__init__.py
	done
	stacks --record "$python" -c 'import left, right; left.work(); right.work()'
	has out ';work (left/__init__.py) '
	has out ';work (right/__init__.py) '
}

test_an_unknown_version_is_named_and_keeps_its_c_stacks() {
	printf 'void PyEval_EvalCode(void) {}\n#ifdef VERSION\nconst long Py_Version = VERSION;\n#endif\n' >fake.c
	compile python3.9 -rdynamic fake.c
	stacks --record ./python3.9 shares 50
	has err 'Python 3.9 shows only its C stacks; serac reads CPython 3.11 to 3.14'
	has out ';main;'
	compile app -rdynamic -DVERSION=0x036300f0 fake.c
	stacks --record ./app shares 50
	has err 'Python 3.99 shows only its C stacks'
}

test_many_stacks_that_fail_are_a_warning() {
	stacks --record "$python" -c "if True:
		import sys; sys.setrecursionlimit(9000); sys.path.append('${SHAPES%/*}'); import shapes
		for _ in range(30): shapes.descend(5000)"
	has err "of Python's stacks could not be read whole, and are shown in C"
	lacks out 'spin (shapes.py)'
}

run_tests
