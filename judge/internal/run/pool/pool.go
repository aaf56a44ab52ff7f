// Package pool shares the machine's cores among builds and cases, whichever
// problem or submission they belong to. It knows nothing of verdicts.
package pool

import (
	"cmp"
	"context"
	"path/filepath"
	"runtime"
	"strconv"
	"sync"

	"golang.org/x/sync/semaphore"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/run/ordered"
	"cpjudge/judge/internal/run/proc"
	"cpjudge/judge/internal/run/sandbox"
)

// MaxJobs is the most that may run at once.
const MaxJobs = 1024

// Options adjust a Pool.
type Options struct {
	Jobs int // how many builds and cases run at once; by default one for each core
	// Shared says that submissions will overlap, so that none has the machine to itself.
	Shared bool
	// Sandbox confines solutions and their compilers, as the configuration can too.
	Sandbox bool
	// Secrets are paths to hide from confined programs, even inside a folder that they may read.
	Secrets []string
}

// A Pool has a slot for each job, and workers to lend. It is safe for concurrent use.
type Pool struct {
	opts    Options
	builder *build.Builder
	dir     string // holds every temporary file
	slots   *semaphore.Weighted

	building sync.Map // a *sync.Mutex for each path and mode

	mu      sync.Mutex
	idle    []*Worker
	workers int
}

// New starts a Pool with the user's configuration. The caller must Close it.
func New(opts Options) (*Pool, error) {
	builder, err := build.New()
	if err != nil {
		return nil, err
	}
	opts.Sandbox = opts.Sandbox || builder.Config.WantsSandbox()
	if opts.Sandbox {
		if err := sandbox.Check(); err != nil {
			return nil, err
		}
	}
	dir, err := files.TempDir()
	if err != nil {
		return nil, err
	}
	opts.Jobs = min(cmp.Or(max(opts.Jobs, 0), runtime.GOMAXPROCS(0)), affordableJobs())
	return &Pool{opts: opts, builder: builder, dir: dir, slots: semaphore.NewWeighted(int64(opts.Jobs))}, nil
}

// affordableJobs is how many "ulimit -n" leaves room for, if each is interactive and has submissions waiting.
func affordableJobs() int {
	const reserved, perJob = 16, 32
	return max(1, (proc.OpenFileLimit()-reserved)/perJob)
}

// Close ends the Pool's processes and removes its files. Nothing may be running.
func (p *Pool) Close() {
	for _, w := range p.idle {
		w.close()
	}
	_ = files.RemoveTree(p.dir) // nothing more can be done
}

// Jobs returns how many builds and cases run at once.
func (p *Pool) Jobs() int { return p.opts.Jobs }

// Shared reports whether submissions overlap.
func (p *Pool) Shared() bool { return p.opts.Shared }

// Sandboxed reports whether solutions are to be confined.
func (p *Pool) Sandboxed() bool { return p.opts.Sandbox }

// Secrets returns those of the Options.
func (p *Pool) Secrets() []string { return p.opts.Secrets }

// NewQueue returns a Queue that has enough submissions under way to keep every slot busy.
func (p *Pool) NewQueue() *ordered.Queue { return ordered.NewQueue(2 * p.opts.Jobs) }

// Builder is for what needs no slot, such as the list of languages.
func (p *Pool) Builder() *build.Builder { return p.builder }

// Build builds a program once there is a slot for it. Builds of one path and mode take
// turns, so that a checker that several submissions need is compiled once.
func (p *Pool) Build(ctx context.Context, r build.Request) (*build.Program, error) {
	type target struct {
		path string
		mode build.Mode
	}
	entry, _ := p.building.LoadOrStore(target{r.Path, r.Mode}, new(sync.Mutex))
	turn := entry.(*sync.Mutex)
	turn.Lock()
	defer turn.Unlock()
	if err := p.slots.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer p.slots.Release(1)
	return p.builder.Build(ctx, r)
}

// Borrow returns a worker once there is a slot for it. The caller must Release
// it, and until then must not wait for another, or for a build.
func (p *Pool) Borrow(ctx context.Context) (*Worker, error) { return p.borrow(ctx, 1) }

// BorrowAlone is Borrow for work beside which nothing else may run.
func (p *Pool) BorrowAlone(ctx context.Context) (*Worker, error) {
	return p.borrow(ctx, int64(p.opts.Jobs))
}

func (p *Pool) borrow(ctx context.Context, slots int64) (*Worker, error) {
	if err := p.slots.Acquire(ctx, slots); err != nil {
		return nil, err
	}
	w := p.takeWorker()
	w.slots = slots
	return w, nil
}

// Release gives a borrowed worker back.
func (p *Pool) Release(w *Worker) {
	slots := w.slots
	p.mu.Lock()
	p.idle = append(p.idle, w)
	p.mu.Unlock()
	p.slots.Release(slots)
}

func (p *Pool) takeWorker() *Worker {
	p.mu.Lock()
	defer p.mu.Unlock()
	if last := len(p.idle) - 1; last >= 0 {
		w := p.idle[last]
		p.idle = p.idle[:last]
		return w
	}
	p.workers++
	return newWorker(filepath.Join(p.dir, strconv.Itoa(p.workers)))
}

// A Worker has what one case needs, and keeps it for the next.
type Worker struct {
	Solution, Helper Box
	Answer, File     files.View // for the answer, and for any one other file

	slots int64 // that it holds while it is borrowed
}

func newWorker(name string) *Worker {
	return &Worker{
		Solution: Box{root: name + "-solution", forkers: map[*Invocation]*forker{}},
		Helper:   Box{root: name + "-helper"},
	}
}

func (w *Worker) close() {
	w.Solution.close()
	w.Helper.close()
	w.Answer.Release()
	w.File.Release()
}
