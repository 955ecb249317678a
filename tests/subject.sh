# shellcheck shell=sh disable=SC2317 # the tests call the functions
# What the tests of recording share: the program `subject`, and ways to watch processes. Where
# serac cannot record, this skips the whole script.
: "${scratch:?}"

skip_all_unless() {
	! "$@" || return 0
	echo "1..0 # SKIP $*"
	exit
}

# compile OUTPUT FLAG...
compile() {
	cc -O2 -g -fomit-frame-pointer -fno-optimize-sibling-calls -fasynchronous-unwind-tables \
		-pthread "$TOP/tests/tools/subject.c" -ldl -o "$@"
}

skip_all_unless built_with PERF_EVENT
skip_all_unless machine_lets_us_sample
mkdir "$scratch/bin"
PATH=$scratch/bin:$PATH
compile "$scratch/bin/subject" || exit

# background COMMAND...: its id is $started, and it is killed when the test ends.
background() {
	"$@" &
	started=$!
	all_started="${all_started-} $started"
	trap end_all EXIT
}

# shellcheck disable=SC2086 # a list of ids
end_all() {
	kill -9 ${all_started-} 2>/dev/null || :
	[ ! -S socket ] || term kill-server 2>/dev/null || :
}

# view ARGUMENTS: as start_known, but what was started in the background is still killed.
view() {
	start_known "$1"
	trap end_all EXIT
}

state_of() {
	sed 's/.*) //; s/ .*//' "/proc/$1/stat" 2>/dev/null
}

is_gone() {
	case $(state_of "$1") in '' | Z) ;; *) return 1 ;; esac
}

is_stopped() {
	[ "$(state_of "$1")" = T ]
}

runs() {
	[ "$(cat "/proc/$1/comm")" = "$2" ]
}

# The thread that collects samples is the last thing to start.
is_recording() {
	[ "$(threads_of "$1")" -ge 2 ] 2>/dev/null
}

ticks_of() {
	awk '{ print $14 + $15 }' "/proc/$1/stat"
}

has_ticks() {
	[ "$(ticks_of "$1")" -ge "$2" ]
}

# keeps_running PID TICKS: waits until it has had the processor for so much longer.
keeps_running() {
	eventually has_ticks "$1" $(($(ticks_of "$1") + $2))
}

# share_of PATTERN FILE: the percentage of some folded stacks that match.
share_of() {
	awk -v pattern="$1" '{ all += $NF } $0 ~ pattern { part += $NF } END { printf "%d\n", 100 * part / all + 0.5 }' "$2"
}

between() {
	{ [ "$2" -ge "$1" ] && [ "$2" -le "$3" ]; } || ! echo "$2 is not from $1 to $3"
}

# Lets `$nobody COMMAND` run serac, and write here, without privileges.
prepare_nobody() {
	nobody='setpriv --reuid=65534 --regid=65534 --clear-groups'
	# shellcheck disable=SC2086 # a command
	skip_unless machine_lets $nobody true
	skip_unless machine_lets [ "$(cat /proc/sys/kernel/perf_event_paranoid)" = 2 ]
	cp "$BUILD/serac" .
	chmod go+x "$scratch"
	chmod 777 .
	PATH=$PWD:$PATH
}

# suspended ARGUMENTS TEXT: starts serac as a shell's job, and stops it with ^Z once the text shows.
suspended() {
	start 'PS1=ready: sh -i'
	trap end_all EXIT
	keys "sh -c 'echo \$\$ >pid; exec serac $1'" Enter
	shows "$2"
	keys C-z
	eventually is_stopped "$(cat pid)"
}
