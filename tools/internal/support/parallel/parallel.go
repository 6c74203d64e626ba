// Package parallel spreads independent work over the processors.
package parallel

import (
	"runtime"
	"sync"
)

// Map returns f of each item, in order. The error is the earliest item's, whatever the scheduling.
func Map[In, Out any](items []In, f func(In) (Out, error)) ([]Out, error) {
	results, errs := make([]Out, len(items)), make([]error, len(items))
	next := make(chan int, len(items))
	for i := range items {
		next <- i
	}
	close(next)
	// Long-lived workers keep the stacks that parsing and templates have grown.
	var workers sync.WaitGroup
	for range min(len(items), runtime.GOMAXPROCS(0)) {
		workers.Add(1)
		go func() {
			defer workers.Done()
			for i := range next {
				results[i], errs[i] = f(items[i])
			}
		}()
	}
	workers.Wait()
	for _, err := range errs {
		if err != nil {
			return nil, err
		}
	}
	return results, nil
}
