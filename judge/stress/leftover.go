package stress

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strconv"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/problem"
)

// A test's output cannot depend on the tests before it in the same input. So a solution can be
// shown wrong without any answer, by running the two halves of its tests apart.

var (
	countsTests = lazy.Regexp(`(?i)^(t|tt|tc|tests?|(test_?)?cases)(:|$)`)
	testNumber  = lazy.Regexp(`(?im)^\s*(?:[a-z ]*#|case|test|test case|scenario|data set)\s*\d+`)
	lineNumber  = lazy.Regexp(`(?m)^(\d+)[.:)]? `)
)

// canSplit reports whether the tests of an input stand alone and have one right answer each.
// A stored case of several tests that the solution passes can tell; otherwise the count's name must.
func (s *search) canSplit(ctx context.Context, cases []problem.Case) bool {
	if s.spec.Input == nil || s.spec.Signature != nil || s.spec.Interactor != nil || s.spec.Setup.Passes > 0 ||
		s.spec.Open(problem.Case{}).Checker.Program != nil || s.spec.Caveats != nil {
		return false
	}
	for _, c := range cases {
		if c.Answer == nil || len(s.spec.Input.Subtests(c.Input.Bytes)) < 2 {
			continue
		}
		whole, err := s.session.Try(ctx, s.solution, c.Input.Bytes)
		if checked, _ := s.session.CheckCase(ctx, c, whole.Output); err == nil && checked.Verdict == judge.AC {
			apart, _ := s.runApart(ctx, c.Input.Bytes, whole.Output)
			return apart != nil && !s.differs(ctx, whole.Output, apart)
		}
	}
	return countsTests().MatchString(s.spec.Input.String())
}

// withoutAnswer runs the solution for the failures that need no reference.
func (s *search) withoutAnswer(ctx context.Context, c candidate) (judge.CaseResult, error) {
	whole, err := s.session.Try(ctx, s.solution, c.Data)
	if err != nil || whole.Verdict != judge.AC || !s.splits {
		return whole.CaseResult, err
	}
	apart, first := s.runApart(ctx, c.Data, whole.Output)
	if apart == nil || !s.differs(ctx, whole.Output, apart) {
		return whole.CaseResult, ctx.Err()
	}
	if again, err := s.session.Solve(ctx, s.solution, c.Data); err != nil || !bytes.Equal(again, whole.Output) {
		return whole.CaseResult, ctx.Err() // its output changes from run to run in any case
	}
	const lines = 20
	whole.Verdict = judge.WA
	whole.Message = fmt.Sprintf("the output changes when the tests from number %d on are run alone: "+
		"state is left over from one test to the next", first+1)
	whole.Note = "if several answers are right, this is no fault: declare a checker program"
	whole.Excerpts = []judge.Excerpt{
		{Title: "input", Lines: text.Head(c.Data, 2*lines)},
		{Title: "output", Lines: text.Head(whole.Output, lines)},
		{Title: "output, run apart", Lines: text.Head(apart, lines)},
	}
	return whole.CaseResult, nil
}

// runApart returns the outputs for the two halves of an input's tests, joined, and how many the first has.
// It returns nil unless the whole output begins as the first half's, which shows that tests are answered one by one.
func (s *search) runApart(ctx context.Context, input, whole []byte) (output []byte, first int) {
	tests := s.spec.Input.Subtests(input)
	if first = len(tests) / 2; first == 0 {
		return nil, 0
	}
	for _, half := range [][][]byte{tests[:first], tests[first:]} {
		data := slices.Concat(fmt.Appendln(nil, len(half)), slices.Concat(half...))
		if valid, _ := s.valid(ctx, data); !valid {
			return nil, 0
		}
		more, err := s.session.Solve(ctx, s.solution, data)
		if err != nil || output == nil && !continues(whole, more) {
			return nil, 0
		}
		output = slices.Concat(output, bytes.TrimRight(more, " \r\n"), []byte("\n"))
	}
	return output, first
}

// continues reports whether whole is start and then more words. One total for all tests is not, even if it begins so.
func continues(whole, start []byte) bool {
	rest, found := bytes.CutPrefix(bytes.TrimSpace(whole), bytes.TrimSpace(start))
	return found && len(bytes.TrimSpace(rest)) < len(rest)
}

// differs asks the problem's checker, once the tests' own numbers are left out.
func (s *search) differs(ctx context.Context, whole, apart []byte) bool {
	numbers := testNumber()
	if hasNumberedLines(whole) {
		numbers = lineNumber()
	}
	checked, err := s.session.Check(ctx, numbers.ReplaceAll(whole, nil), numbers.ReplaceAll(apart, nil))
	return err == nil && checked.Verdict == judge.WA
}

// hasNumberedLines reports whether the lines begin with 1, 2, 3 and so on, and have more after that.
func hasNumberedLines(output []byte) bool {
	count := 0
	for line := range bytes.Lines(bytes.TrimSpace(output)) {
		count++
		found := lineNumber().FindSubmatch(bytes.TrimSpace(line))
		if found == nil || string(found[1]) != strconv.Itoa(count) {
			return false
		}
	}
	return true
}
