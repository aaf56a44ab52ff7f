package judge

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/run/observe"
	"cpjudge/judge/internal/run/ordered"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/spec/setup"
	"cpjudge/judge/problem"
)

// An identified program has the key by which its work is cached.
type identified struct {
	*Program
	identity string
}

// makerPrograms are the programs that make some cases. The helpers are validators, interactors and checkers.
type makerPrograms struct {
	generators, references, helpers map[setup.File]identified
}

// A wantedProgram is one that is yet to be built, with the map that it belongs in.
type wantedProgram struct {
	role   string
	source setup.File
	build  func(context.Context, spec.Spec, Source) (*Program, error)
	into   map[setup.File]identified
}

// buildMakers builds, in parallel, the programs that opts.Cases need.
func (s *Session) buildMakers(ctx context.Context, d spec.Spec, opts Options) (makerPrograms, error) {
	programs := makerPrograms{map[setup.File]identified{}, map[setup.File]identified{}, map[setup.File]identified{}}
	var wanted []wantedProgram
	want := func(w wantedProgram) {
		if _, known := w.into[w.source]; !known {
			w.into[w.source], wanted = identified{}, append(wanted, w)
		}
	}
	for _, c := range opts.Cases {
		if input := c.Input.Recipe; input != nil {
			want(wantedProgram{"generator", input.Generator.Source, s.buildTool, programs.generators})
			for _, validator := range d.Open(c).Validators {
				want(wantedProgram{"validator", sourceOf(validator), s.buildHelper, programs.helpers})
			}
		}
		if reference := d.ReferenceFor(c); reference != nil {
			want(wantedProgram{"reference", reference.Source, s.buildReference, programs.references})
			test := d.Open(c)
			if giver := inputGiver(d, test); giver != nil {
				role := "interactor"
				if giver != test.Interactor {
					role = "checker"
				}
				want(wantedProgram{role, sourceOf(giver), s.buildHelper, programs.helpers})
			}
		}
	}
	buildOne := func(ctx context.Context, i int) (identified, error) {
		w := wanted[i]
		src := Source{Path: w.source.Path, Name: w.source.Name, Watch: observe.From(ctx).Watch}
		program, err := w.build(ctx, d, src)
		if err != nil {
			return identified{}, fmt.Errorf("%s: cannot build the %s: %w", d.Name, w.role, err)
		}
		return identified{program, program.built.Identity()}, nil
	}
	accept := func(i int, built identified) bool {
		wanted[i].into[wanted[i].source] = built
		return true
	}
	return programs, ordered.Run(ctx, len(wanted), opts.Jobs, buildOne, accept)
}

// guesses tells what had to be chosen in calling the references' methods.
func (p makerPrograms) guesses() (all []string) {
	for source, reference := range p.references {
		for _, guess := range reference.Guesses() {
			all = append(all, "in the reference "+text.Escape(source.Name)+", "+guess)
		}
	}
	slices.Sort(all)
	return all
}

func sourceOf(h *problem.Helper) setup.File { return setup.File{Name: h.Name, Path: h.Path} }

// buildHelper builds through s.helper, so that the cache key is that of the program which later runs.
func (s *Session) buildHelper(ctx context.Context, d spec.Spec, src Source) (*Program, error) {
	h, err := s.helper(ctx, d, "", &problem.Helper{Name: src.Name, Path: src.Path})
	return h.program, err
}

// buildReference builds a solution that is the problem's own: it is not confined, and may be a slow one.
func (s *Session) buildReference(ctx context.Context, d spec.Spec, src Source) (*Program, error) {
	r := src.request(d)
	r.Signature, r.Setup, r.Trace = d.Signature, d.Setup, true
	return s.build(ctx, src, r, solutionLimits(problem.Limits{
		Time:   cmp.Or(d.Setup.HelperTime, max(10*time.Second, 5*d.Limits.Time)),
		Memory: max(d.Limits.Memory, cmp.Or(d.Setup.HelperMemory, 2*units.GiB)),
		Output: max(d.Limits.Output, units.GiB),
	}))
}

// tracesOf returns what tells the cache of the files that some helpers load.
func (p makerPrograms) tracesOf(helpers ...*problem.Helper) []cache.Trace {
	var traces []cache.Trace
	for _, h := range helpers {
		if h != nil {
			traces = append(traces, p.helpers[sourceOf(h)].built.Trace)
		}
	}
	return traces
}

// withFiles adds to the facts of a run the files that it is supplied with, and the helpers that take part.
func (p makerPrograms) withFiles(facts []string, test spec.Case, helpers ...*problem.Helper) ([]string, error) {
	facts = slices.Clip(facts)
	for _, h := range helpers {
		if h != nil {
			facts = append(facts, fmt.Sprintf("%s %t %q", p.helpers[sourceOf(h)].identity, h.Kattis, h.Args))
		}
	}
	for _, supplied := range test.Supplies {
		members, err := supplied.Members()
		if err != nil {
			return nil, err
		}
		for _, m := range members {
			digest, err := spec.Digest(problem.Data{Path: m.Path})
			if err != nil {
				return nil, err
			}
			facts = append(facts, m.Name, digest)
		}
	}
	return facts, nil
}
