#!/bin/sh
# Takes the pictures in doc/ from a real xterm. Needs a display: `./dev pictures` provides one.
# usage: doc/pictures.sh SERAC, from the top folder
set -eu
serac=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export LC_ALL=C.UTF-8 XDG_STATE_HOME="$scratch/state"
unset TMUX NO_COLOR
printf 'set -g %s\n' 'status off' 'default-terminal tmux-256color' >"$scratch/conf"

term() {
	tmux -S "$scratch/$name" -f "$scratch/conf" "$@"
}

# picture NAME COLUMNSxROWS 'ARGUMENTS' [KEY...]
picture() {
	name=$1 size=$2 arguments=$3
	shift 3
	term new-session -d -c "$PWD/data" -x "${size%x*}" -y "${size#*x}" "$serac --no-config $arguments"
	xterm -T "$name" -tn xterm-256color -geometry "$size" -fa 'DejaVu Sans Mono' -fs 11 -b 6 \
		-fg gray90 -bg gray9 -e tmux -S "$scratch/$name" attach &
	sleep 2
	[ $# = 0 ] || term send-keys "$@"
	sleep 1
	xwd -silent -name "$name" | xwdtopnm 2>/dev/null | pnmdepth 255 | pnmtopng >"doc/$name.png"
	term kill-server
	wait
}

picture graph 100x22 example.folded j H H
picture comparison 100x21 'before.folded after.folded' n
picture chart 100x29 '--flamechart --hide-in=kernel timed.pb.gz'
picture calls 100x12 '--calls --countname=us trace.folded' /fill_cache Enter Escape
picture lanes 100x17 timed.pb.gz T j H v l l l l l l l l l l v
cc -O2 -g -fno-optimize-sibling-calls -pthread -o "$scratch/waiter" tests/tools/waiter.c
picture waiting 100x17 "--metric=wall --hide-in=kernel --hide=^_ --record $scratch/waiter mix 8" T
picture source 100x19 '--source-dir=. timed.pb.gz' 3 /count_word$ Enter 5 k k Enter H
