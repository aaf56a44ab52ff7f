// Package interrupt stops the wait for work that takes no context.
package interrupt

import (
	"context"
	"time"
)

// grace lets work that is nearly done finish, and tidy up after itself.
const grace = 300 * time.Millisecond

// Await returns what work returns, or the context's error soon after it ends.
// The work then goes on unseen, so it must be safe for the process to exit under it.
func Await[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var (
		result, none T
		err          error
	)
	if err := ctx.Err(); err != nil {
		return none, err
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		result, err = work()
	}()
	select {
	case <-done:
		return result, err
	case <-ctx.Done():
	}
	select {
	case <-done:
		return result, err
	case <-time.After(grace):
		return none, ctx.Err()
	}
}

// Do is Await for work without a result.
func Do(ctx context.Context, work func() error) error {
	_, err := Await(ctx, func() (struct{}, error) { return struct{}{}, work() })
	return err
}
