# shellcheck shell=bash
_serac() {
	local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} words=
	[[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}
	[[ $word == = ]] && word=
	case $option in
	--width) compopt +o default 2>/dev/null ;;
	--height) compopt +o default 2>/dev/null ;;
	--color) words='auto always never' ;;
	--by) words='self total' ;;
	--format) words='folded jstack goroutines dtrace bpftrace perf bcc emacs trace heapprofile cpuprofile speedscope json pprof callgrind pstats svg jfr perf-data' ;;
	--columns) words='1 2' ;;
	--metric) compopt +o default 2>/dev/null ;;
	--jobs) compopt +o default 2>/dev/null ;;
	-p | --pid) words=$(ps -A -o pid=) ;;
	--duration) compopt +o default 2>/dev/null ;;
	-F | --frequency) compopt +o default 2>/dev/null ;;
	--unwind) words='dwarf fp' ;;
	--event) compopt +o default 2>/dev/null ;;
	--search) compopt +o default 2>/dev/null ;;
	--zoom) compopt +o default 2>/dev/null ;;
	--sort) words='weight name' ;;
	--frames) words='function line file module package' ;;
	--focus) compopt +o default 2>/dev/null ;;
	--ignore) compopt +o default 2>/dev/null ;;
	--hide) compopt +o default 2>/dev/null ;;
	--hide-in) compopt +o default 2>/dev/null ;;
	--rename) compopt +o default 2>/dev/null ;;
	--time) compopt +o default 2>/dev/null ;;
	--tag) compopt +o default 2>/dev/null ;;
	--group) compopt +o default 2>/dev/null ;;
	--runs) compopt +o default 2>/dev/null ;;
	--against) compopt +o default 2>/dev/null ;;
	--widths) words='both after before' ;;
	--diff) words='total self' ;;
	--title) compopt +o default 2>/dev/null ;;
	--countname) compopt +o default 2>/dev/null ;;
	--nametype) compopt +o default 2>/dev/null ;;
	--colors) words='hot kind module self mem io red yellow orange aqua purple' ;;
	esac
	if [[ $word == -* ]]; then
		words='
			--print
			--width=
			--height=
			--color=
			--list
			--asm
			--top
			--by=
			--tree
			--folded
			--tags
			--check
			--json
			--markdown
			--svg
			--pprof
			--output=
			--format=
			--columns=
			--metric=
			--merge
			--echo
			--symfs=
			--debuginfod
			--jobs=
			--record
			--pid=
			--duration=
			--frequency=
			--unwind=
			--no-waiting
			--native
			--event=
			--search=
			--zoom=
			--reverse
			--flame
			--sort=
			--frames=
			--flamechart
			--calls
			--own
			--focus=
			--ignore=
			--hide=
			--hide-in=
			--no-inline
			--collapse-recursion
			--strip-hex
			--strip-lines
			--strip-ids
			--rename=
			--time=
			--tag=
			--group=
			--before
			--after
			--versus
			--runs=
			--against=
			--normalize
			--negate
			--widths=
			--diff=
			--title=
			--countname=
			--nametype=
			--nameattr=
			--colors=
			--ascii
			--no-mouse
			--source-dir=
			--quiet
			--verbose
			--no-config
			--help
			--version
		'
	fi
	mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
	[[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace 2>/dev/null
}
complete -o default -F _serac serac
