package stress

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/problem"
)

// A trial is the outcome of one input.
type trial struct {
	candidate
	answer   []byte
	result   judge.CaseResult // no verdict if there was no input
	compared bool             // with an answer, or by an interactor
	byCheck  bool             // only the checked build failed
	byState  bool             // it failed only after other inputs, in one process
	gaveUp   error            // why the reference had no answer, if the input was too much for it
	slowest  time.Duration    // the CPU time of the slower program
}

// try judges the solution on one input, by the reference's answer if it is within reach.
// With checks, an input that passes goes to the checked build too.
func (s *search) try(ctx context.Context, c candidate, checks bool) (t trial, err error) {
	t.candidate = c
	if err = s.answer(ctx, &t, nil); err == nil {
		err = s.judge(ctx, &t, checks)
	}
	return t, err
}

// judge is the solution's half of a trial.
func (s *search) judge(ctx context.Context, t *trial, checks bool) (err error) {
	c := t.candidate
	if t.compared = t.answer != nil || s.spec.Interactor != nil; t.compared {
		test := problem.Case{Input: problem.Data{Bytes: c.Data}}
		if t.answer != nil {
			test.Answer = &problem.Data{Bytes: t.answer}
		}
		t.result, err = s.session.Judge(ctx, s.solution, test)
	} else {
		t.result, err = s.withoutAnswer(ctx, c)
	}
	t.slowest = max(t.slowest, t.result.CPU)
	if err == nil && t.result.Verdict == judge.JE {
		err = &judge.Failure{Program: "the problem or its reference is at fault", CaseResult: t.result}
	}
	if err == nil && checks && !t.result.Verdict.Rejects() {
		s.check(ctx, t)
	}
	if err == nil && checks && !t.result.Verdict.Rejects() {
		s.runAfterOthers(ctx, t)
	}
	return err
}

// check fails a trial that has passed, if a check reports a fault. Time and memory stay those of the ordinary build.
func (s *search) check(ctx context.Context, t *trial) {
	const tooSlow = 2 * time.Second // checks can make a run ten times as long
	if s.checked == nil {
		return
	}
	if t.result.CPU > tooSlow {
		note := "the checks were not run on inputs that take over " + units.Duration(tooSlow)
		s.unchecked.CompareAndSwap(nil, &note)
		return
	}
	ran, err := s.session.Try(ctx, s.checked, t.Data)
	switch {
	case err != nil || ran.Verdict == judge.AC:
	case ran.Verdict == judge.RE:
		ran.CPU, ran.Wall, ran.Memory = t.result.CPU, t.result.Wall, t.result.Memory
		t.result, t.byCheck = ran.CaseResult, true
	default:
		s.unchecked.CompareAndSwap(nil, new("the checks could not run on every input: "+ran.Message))
	}
}

var outOfRecursion = lazy.Regexp(`RecursionError|StackOverflow|Maximum call stack`)

// answer asks the reference. A brute force need not cope with a large input, but must not crash on a small one.
func (s *search) answer(ctx context.Context, t *trial, forks *pool.Forks) error {
	if s.reference == nil || s.failsSlowly.Load() && !s.referenceReach.allows(t.Size) {
		return nil
	}
	ran, err := s.runReference(ctx, t.Data, forks)
	if err != nil {
		return fmt.Errorf("the reference failed: %w", err)
	}
	if t.slowest = ran.CPU; ran.Verdict == judge.AC {
		t.answer = ran.Output
		s.referenceReach.manage(t.Size, ran.CPU)
		return nil
	}
	failure := fmt.Errorf("the reference failed: %w",
		&judge.Failure{Program: s.Result.Reference, CaseResult: ran.CaseResult})
	// The longer a sequence of calls is, the likelier it is to break a rule that the lines lack.
	mayBeSize := t.isLarge() && (!s.isDesign() || s.uncheckedRules() == nil)
	crashed := ran.Verdict == judge.RE && !mayBeSize && !outOfRecursion().Match(ran.Stderr)
	// A hang on an input no larger than some that it has managed is no matter of size.
	hung := s.uncheckedRules() != nil && s.referenceReach.hasManaged(t.Size)
	if crashed || hung || ran.Verdict == judge.JE || !s.referenceReach.fail(t.Size) {
		return failure
	}
	// A quick crash, as of a recursion on a path, costs little, and another shape of that size may do.
	if t.gaveUp = failure; ran.Verdict == judge.TLE || ran.CPU > s.spec.Limits.Time/2 {
		s.failsSlowly.Store(true)
	}
	return nil
}

// failedCheck returns what a checked build makes of an input, if a check reports a fault.
func (s *search) failedCheck(ctx context.Context, checked *judge.Program, c candidate) *judge.CaseResult {
	if checked == nil {
		return nil
	}
	ran, err := s.session.Try(ctx, checked, c.Data)
	if err != nil || ran.Verdict != judge.RE {
		return nil
	}
	return &ran.CaseResult
}

// explain adds to the failure that is left after shrinking what else can be learnt of it.
func (s *search) explain(ctx context.Context) {
	failure := &s.Result.Failure
	add := func(note string) { failure.Note = strings.TrimPrefix(failure.Note+"; "+note, "; ") }
	switch {
	case s.found.byState:
		add("submit shows this only if the stored cases before it leave such state too")
	case s.found.byCheck && s.solution.IsMethod() && s.spec.Signature.IsLeetCode():
		add("a check found this; submit --debug shows it again")
	case s.found.byCheck:
		add("a check found this, and the site may not notice it; submit --debug shows it again")
	case failure.Verdict == judge.WA || failure.Verdict == judge.RE:
		if found := s.failedCheck(ctx, s.checked, s.found.candidate); found != nil {
			failure.Note = "a check finds " + found.Message
		} else if failure.Verdict == judge.WA && s.found.compared {
			add(s.explainMismatch(ctx))
		}
	}
	add(s.growth)
	failure.Note = strings.Trim(failure.Note, "; ")
	if s.found.isLarge() || s.found.words != "" && failure.Verdict == judge.TLE {
		failure.Message = text.Escape(s.found.shape()) + ": " + failure.Message
		s.abridge(failure)
	}
}

// explainMismatch looks for state that is left over, and for a reference that overflows or reads out of bounds itself.
func (s *search) explainMismatch(ctx context.Context) string {
	if apart, err := s.withoutAnswer(ctx, s.found.candidate); err == nil && apart.Verdict == judge.WA {
		return apart.Message
	}
	const small = 1000
	if s.reference == nil || s.found.Length < small && s.found.Magnitude < small {
		return "" // not worth a build
	}
	if found := s.failedCheck(ctx, s.buildChecked(ctx, s.referenceSource), s.found.candidate); found != nil {
		return "the reference may be the one that is wrong, for a check finds " + found.Message
	}
	return ""
}

// abridge keeps only the first lines of a large input.
func (s *search) abridge(failure *judge.CaseResult) {
	const lines = 4
	for i, e := range failure.Excerpts {
		if e.Title == "input" && len(e.Lines) > lines+1 && !s.Full {
			failure.Excerpts[i].Lines = append(e.Lines[:lines:lines], "…")
		}
	}
}

// whyBeyond words the failure of a reference that has given up.
func whyBeyond(gaveUp error) string {
	failure, _ := errors.AsType[*judge.Failure](gaveUp)
	reasons := map[judge.Verdict]string{judge.TLE: "is too slow", judge.MLE: "runs out of memory"}
	return failure.Program + " " + cmp.Or(reasons[failure.Verdict], "fails")
}
