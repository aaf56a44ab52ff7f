package judge

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/run/proc"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/spec/setup"
	"cpjudge/judge/problem"
)

// A Source says where a program comes from: a Path, or else a Command.
type Source struct {
	Path     string // a source file, a folder of them, or an executable
	Command  []string
	Name     string   // for messages, if not Path
	Language string   // overrides the file's extension
	Entry    string   // the file or class in which a folder's program starts
	Debug    bool     // build with sanitizers, and relax the limits to suit
	Flags    []string // for the compiler or interpreter, after the language's own
	// NoChecks keeps Submit from building a C++ method with sanitizers, as LeetCode does.
	NoChecks bool
	// Watch, if set, is told of each local file that the program is made from.
	Watch func(path string)
}

func (s Source) String() string { return cmp.Or(s.Name, s.Path, strings.Join(s.Command, " ")) }

// A Program is a built Source. It lasts until its Session is closed.
type Program struct {
	name   string
	built  *build.Program
	limits proc.Limits
	start  *pool.Invocation
	// frozen returns the Program to run in this one's place, once its source has been edited.
	frozen func() (*Program, error)
	edited atomic.Bool
	// checked builds the same source with only the quick checks. It is nil unless this is a solution's Debug build.
	checked func(context.Context) (*Program, error)
	// plain builds the same source without checks. It is nil unless this is a method that has the site's.
	plain func() (*Program, error)
	notes []string // on how it was built, safe to print
}

// IsMethod reports whether a driver calls the program's method, so that it does not read its input itself.
func (p *Program) IsMethod() bool { return p.built.Plan != nil }

// Warnings returns the first of the compiler's warnings that usually mean a bug, safe to print.
func (p *Program) Warnings() []string {
	const most = 10
	warnings := p.built.Warnings()
	warnings = warnings[:min(len(warnings), most)]
	for i, warning := range warnings {
		warnings[i] = text.Escape(warning)
	}
	return warnings
}

// Guesses tells what had to be chosen in calling a method, such as which of two. They are safe to print.
func (p *Program) Guesses() []string {
	if !p.IsMethod() {
		return nil
	}
	var guesses []string
	for _, guess := range p.built.Plan.Guesses {
		guesses = append(guesses, text.Escape(guess))
	}
	return guesses
}

func (p *Program) appliedLimits() problem.Limits {
	return problem.Limits{Time: p.limits.CPU, Memory: p.limits.Memory, Output: p.limits.Output}
}

// Build builds a solution. A compile error is a *Failure.
func (s *Session) Build(ctx context.Context, src Source) (*Program, error) {
	return s.buildSolution(ctx, s.describe(), src)
}

// BuildChecked builds a solution with those checks of Source.Debug that are quick enough for any input.
// A run of it is RE only if a check reports a fault, and its time and memory say nothing of the solution's.
// The error is errors.ErrUnsupported if the source's language has no checks.
func (s *Session) BuildChecked(ctx context.Context, src Source) (*Program, error) {
	return s.buildChecked(ctx, s.describe(), src)
}

func (s *Session) buildChecked(ctx context.Context, d spec.Spec, src Source) (*Program, error) {
	if src.Path == "" {
		return nil, errors.ErrUnsupported
	}
	r := s.solutionRequest(d, src)
	r.Mode = build.Checked
	return s.build(ctx, src, r, solutionLimits(d.Limits))
}

// BuildTool builds a program that is no solution, such as a generator, to run under generous limits.
func (s *Session) BuildTool(ctx context.Context, src Source) (*Program, error) {
	return s.buildTool(ctx, s.describe(), src)
}

func (s *Session) buildSolution(ctx context.Context, d spec.Spec, src Source) (*Program, error) {
	p, err := s.build(ctx, src, s.solutionRequest(d, src), solutionLimits(d.Limits))
	if err == nil && p.built.Mode == build.Debug {
		p.checked = func(ctx context.Context) (*Program, error) { return s.buildChecked(ctx, d, src) }
	}
	return p, err
}

