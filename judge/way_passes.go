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

// runPass returns an execution that is settled. The first input is the case's own.
func (m multiPass) runPass(ctx context.Context, w *pool.Worker, l launch, pass int, first spec.Data,
) (execution, error) {
	interactor, checker := l.test.Interactor, l.test.Checker.Program
	if interactor == nil && (checker == nil || !checker.Kattis) {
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
	found := ran.decide(ctx, w, m.checker, l.test)
	ran.settled = &found
	return ran, nil
}

// placeIn has a finding tell of the pass that it is about. The finding of the pass before is nil for the first.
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
