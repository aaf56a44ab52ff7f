//go:build unix

package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// interruptible returns a context that ends when the user or the system asks the judge to stop.
func interruptible() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(),
		os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	// Cleaning up takes moments. If something cannot be cancelled, such as the wait for a lock, a later signal kills.
	context.AfterFunc(ctx, func() { time.AfterFunc(2*time.Second, stop) })
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // under "| head", live to clean up
	return ctx, stop
}
