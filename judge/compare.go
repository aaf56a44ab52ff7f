package judge

import (
	"bytes"
	"context"
	"fmt"

	"cpjudge/judge/check"
	"cpjudge/judge/internal/signature"
	"cpjudge/judge/internal/text"
	"cpjudge/judge/problem"
)

// Check judges an output that came from elsewhere, as if to an empty input.
func (s *Session) Check(ctx context.Context, output, answer []byte) (CaseResult, error) {
	a := attempt{test: problem.Case{Answer: &problem.Data{Bytes: answer}}, tidy: s.problem.Tidies(""), output: output}
	err := s.withWorker(func(w *worker) error {
		a.worker = w
		return a.check(ctx)
	})
	return a.CaseResult, err
}

// check gives the verdict on an output.
func (a *attempt) check(ctx context.Context) error {
	checker := a.problem.CheckerFor(a.Name)
	switch interactor := a.problem.Interactor; {
	case interactor != nil && a.program != nil && (interactor.Kattis || checker.Program == nil && !a.hasOutputAndAnswer()):
		a.Verdict = AC // the interactor has accepted, and has left nothing to check
		return nil
	case a.test.Answer == nil && interactor == nil:
		a.set(Unjudged, "the case has no answer")
		return nil
	case checker.Program != nil:
		return a.askChecker(ctx, checker.Program)
	}
	answer, err := view(&a.answer, *a.test.Answer)
	if err != nil {
		return err
	}
	// The answer is tidied only if need be: that saves a pass over it, and an
	// output that equals it byte for byte is right whatever it holds.
	c, err := a.compare(checker.Builtin, answer)
	if !c.OK && a.tidy {
		if tidied := text.Tidy(answer); !bytes.Equal(tidied, answer) {
			c, err = a.compare(checker.Builtin, tidied)
		}
	}
	a.Verdict, a.Note = AC, c.Note
	if err != nil || c.OK {
		return err
	}
	a.set(WA, c.Message)
	a.show("expected", text.Around(c.answer, c.AnswerAt))
	if len(c.output) == 0 {
		a.show("output", []string{"(nothing)"})
		if a.problem.Signature != nil && a.program != nil {
			a.Note = "it was run as a whole program: only C++, Java, Python and Go sources without an entry point are called as methods"
		}
	}
	a.show("output", text.Around(c.output, c.OutputAt))
	return nil
}

func (a *attempt) hasOutputAndAnswer() bool {
	return len(a.output) > 0 && a.test.Answer != nil && len(bytes.TrimSpace(a.start(*a.test.Answer, a.tidy))) > 0
}

// A comparison is a checker's result, with the texts that its offsets refer to.
type comparison struct {
	check.Result
	output, answer []byte
}

func (a *attempt) compare(checker check.Checker, answer []byte) (comparison, error) {
	if a.returned == nil {
		return compareText(checker, a.output, answer)
	}
	result := a.problem.Signature.Result
	want, err := a.problem.Signature.ReadResult(answer)
	switch {
	case err != nil && result.IsPrintable(answer):
		return compareText(checker, a.returned.Write(signature.Printed), answer)
	case err != nil:
		return comparison{}, fmt.Errorf("the answer does not fit the signature: %w", err)
	}
	// {1, 2} and [1,2] are one value, so both sides are written the same way.
	output, answer := a.returned.Write(signature.Tokens), want.Write(signature.Tokens)
	if _, unreadable := checker.Compare(answer, answer); unreadable != nil && result.Depth > 0 {
		checker = check.Checker{} // "int" knows no brackets, and the integers are canonical already
	}
	c, err := compareText(checker, output, answer)
	if c.OK || err != nil || result.Scalar == signature.Double || bytes.Equal(output, a.output) && result.Scalar != signature.String {
		return c, err
	}
	// Without a tolerance, the first difference can be shown in the notation that the user knows.
	c.output, c.answer = bytes.TrimSpace(a.output), bytes.TrimSpace(want.Write(signature.Site))
	exact, _ := check.Parse("exact")
	difference, _ := exact.Compare(c.output, c.answer) // neither can fail
	at := difference.OutputAt
	c.OutputAt, c.AnswerAt, c.Note = at, at, ""
	c.Message = fmt.Sprintf("expected %s, got %s", text.Clip(c.answer, at, text.Width/2), text.Clip(c.output, at, text.Width/2))
	return c, nil
}

func compareText(checker check.Checker, output, answer []byte) (comparison, error) {
	result, err := checker.Compare(output, answer)
	return comparison{result, output, answer}, err
}
