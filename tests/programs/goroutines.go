// A program whose goroutines work, yield, grow their stacks and collect garbage.
package main

import (
	"runtime"
	"sync"
	"time"
)

var kept [][]byte

func descend(depth int) int {
	if depth == 0 {
		return len(time.Now().String())
	}
	return descend(depth-1) + 1
}

func main() {
	for start := time.Now(); time.Since(start) < time.Second/2; {
		var group sync.WaitGroup
		group.Add(1)
		go func() {
			descend(200)
			runtime.Gosched()
			group.Done()
		}()
		for i := 0; i < 20; i++ {
			time.Now()
		}
		kept = append(kept[:0], make([]byte, 1<<16))
		group.Wait()
	}
}
