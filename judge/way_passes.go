package judge

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// A multiPass starts the solution several times on one case, each time afresh and under the
// whole limits. The checker or the interactor keeps its folder, and gives each next input.
type multiPass struct {
	most    int
	each    way
	checker checker
	// leader is the case's own checker, where that gives the next inputs but checker is a stand-in. It may be nil.
	leader checker
}

// leadsPasses reports whether it is a case's checker that gives the input of each next pass.
func leadsPasses(test spec.Case) bool {
	return test.Interactor == nil && test.Checker.Program != nil && test.Checker.Program.Kattis
}

func (m multiPass) run(ctx context.Context, w *pool.Worker, l launch) (execution, error) {
	release, err := w.Helper.Hold()
	if err != nil {
		return execution{}, err
	}
	defer release()
	var before execution
	first := l.test.Input
	for pass := 1; ; pass++ {
		ran, err := m.runPass(ctx, w, l, pass, first)
		if err != nil {
			return execution{}, err
		}
		ran.outcome.CPU = max(ran.outcome.CPU, before.outcome.CPU)
		ran.outcome.Wall = max(ran.outcome.Wall, before.outcome.Wall)
		ran.outcome.Memory = max(ran.outcome.Memory, before.outcome.Memory)
		switch next := ran.settled.nextInput; {
		case next == nil:
			ran.settled.placeIn(pass, l.test.Input, before.settled)
			return ran, nil
		case pass == m.most:
			return execution{}, fmt.Errorf("the checker asks for more than the %d passes that are declared", m.most)
		default:
			before, l.test.Input = ran, spec.Verbatim(problem.Data{Bytes: next})
		}
		if l, err = l.afresh(w); err != nil {
			return execution{}, err
		}
	}
}

// runPass runs and checks one pass, so its execution is always settled. first is the case's own input.
func (m multiPass) runPass(ctx context.Context, w *pool.Worker, l launch, pass int, first spec.Data,
) (execution, error) {
	interactor := l.test.Interactor
	if interactor == nil && !leadsPasses(l.test) {
		return execution{}, errors.New(`passes need an interactor or a "checker program -kattis"`)
	}
	ran, err := m.each.run(ctx, w, l)
	if err != nil {
		return execution{}, err
	}
	accepted := ran.settled == nil || ran.settled.verdict == AC
	if interactor != nil && !interactor.Kattis {
		// By testlib's protocol every pass takes place, and the interactor's output file is the next input.
		if accepted && pass < m.most {
			ran.settled = &finding{verdict: AC, nextInput: append([]byte{}, ran.output.bytes()...)}
			return ran, nil
		}
		l.test.Input = first // for the checker
	}
	if m.leader != nil && ran.settled == nil && pass < m.most {
		ran.settled = m.askLeader(ctx, w, l.test, ran)
	}
	found := ran.decide(ctx, w, m.checker, l.test)
	ran.settled = &found
	return ran, nil
}

// askLeader returns a finding that has the next input, or nil if this pass was the last. There is
// no answer to give the checker, so it gets the output for one, and its objection proves nothing.
func (m multiPass) askLeader(ctx context.Context, w *pool.Worker, test spec.Case, ran execution) *finding {
	test.Answer = new(spec.Verbatim(problem.Data{Bytes: ran.output.bytes()}))
	found := ran.decide(ctx, w, m.leader, test)
	switch {
	case found.verdict != AC:
		found.verdict = Unjudged
		found.message = "there is no answer, and the checker gave no next pass: " + found.message
	case found.nextInput == nil:
		return nil
	}
	return &found
}

// placeIn adds the number and the input of its pass to a finding. before is that of the previous pass, or nil.
func (f *finding) placeIn(pass int, input spec.Data, before *finding) {
	if before != nil && len(f.said) > len(before.said) && slices.Equal(f.said[:len(before.said)], before.said) {
		f.message = f.said[len(before.said)] // the message grows from pass to pass
	}
	if f.verdict == AC || f.verdict == Unjudged {
		return
	}
	f.message = fmt.Sprintf("pass %d: %s", pass, f.message)
	if before != nil {
		shown := excerpt(fmt.Sprint("input of pass ", pass), firstLines(input, dataLines))
		f.excerpts = slices.Concat(shown, f.excerpts)
	}
}