func (s *Session) solutionRequest(d spec.Spec, src Source) build.Request {
	r := src.request(d)
	r.Signature, r.Setup = d.Signature, d.Setup
	if s.pool.Sandboxed() {
		secrets := slices.Concat(d.Paths(), s.pool.Secrets(), []string{filepath.Dir(src.Path)})
		r.Confinement = s.pool.Builder().Confine(secrets...)
	}
	return r
}

func (s *Session) buildTool(ctx context.Context, d spec.Spec, src Source) (*Program, error) {
	r := src.request(d)
	// Without one of these, none of its work is cached.
	r.Trace = d.TracesHelpers || len(d.Recipes.Generators)+len(d.Recipes.References) > 0
	return s.build(ctx, src, r, proc.Limits{
		CPU:    cmp.Or(d.Setup.HelperTime, max(10*time.Second, 5*d.Limits.Time)),
		Sleep:  5 * time.Second,
		Memory: cmp.Or(d.Setup.HelperMemory, 2*units.GiB),
		Stack:  512 * units.MiB,
		Output: units.GiB,
	})
}

func solutionLimits(l problem.Limits) proc.Limits {
	return proc.Limits{CPU: l.Time, Sleep: 2*l.Time + time.Second, Memory: l.Memory, Stack: l.Memory, Output: l.Output}
}

func (s Source) request(d spec.Spec) build.Request {
	declared := d.Setup.BuildOf(s.Name)
	mode := build.Ordinary
	if s.Debug {
		mode = build.Debug
	}
	return build.Request{
		Path:     s.Path,
		Name:     s.String(),
		Language: cmp.Or(s.Language, declared.Language),
		Prefer:   d.Prefer,
		Entry:    s.Entry,
		Mode:     mode,
		Flags:    slices.Concat(declared.Flags, s.Flags),
		Watch:    s.Watch,
		Setup:    setup.Setup{Undefined: d.Setup.Undefined, Site: d.Setup.Site, OwnFiles: d.Setup.OwnFiles},
	}
}

func (s *Session) build(ctx context.Context, src Source, r build.Request, limits proc.Limits) (*Program, error) {
	var (
		name  = text.Escape(src.String())
		built *build.Program
		err   error
	)
	if src.Path == "" {
		built, err = s.pool.Builder().Command(ctx, src.Command, r)
	} else {
		built, err = s.pool.Build(ctx, r)
	}
	if failed, ok := errors.AsType[*build.CompileError](err); ok {
		const compilerLines = 40
		return nil, &Failure{name, CaseResult{
			Verdict:  CE,
			Message:  text.Escape(failed.Summary),
			Excerpts: excerpt("compiler", text.Log(failed.Output, compilerLines)),
		}}
	}
	if err != nil {
		return nil, err
	}
	// Checks are slow, and sanitizers keep a shadow of memory. A method's own checks get no more: see site_checks.go.
	if r.Mode != build.Ordinary && built.Mode != build.Ordinary {
		limits.CPU *= 10
		limits.Stack *= 4
		limits.Memory = 5*limits.Memory + 512*units.MiB
	}
	return s.keep(name, built, limits), nil
}

// keep makes a Program that lasts until the Session is closed.
func (s *Session) keep(name string, built *build.Program, limits proc.Limits) *Program {
	args, env := built.Invocation(limits)
	start := &pool.Invocation{Args: args, Env: env, Limits: limits, Sandbox: built.Sandbox}
	start.ForkServer = built.ForkServer(args)
	p := &Program{
		name:   name,
		built:  built,
		limits: limits,
		start:  start,
		frozen: sync.OnceValues(func() (*Program, error) {
			frozen, err := built.Frozen()
			if err != nil {
				return nil, err
			}
			return s.keep(name, frozen, limits), nil
		}),
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.programs = append(s.programs, p)
	return p
}

// stderr returns what the program has written there, with the user's file names.
func (p *Program) stderr(box *pool.Box) []byte {
	log := box.Stderr()
	if len(log) == 0 {
		return nil
	}
	return p.built.UserNames(log)
}
