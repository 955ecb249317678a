# Judges the folded samples of shapes.py. Prints the percentage of the interpreter's samples that have
# a Python stack, and how many in a thousand of those are impossible.
/\.py\)/ {
	python += $NF
	count = split($0, frames, ";")
	depth = wrong = 0
	for (i = 1; i <= count; i++) {
		name = frames[i]
		sub(/ .*/, "", name)
		sub(/.*\./, "", name)
		if (name ~ /^[abc]_/ && frames[i] ~ /\.py\)/) {
			if (depth++ == 0) family = substr(name, 2)
			wrong = wrong || name != substr("abc", depth, 1) family
		}
		wrong = wrong || (name ~ /^crc32/ && (family != "_zip" || depth != 2))
	}
	impossible += wrong * $NF
	next
}
/_PyEval_EvalFrame/ { native += $NF }
END { printf "%d %d\n", 100 * python / (python + native), 1000 * impossible / python }
