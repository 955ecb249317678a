// A workload for verdicts.sh, with the same changes as words.c, in time and in allocations.
// Its arguments name the CPU profile and the heap profile to write.
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"runtime/pprof"
	"sort"
)

var sink int
var kept []byte

//go:noinline
func checksum(words []string, times int) {
	for turn := 0; turn < 6*times; turn++ {
		for _, word := range words {
			for i := range word {
				sink = sink*31 + int(word[i])
			}
		}
		kept = make([]byte, 1<<16)
	}
}

//go:noinline
func count_digits(words []string, times int) {
	for turn := 0; turn < 6*times; turn++ {
		for _, word := range words {
			for i := range word {
				sink += int(word[i]) / 53
			}
		}
		kept = make([]byte, 1<<16)
	}
}

//go:noinline
func audit(words []string) {
	for turn := 0; turn < 3; turn++ {
		for _, word := range words {
			for i := range word {
				sink ^= int(word[i])
			}
		}
		kept = make([]byte, 1<<16)
	}
}

//go:noinline
func log_words(words []string) {
	for i, word := range words {
		sink += len(fmt.Sprintf("%5d %v", i, struct{ Word, Key any }{word, []int{i, 1}}))
	}
}

func main() {
	logged := 1000
	if _, spread := os.LookupEnv("SPREAD"); spread {
		logged = 3900
	}
	_, slow := os.LookupEnv("SLOW")
	cpu, _ := os.Create(os.Args[1])
	heap, _ := os.Create(os.Args[2])
	pprof.StartCPUProfile(cpu)
	pattern := regexp.MustCompile(`1[0-9]*7\.[0-9]+5$`)
	for round := 0; round < 40; round++ {
		var words []string
		for i := 0; i < 20000; i++ {
			words = append(words, fmt.Sprintf("%.4f", float64(i*7919%20000)/7+float64(round)))
		}
		sort.Strings(words)
		if slow {
			checksum(words, 3)
			count_digits(words, 2)
			audit(words)
		} else {
			checksum(words, 1)
			count_digits(words, 1)
		}
		log_words(words[:logged])
		text, _ := json.Marshal(words)
		json.Unmarshal(text, &words)
		for _, word := range words {
			sink += len(pattern.FindString(word))
		}
	}
	pprof.StopCPUProfile()
	runtime.GC()
	pprof.Lookup("allocs").WriteTo(heap, 0)
}
