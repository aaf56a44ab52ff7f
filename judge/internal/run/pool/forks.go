package pool

import (
	"context"
	"slices"
	"sync/atomic"

	"cpjudge/judge/internal/run/proc"
)

// Forks is a permission to fork solutions from an interpreter that is ready, in place of starting one.
// It travels in a context, so that it need not be part of the engine's released API.
//
// A fork's time and memory leave out the start, and its server may die. So whoever
// gives the permission must repeat without it any run that does not pass.
type Forks struct{ used atomic.Bool }

type forksKey struct{}

// Allow returns a context that carries the permission.
func (f *Forks) Allow(ctx context.Context) context.Context {
	return context.WithValue(ctx, forksKey{}, f)
}

// Used reports whether any run has taken the permission.
func (f *Forks) Used() bool { return f.used.Load() }

// A forker has the fork server of one program, under a spawner of its own.
type forker struct {
	runner proc.Runner
	broken bool // the server has died or may be stuck, so the program runs fresh
}

// forkerFor returns nil if the Box's program is to start afresh. Otherwise it turns the command into its server's.
func (b *Box) forkerFor(ctx context.Context, command *proc.Command) *forker {
	forks, allowed := ctx.Value(forksKey{}).(*Forks)
	if !allowed || b.forkers == nil || b.program.ForkServer == nil || !proc.CanFork {
		return nil
	}
	f := b.forkers[b.program]
	if f == nil {
		f = new(forker)
		b.forkers[b.program] = f
	}
	if f.broken {
		return nil
	}
	forks.used.Store(true)
	command.Args, command.Forks = slices.Concat(b.program.ForkServer, command.Args[len(b.program.Args):]), true
	return f
}
