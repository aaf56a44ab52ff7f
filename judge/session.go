package judge

import (
	"cmp"
	"context"
	"errors"
	"os"
	"strings"
	"sync"
	"time"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/files"
	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/text"
	"cpjudge/judge/internal/units"
	"cpjudge/judge/problem"
)

// A Session judges programs on one problem. It is safe for concurrent use.
type Session struct {
	problem *problem.Problem
	builder *build.Builder
	dir     string // holds every temporary file

	machine sync.RWMutex // shared by the cases that are running, unless one needs it to itself

	mu       sync.Mutex
	idle     []*worker
	programs []*Program

	helpersMu sync.Mutex
	helpers   map[string]*Program // by path
}

// Open starts a Session. The caller must Close it.
func Open(p *problem.Problem) (*Session, error) {
	builder, err := build.New()
	if err != nil {
		return nil, err
	}
	dir, err := files.TempDir()
	if err != nil {
		return nil, err
	}
	return &Session{problem: p, builder: builder, dir: dir, helpers: map[string]*Program{}}, nil
}

// Close ends the Session's processes and removes its files. Nothing may be running.
func (s *Session) Close() {
	for _, w := range s.idle {
		w.close()
	}
	for _, p := range s.programs {
		p.built.Close()
	}
	_ = files.RemoveTree(s.dir) // nothing more can be done
}

// A Source says where a program comes from: a Path, or else a Command.
type Source struct {
	Path     string // a source file, a folder of them, or an executable
	Command  []string
	Name     string // for messages, if not Path
	Language string // overrides the file's extension
	Debug    bool   // build with sanitizers, and relax the limits to suit
	// Watch, if set, is told of each local file that the program is made from.
	Watch func(path string)
}

func (s Source) String() string { return cmp.Or(s.Name, s.Path, strings.Join(s.Command, " ")) }

// A Program is a built Source. It lasts until its Session is closed.
type Program struct {
	name      string
	built     *build.Program
	limits    proc.Limits
	args, env []string
	alone     bool // it is run on one case at a time
}

// Build builds a solution. A compile error is a *Failure.
func (s *Session) Build(ctx context.Context, src Source) (*Program, error) {
	return s.build(ctx, src, build.Request{Signature: s.problem.Signature}, solutionLimits(s.problem.Limits))
}

// BuildTool builds a program that is no solution, such as a generator, to run under generous limits.
func (s *Session) BuildTool(ctx context.Context, src Source) (*Program, error) {
	const patience = 5 * time.Second
	limits := proc.Limits{CPU: max(2*patience, 5*s.problem.Limits.Time), Sleep: patience, Memory: 2 * units.GiB, Stack: 512 * units.MiB, Output: units.GiB}
	return s.build(ctx, src, build.Request{}, limits)
}

func solutionLimits(l problem.Limits) proc.Limits {
	return proc.Limits{CPU: l.Time, Sleep: 2*l.Time + time.Second, Memory: l.Memory, Stack: l.Memory, Output: l.Output}
}

func (s *Session) build(ctx context.Context, src Source, r build.Request, limits proc.Limits) (_ *Program, err error) {
	p := &Program{name: text.Escape(src.String()), limits: limits}
	if src.Path == "" {
		p.built, err = s.builder.Command(ctx, src.Command, src.Watch)
	} else {
		r.Path, r.Name, r.Language, r.Prefer, r.Debug, r.Watch = src.Path, src.String(), src.Language, s.problem.Prefer, src.Debug, src.Watch
		p.built, err = s.builder.Build(ctx, r)
	}
	if failed, ok := errors.AsType[*build.CompileError](err); ok {
		const logLines = 40
		failure := &Failure{p.name, CaseResult{Verdict: CE, Message: text.Escape(failed.Summary)}}
		failure.show("compiler", text.Log(failed.Output, logLines))
		return nil, failure
	}
	if err != nil {
		return nil, err
	}
	if p.built.Debug { // unoptimised code is slow, and sanitizers keep a shadow of memory
		p.limits.CPU *= 10
		p.limits.Stack *= 4
		p.limits.Memory = 5*p.limits.Memory + 512*units.MiB
	}
	p.args, p.env = p.built.Invocation(p.limits)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.programs = append(s.programs, p)
	return p, nil
}

// buildHelper builds a checker, interactor or validator, the first time that it is needed.
func (s *Session) buildHelper(ctx context.Context, h *problem.Helper) (p *Program, err error) {
	s.helpersMu.Lock()
	defer s.helpersMu.Unlock()
	p = s.helpers[h.Path]
	if p != nil {
		return p, nil
	}
	if p, err = s.BuildTool(ctx, Source{Path: h.Path, Name: h.Name}); err == nil {
		s.helpers[h.Path] = p
	}
	return p, err
}

// warmUp starts a worker ahead of its first case, which will report any error.
func (s *Session) warmUp() {
	_ = s.withWorker(func(w *worker) error {
		_, err := w.solution.runner.Pid()
		return errors.Join(err, w.solution.reset())
	})
}

// withWorker lends use a worker that nobody else has.
func (s *Session) withWorker(use func(*worker) error) error {
	s.mu.Lock()
	var w *worker
	if n := len(s.idle); n > 0 {
		w, s.idle = s.idle[n-1], s.idle[:n-1]
	}
	s.mu.Unlock()
	if w == nil {
		dir, err := os.MkdirTemp(s.dir, "")
		if err != nil {
			return err
		}
		w = newWorker(s, dir)
	}
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.idle = append(s.idle, w)
	}()
	return use(w)
}
