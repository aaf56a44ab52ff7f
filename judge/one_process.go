package judge

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"time"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/method"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// LeetCode runs all its tests in one process, so a global or a class variable keeps its value from one
// to the next. Each case is still judged alone, for its own time and memory. Then those that have passed
// run again in one process, and their checkers judge them again: a result may change and still be right.

// JudgeInOneProcess gives a method some cases that it passes alone, one after another, as LeetCode does.
// The results end with the case in which the process did, and have no time or memory. There are none if
// p is no such method, or if right answers may differ and only a built-in checker is there to compare them.
func (s *Session) JudgeInOneProcess(ctx context.Context, p *Program, cases []problem.Case) ([]CaseResult, error) {
	return s.judgeInOneProcess(ctx, s.describe(), p, cases, 0)
}

// judgeInOneProcess allows the process extra time beyond the limit.
func (s *Session) judgeInOneProcess(ctx context.Context, d spec.Spec, p *Program, cases []problem.Case,
	extra time.Duration,
) ([]CaseResult, error) {
	if !p.IsMethod() || !d.Signature.IsLeetCode() || len(cases) < 2 {
		return nil, nil
	}
	tasks := make([]task, len(cases))
	for i, c := range cases {
		t, err := s.newTask(ctx, d, p, c, nil)
		_, isCall := t.way.(methodCall)
		if err != nil || !isCall || len(d.Signature.Notes) > 0 && t.test.Checker.Program == nil {
			return nil, err
		}
		tasks[i] = t
	}
	w, err := s.pool.Borrow(ctx)
	if err != nil {
		return nil, err
	}
	var results []CaseResult
	err = files.WhileMapped(func() error {
		results, err = runInOneProcess(ctx, w, tasks, extra)
		return err
	})
	s.pool.Release(w)
	switch {
	case err != nil:
	case p.built.Edited():
		p, err = p.frozen()
	case p.mayBeTheChecks(results[len(results)-1].Verdict):
		p, err = p.plain()
	default:
		return results, nil
	}
	if err != nil {
		return nil, err
	}
	return s.judgeInOneProcess(ctx, d, p, cases, extra)
}

func runInOneProcess(ctx context.Context, w *pool.Worker, tasks []task, extra time.Duration) ([]CaseResult, error) {
	p := tasks[0].program
	m, _ := tasks[0].way.(methodCall)
	calls := make([]*method.Run, len(tasks))
	for i, t := range tasks {
		input, err := t.test.Input.Bytes(&w.File)
		if err != nil {
			return nil, err
		}
		if calls[i], err = m.prepare(bytes.Clone(input), t.test.Answer); err != nil {
			return nil, err
		}
	}
	l, err := launch{program: p, test: tasks[0].test, grace: extra}.afresh(w)
	if err != nil {
		return nil, err
	}
	l.command.Limits.Sleep += extra
	all, err := l.onStdin(ctx, w, spec.Verbatim(problem.Data{Bytes: method.JoinInputs(calls)}))
	if err != nil {
		return nil, err
	}
	var results []CaseResult
	rest, returned := all.output.bytes(), true
	for i := 0; i < len(tasks) && returned; i++ {
		var own, stderr []byte
		own, rest, returned = method.CutCase(rest)
		t, ran := tasks[i], execution{output: plainText(own)}
		if !returned {
			ran.settled, stderr = all.settled, p.stderr(&w.Solution)
		}
		ran = m.withResult(ran, calls[i])
		found := ran.decide(ctx, w, t.checker, t.test)
		result := found.result(t.test.Name)
		if v := found.verdict; v == WA || v == RE || v == TLE {
			result.Message += "; it passes alone, but not after " + text.Count(i, "other case") +
				" in the same process: state is left over"
			result.Note = "LeetCode runs all tests in one process: " +
				"reset each global, static or class variable, and any default argument that is changed"
			result.Excerpts = t.evidence(ran, found, stderr)
		}
		results = append(results, result)
	}
	return results, nil
}

// recollectInOneProcess takes the result that each of a collector's runs has had alone. If
// some fare worse in one process, it collects them all again, so that groups and skips follow.
func (s *Session) recollectInOneProcess(ctx context.Context, d spec.Spec, p *Program, c *collector,
	alone []CaseResult,
) (*collector, error) {
	if !p.IsMethod() {
		return c, nil
	}
	var (
		room   = 32 * units.MiB // the inputs are all held in memory
		runs   []int
		passed []problem.Case
		extra  time.Duration
	)
	for run, r := range alone {
		test := c.cases[c.runs[run][0]]
		if size := d.Open(test).Input.Size(); r.Verdict == AC && size <= room {
			runs, passed, room, extra = append(runs, run), append(passed, test), room-size, extra+3*r.Wall
		}
	}
	together, err := s.judgeInOneProcess(ctx, d, p, passed, extra)
	if err != nil || !slices.ContainsFunc(together, func(r CaseResult) bool { return r.Verdict != AC }) {
		return c, err
	}
	for i, later := range together {
		switch r := &alone[runs[i]]; {
		case later.Verdict == AC:
		case i > 0 && (later.Verdict == WA || later.Verdict == RE || later.Verdict == TLE):
			later.CPU, later.Wall, later.Memory, later.clipped = r.CPU, r.Wall, r.Memory, later.Excerpts
			*r = later
		case i > 0: // the limits on memory and output are for one case
			r.Note = cmp.Or(r.Note, "the run of all cases in one process got no further: "+later.Message)
		default:
			r.Note = cmp.Or(r.Note, "it got "+later.Verdict.String()+" when it was run again: is it random?")
		}
	}
	again, err := newCollector(d, c.cases, c.policy, c.whole)
	if err != nil {
		return c, err
	}
	for run, r := range alone {
		if r.Verdict != 0 && !again.accept(run, r) {
			break
		}
	}
	return again, nil
}
