// Package ordered runs numbered jobs in parallel with the outcome of running them one by one.
package ordered

import (
	"cmp"
	"context"
	"runtime"
	"sync"
)

// Run calls work for 0, 1, ... n-1 on up to jobs goroutines (if 0, one a core), and hands
// the results to accept, one at a time and in that order. Once accept returns
// false, or the next result is an error, the jobs still running are cancelled
// and nothing more is accepted. What accept sees never depends on jobs.
func Run[R any](ctx context.Context, n, jobs int,
	work func(ctx context.Context, i int) (R, error),
	accept func(i int, result R) (more bool),
) error {
	type outcome struct {
		result R
		err    error
	}
	var (
		mu                sync.Mutex
		started, accepted int
		waiting           = map[int]outcome{}
		failure           error
		stopped           bool
		workers           sync.WaitGroup
	)
	workCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	for range min(cmp.Or(jobs, runtime.GOMAXPROCS(0)), n) {
		workers.Go(func() {
			mu.Lock()
			defer mu.Unlock()
			for started < n && workCtx.Err() == nil {
				i := started
				started++
				mu.Unlock()
				result, err := work(workCtx, i)
				mu.Lock()
				waiting[i] = outcome{result, err}
				for next, ok := waiting[accepted]; ok && !stopped; next, ok = waiting[accepted] {
					delete(waiting, accepted)
					failure = next.err
					stopped = failure != nil || !accept(accepted, next.result)
					if stopped {
						cancel()
					}
					accepted++
				}
			}
		})
	}
	workers.Wait()
	if !stopped && accepted < n {
		return ctx.Err()
	}
	return failure
}
