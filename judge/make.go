package judge

import (
	"context"
	"fmt"
	"slices"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/run/ordered"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/spec/recipe"
	"cpjudge/judge/problem"
)

// Make returns opts.Cases, or else all the problem's, with the data that gen and answers
// lines give them. It takes from the cache what it can, and validates each generated
// input. The data lasts until the Session is closed. Submit calls it by itself.
//
// The error for a program that fails wraps a *Failure, and that for a refused input an *InvalidError.
func (s *Session) Make(ctx context.Context, opts Options) ([]problem.Case, error) {
	d := s.describe()
	if opts.Cases == nil {
		opts.Cases = d.Cases
	}
	made, _, err := s.make(ctx, d, opts)
	return made, err
}

// A maker is one call of Make, once its programs are built.
type maker struct {
	session *Session
	spec    spec.Spec
	cache   *cache.Data
	makerPrograms
	repeats map[string]int // by case, how many earlier ones have the same call
}

// make also returns what had to be guessed in calling the references.
func (s *Session) make(ctx context.Context, d spec.Spec, opts Options) ([]problem.Case, []string, error) {
	var unmade []int
	for i, c := range opts.Cases {
		if d.IsUnmade(c) {
			unmade = append(unmade, i)
		}
	}
	if unmade == nil {
		return opts.Cases, nil, nil
	}
	report := func(done int) {
		if opts.Progress != nil {
			opts.Progress(Progress{Source: "generating cases", Done: done, Total: len(unmade), Making: true})
		}
	}
	report(0)
	m := maker{session: s, spec: d, repeats: repeatsIn(d.Cases)}
	var err error
	if m.cache, err = s.openData(); err != nil {
		return nil, nil, err
	}
	if m.makerPrograms, err = s.buildMakers(ctx, d, opts); err != nil {
		return nil, nil, &spec.HelperError{Err: err}
	}
	made := slices.Clone(opts.Cases)
	makeOne := func(ctx context.Context, i int) (problem.Case, error) { return m.make(ctx, opts.Cases[unmade[i]]) }
	accept := func(i int, c problem.Case) bool {
		made[unmade[i]] = c
		report(i + 1)
		return true
	}
	if err := ordered.Run(ctx, len(unmade), opts.Jobs, makeOne, accept); err != nil {
		return nil, nil, &spec.HelperError{Err: err}
	}
	return made, m.guesses(), nil
}

// repeatsIn tells apart the cases that have the same call, since a generator may seed itself.
func repeatsIn(cases []problem.Case) map[string]int {
	repeats, seen := map[string]int{}, map[string]int{}
	for _, c := range cases {
		if input := c.Input.Recipe; input != nil {
			call := input.String()
			repeats[c.Name] = seen[call]
			seen[call]++
		}
	}
	return repeats
}

// make takes the three steps of a case: its input, the validators, and its answer.
func (m maker) make(ctx context.Context, c problem.Case) (problem.Case, error) {
	reference, input := m.spec.ReferenceFor(c), c.Input.Recipe
	var (
		digest string
		err    error
	)
	if input == nil {
		digest, err = spec.Digest(c.Input)
	} else if c.Input, digest, err = m.input(ctx, input); err == nil {
		err = m.validate(ctx, c, input, digest)
	}
	if err != nil || reference == nil {
		return c, err
	}
	answer, err := m.answer(ctx, m.references[reference.Source], c, digest)
	if err != nil {
		return c, fmt.Errorf("%s: the reference failed on case %s: %w", m.spec.Name, text.Escape(c.Name), err)
	}
	c.Answer = &answer
	return c, nil
}

func (m maker) input(ctx context.Context, in *recipe.Input) (_ problem.Data, digest string, _ error) {
	generator := m.generators[in.Generator.Source]
	facts := slices.Concat([]string{"input", generator.identity, fmt.Sprint(m.repeats[in.Case()])}, in.Args())
	made, err := m.cache.Get(facts, func(path string) error {
		return m.session.generateInto(ctx, path, generator.Program, in.Args())
	}, generator.built.Trace)
	if err != nil {
		err = fmt.Errorf("%s: the generator of case %s failed: %w", in.Generator.Where(m.spec.Name), in.Case(), err)
	}
	return problem.Data{Path: made.Path}, made.Digest, err
}

func (m maker) validate(ctx context.Context, c problem.Case, in *recipe.Input, digest string) error {
	test := m.spec.Open(c)
	if m.spec.Input == nil && test.Validators == nil {
		return nil
	}
	rules := spec.Spec{Input: m.spec.Input.For(c.Name), Signature: m.spec.Signature}.Declarations()
	facts, err := m.withFiles(append(rules, digest), test, test.Validators...)
	if err == nil {
		check := func() error { return m.session.ValidateCase(ctx, c) }
		err = m.cache.Pass(facts, check, m.tracesOf(test.Validators...)...)
	}
	if err != nil {
		return fmt.Errorf("%s: the input of case %s, from %s: %w",
			in.Generator.Where(m.spec.Name), c.Name, text.Escape(in.String()), err)
	}
	return nil
}
