package judge

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"

	"cpjudge/judge/internal/signature"
	"cpjudge/judge/internal/text"
	"cpjudge/judge/problem"
)

// An InvalidError says why the problem does not allow an input.
type InvalidError struct{ Reason string }

func (e *InvalidError) Error() string { return e.Reason }

// Validate holds an input against the problem's description and validator.
// The error is an *InvalidError if either refuses it.
func (s *Session) Validate(ctx context.Context, input problem.Data) error {
	if s.problem.Input == nil && s.problem.Validator == nil {
		return nil
	}
	// Even verbatim data is tidied here: a validator is strict about line endings, and they vary with where a package was made.
	tidy := !s.problem.CheckerFor("").Builtin.Exact()
	return s.withWorker(func(w *worker) error {
		if s.problem.Input != nil {
			data, err := view(&w.file, input)
			if err != nil {
				return err
			}
			if err := s.fitsDescription(text.Tidy(data)); err != nil {
				return &InvalidError{err.Error()}
			}
		}
		if s.problem.Validator == nil {
			return nil
		}
		return w.askValidator(ctx, input, tidy)
	})
}

func (s *Session) fitsDescription(data []byte) error {
	err := s.problem.Input.Validate(data, false)
	if err == nil || s.problem.Signature == nil {
		return err
	}
	// A method's arguments may be named, bracketed or one a line.
	args, notArguments := s.problem.Signature.Arguments(data)
	if notArguments != nil {
		return err
	}
	plain := signature.Plain(args)
	if slices.EqualFunc(bytes.Fields(plain), bytes.Fields(data), bytes.Equal) {
		plain = data // for its line numbers
	}
	return s.problem.Input.Validate(plain, true)
}

func (w *worker) askValidator(ctx context.Context, input problem.Data, tidy bool) error {
	h := w.problem.Validator
	program, err := w.buildHelper(ctx, h)
	if err != nil {
		return err
	}
	if err := w.helper.reset(); err != nil {
		return err
	}
	o, err := w.runOn(ctx, &w.helper, w.helper.command(program, h.Args...), input, tidy)
	if err != nil {
		return err
	}
	message := text.LogEnd(w.helper.message(), logLines)
	valid, invalid := o.Exit == 0, o.Exit == 3 || o.Exit == 1
	if h.Kattis {
		valid, invalid = o.Exit == 42, o.Exit != 42
	}
	// Validators in Python are a list of assertions, so a failed one is a refusal, not a crash.
	asserted := bytes.Contains(w.helper.log(), []byte("AssertionError"))
	switch ended := o.Exceeded == 0 && o.Signal == 0; {
	case ended && valid:
		return nil
	case ended && invalid && (asserted || !w.helper.crashed()):
		return &InvalidError{"the validator " + program.name + " refuses it: " + cmp.Or(strings.Join(message, "\n    "), o.Describe(program.limits))}
	}
	failure := &Failure{"the validator " + program.name, CaseResult{Verdict: JE, Message: o.Describe(program.limits)}}
	failure.show("validator", message)
	return failure
}
