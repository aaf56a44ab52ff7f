package judge

import (
	"context"

	"cpjudge/judge/check"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/spec"
)

// A checker gives the verdict on the output of a program that has ended well.
type checker interface {
	check(ctx context.Context, w *pool.Worker, test spec.Case, got output) (finding, error)
}

// checkerFor chooses a case's checker, and builds it if it is a program.
func (s *Session) checkerFor(ctx context.Context, d spec.Spec, test spec.Case) (checker, error) {
	if test.Checker.Program != nil {
		program, err := s.helper(ctx, d, "checker", test.Checker.Program)
		return programChecker{program}, err
	}
	return builtinChecker{test.Checker.Builtin}, nil
}

var unanswered = finding{verdict: Unjudged, message: "the case has no answer"}

// noAnswer stands in for the checker of a case that has nothing to check against.
type noAnswer struct{}

func (noAnswer) check(context.Context, *pool.Worker, spec.Case, output) (finding, error) {
	return unanswered, nil
}

// anyOutput stands in for the checker of a solution that is trusted.
type anyOutput struct{}

func (anyOutput) check(context.Context, *pool.Worker, spec.Case, output) (finding, error) {
	return finding{verdict: AC}, nil
}

// A programChecker asks one of the problem's own programs.
type programChecker struct{ helper }

func (c programChecker) check(ctx context.Context, w *pool.Worker, test spec.Case, got output) (finding, error) {
	call, err := c.prepare(&w.Helper, test, got.bytes())
	if err != nil {
		return finding{}, err
	}
	outcome, err := w.Helper.Run(ctx, w.Helper.Command(c.program.start, call.args...), call.stdin)
	if err != nil {
		return finding{}, err
	}
	return c.findingOf(&w.Helper, outcome), nil
}

// A builtinChecker compares the output with the answer.
type builtinChecker struct{ rule check.Checker }

func (c builtinChecker) check(_ context.Context, w *pool.Worker, test spec.Case, got output) (finding, error) {
	answer, err := test.Answer.BytesFor(got.bytes(), &w.Answer)
	if err != nil {
		return finding{}, err
	}
	compared, err := got.compare(c.rule, answer)
	if err != nil {
		return finding{}, err
	}
	if compared.OK {
		return finding{verdict: AC, note: compared.Note}, nil
	}
	shown := &difference{text.Around(compared.answer, compared.AnswerAt), []string{"(nothing)"}, compared}
	if len(compared.output) > 0 {
		shown.output = text.Around(compared.output, compared.OutputAt)
	}
	return finding{verdict: WA, message: compared.Message, note: compared.Note, difference: shown}, nil
}

// An output is what a solution gave.
type output interface {
	bytes() []byte
	compare(rule check.Checker, answer []byte) (comparison, error)
}

// A comparison is a built-in checker's result, with the texts that its offsets refer to.
type comparison struct {
	check.Result
	output, answer []byte
}

// plainText is an output that is compared as it was written.
type plainText []byte

func (t plainText) bytes() []byte { return t }

func (t plainText) compare(rule check.Checker, answer []byte) (comparison, error) {
	result, err := rule.Compare(t, answer)
	return comparison{Result: result, output: t, answer: answer}, err
}
