package judge

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"cpjudge/judge/check"
	"cpjudge/judge/internal/method"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// A methodCall runs a source without an entry point: a driver reads the
// arguments, calls the method and writes its result.
type methodCall struct {
	plan *method.Plan
	// example shows how this problem's answers are written. It may be nil.
	example *spec.Data
}

// exampleAnswer returns the problem's first answer if p is a method, whose result is written in that notation.
func exampleAnswer(d spec.Spec, p *Program) *spec.Data {
	if !p.IsMethod() {
		return nil
	}
	if i := slices.IndexFunc(d.Cases, func(c problem.Case) bool { return c.Answer != nil }); i >= 0 {
		return d.Open(d.Cases[i]).Answer
	}
	return nil
}

func (m methodCall) run(ctx context.Context, w *pool.Worker, l launch) (execution, error) {
	input, err := l.test.Input.Bytes(&w.File)
	if err != nil {
		return execution{}, err
	}
	call, err := m.prepare(input, l.test.Answer)
	if missing, ok := errors.AsType[*method.MissingMethod](err); ok {
		return execution{output: plainText(nil), settled: &finding{verdict: RE, message: missing.Error()}}, nil
	}
	if err != nil {
		return execution{}, err
	}
	ran, err := l.onStdin(ctx, w, spec.Verbatim(problem.Data{Bytes: call.Input}))
	if err != nil {
		return execution{}, err
	}
	return m.withResult(ran, call), nil
}

func (m methodCall) prepare(input []byte, answer *spec.Data) (*method.Run, error) {
	var examples [][]byte
	for _, example := range []*spec.Data{answer, m.example} {
		if example == nil {
			continue
		}
		head, err := example.Head()
		if err != nil {
			return nil, err
		}
		examples = append(examples, bytes.Clone(head))
	}
	call, err := m.plan.Prepare(input, examples...)
	if _, isMissing := errors.AsType[*method.MissingMethod](err); err != nil && !isMissing {
		err = fmt.Errorf("the input does not fit the signature: %w", err)
	}
	return call, err
}

// withResult puts the method's result in the place of all that the driver has written.
func (m methodCall) withResult(ran execution, call *method.Run) execution {
	line, printed, returned := method.SplitOutput(ran.output.bytes())
	ran.output, ran.printed = plainText(nil), printed
	if ran.settled != nil {
		return ran
	}
	if !returned {
		ran.settled = &finding{verdict: RE, message: "exited before " + m.plan.Functions[0].Name + " returned"}
		return ran
	}
	result, err := call.Result(line)
	if err == nil {
		ran.output, err = returnedValue{result}, result.Check()
	}
	if err != nil {
		ran.settled = &finding{verdict: WA, message: err.Error()}
	}
	return ran
}

// A returnedValue is an output that is compared as a value, not as text.
type returnedValue struct{ method.Result }

func (r returnedValue) bytes() []byte { return r.Written }

func (r returnedValue) compare(rule check.Checker, answer []byte) (comparison, error) {
	c, err := r.Compare(rule, answer)
	return comparison{Result: c.Result, output: c.Output, answer: c.Answer}, err
}
