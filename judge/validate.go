package judge

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// An InvalidError says why the problem does not allow an input.
type InvalidError struct{ Reason string }

func (e *InvalidError) Error() string { return e.Reason }

// Validate holds an input against the problem's description, and the validators that are for all cases.
// The error is an *InvalidError if one of them refuses it.
func (s *Session) Validate(ctx context.Context, input problem.Data) error {
	return s.ValidateCase(ctx, problem.Case{Input: input})
}

// ValidateCase is Validate with the bounds and the validators that are for a case of that name, too.
func (s *Session) ValidateCase(ctx context.Context, c problem.Case) error {
	d := s.describe()
	if d.Input = d.Input.For(c.Name); d.Input != nil {
		if err := files.WhileMapped(func() error { return fitsDescription(d, c.Input) }); err != nil {
			return err
		}
	}
	test := d.Open(c)
	test.Input = d.OpenForValidator(c.Input)
	for _, declared := range test.Validators {
		if err := s.runValidator(ctx, d, declared, test); err != nil {
			return err
		}
	}
	return nil
}

func (s *Session) runValidator(ctx context.Context, d spec.Spec, declared *problem.Helper, test spec.Case) error {
	validator, err := s.helper(ctx, d, "validator", declared)
	if err != nil {
		return err
	}
	w, err := s.pool.Borrow(ctx)
	if err != nil {
		return err
	}
	defer s.pool.Release(w)
	return validator.validate(ctx, &w.Helper, test)
}

func fitsDescription(d spec.Spec, input problem.Data) error {
	var view files.View
	defer view.Release()
	data, err := spec.Cleaned(input).Bytes(&view)
	if err != nil {
		return err
	}
	err = d.Input.Validate(data, false)
	if err != nil && d.Signature != nil {
		// A method's arguments may be named, bracketed or one a line.
		if plain, notArguments := d.Signature.ToPlain(data); notArguments == nil {
			if slices.EqualFunc(bytes.Fields(plain), bytes.Fields(data), bytes.Equal) {
				plain = data // for its line numbers
			}
			err = d.Input.Validate(plain, true)
		}
	}
	if err != nil {
		return &InvalidError{err.Error()}
	}
	return nil
}

func (h helper) validate(ctx context.Context, box *pool.Box, test spec.Case) error {
	if err := furnish(box, h.program, test.Supplies); err != nil {
		return err
	}
	outcome, err := box.Run(ctx, box.Command(h.program.start, h.args...), test.Input)
	if err != nil {
		return err
	}
	validity := JE
	if outcome.Exited() {
		validity = h.protocol.validity(outcome.Exit)
	}
	if validity == AC {
		return nil
	}
	name, ending := "the validator "+h.program.name, outcome.Describe(h.program.limits)
	message := text.LogEnd(h.message(box), logLines)
	// Validators in Python are a list of assertions, so a failed one is a refusal, not a crash.
	asserted := bytes.Contains(box.Stderr(), []byte("AssertionError"))
	if validity == WA && (asserted || !h.crashed(box)) {
		return &InvalidError{name + " refuses it: " + cmp.Or(strings.Join(message, "\n    "), ending)}
	}
	return &Failure{name, CaseResult{Verdict: JE, Message: ending, Excerpts: excerpt("validator", message)}}
}
