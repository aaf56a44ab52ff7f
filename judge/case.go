package judge

import (
	"bytes"
	"cmp"
	"context"
	"strings"
	"time"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/run/observe"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// Judge runs p on one case. The error is only for cancellation: any other trouble is JE.
func (s *Session) Judge(ctx context.Context, p *Program, c problem.Case) (CaseResult, error) {
	return s.judge(ctx, s.describe(), p, c, s.pool.Jobs() > 1)
}

// A task is one program on one case, with all that is needed to judge it.
type task struct {
	program *Program
	test    spec.Case
	way     way
	checker checker

	grace        time.Duration // CPU time beyond the limit before the program is stopped
	keepOutput   bool
	inputLines   int      // how many lines of the input to show, or 0 for the default
	whole        bool     // show the data and the logs unclipped
	wholeIfShort bool     // the same, unless the program has written too much
	locates      bool     // record where a WA differs, to find its sub-test later
	timeIsGuess  bool     // the time limit is the one that import makes up
	caveats      []string // why a right solution could get WA
}

// An attempt is what came of running a task once.
type attempt struct {
	result    CaseResult
	closeCall bool // it passed the time limit, but ended within its grace

	// These are set only if the task has keepOutput. They are as in a Trial.
	output, printed, stderr []byte
}

// newTask is the only way to put a run together, so that judging, trying and making
// answers agree on the arguments, the files and the passes. If standIn is not nil, it
// takes the place of the case's checker. No worker may be held, since helpers are built here.
func (s *Session) newTask(ctx context.Context, d spec.Spec, p *Program, c problem.Case, standIn checker) (task, error) {
	t := task{program: p, test: d.Open(c), checker: standIn}
	t.timeIsGuess = d.TimeIsGuess()
	var err error
	if t.way, err = s.wayFor(ctx, d, p, t.test); err != nil {
		return t, err
	}
	if t.checker == nil && t.test.Answer == nil && d.Interactor == nil {
		t.checker = noAnswer{}
	}
	passes := multiPass{most: d.Setup.Passes, each: t.way}
	switch {
	case t.checker == nil:
		t.checker, err = s.checkerFor(ctx, d, t.test)
	case passes.most > 0 && leadsPasses(t.test):
		passes.leader, err = s.checkerFor(ctx, d, t.test)
	}
	if passes.most > 0 {
		passes.checker = t.checker
		t.way = passes
	}
	return t, err
}

func (s *Session) judge(ctx context.Context, d spec.Spec, p *Program, c problem.Case,
	crowded bool,
) (CaseResult, error) {
	t, err := s.newTask(ctx, d, p, c, nil)
	if err != nil {
		return t.failed(err).result, ctx.Err()
	}
	shown := observe.From(ctx)
	t.inputLines, t.whole = shown.InputLines, shown.WholeCases > 0
	t.wholeIfShort = shown.WholeSamples && spec.IsSample(c.Name)
	t.locates = d.Input != nil && d.Signature == nil && !strings.HasPrefix(t.test.Checker.Builtin.String(), "unordered")
	if d.Signature != nil {
		t.caveats = d.Signature.Notes
	} else if t.test.Checker.Program == nil && d.Interactor == nil {
		t.caveats = d.Caveats
	}
	return s.settle(ctx, t, crowded).result, ctx.Err()
}

// settle runs a task until its verdict is sure. Programs that run side by side
// share caches, or even a core, and so use more CPU time. They get some grace,
// and one that needed it is run again alone.
func (s *Session) settle(ctx context.Context, t task, crowded bool) attempt {
	if crowded {
		t.grace = t.program.limits.CPU * 2 / 5
	}
	a := s.attemptAsBuilt(ctx, s.pool.Borrow, t)
	if t.program.mayBeTheChecks(a.result.Verdict) {
		return s.withoutChecks(ctx, t, a, crowded)
	}
	if a.closeCall && crowded {
		t.grace = 0
		a = s.attemptAsBuilt(ctx, s.pool.BorrowAlone, t)
	}
	if a.result.Verdict == TLE && t.program.checked != nil {
		return s.withQuickChecks(ctx, t, a)
	}
	return a
}

// withQuickChecks looks for a fault that a Debug build was too slow to reach: its containers
// make each lower_bound take linear time. If there is none, the TLE stands.
func (s *Session) withQuickChecks(ctx context.Context, t task, slow attempt) attempt {
	var err error
	if t.program, err = t.program.checked(ctx); err != nil {
		return slow
	}
	if a := s.attemptAsBuilt(ctx, s.pool.Borrow, t); a.result.Verdict == RE {
		return a
	}
	return slow
}

// A lender is one of the pool's ways to borrow a worker.
type lender func(context.Context) (*pool.Worker, error)

// attemptAsBuilt guards against a source that is edited while it is being judged. An attempt
// that may have seen the edit is repeated, and it and all later ones run a copy of the old text.
func (s *Session) attemptAsBuilt(ctx context.Context, borrow lender, t task) attempt {
	for {
		if t.program.edited.Load() {
			frozen, err := t.program.frozen()
			if err != nil {
				return t.failed(err)
			}
			t.program = frozen
		}
		a := s.attempt(ctx, borrow, t)
		if !t.program.built.Edited() {
			return a
		}
		t.program.edited.Store(true)
	}
}

func (t task) failed(err error) attempt { return attempt{result: judgeError(err).result(t.test.Name)} }

func (s *Session) attempt(ctx context.Context, borrow lender, t task) attempt {
	w, err := borrow(ctx)
	if err != nil {
		return t.failed(err)
	}
	defer s.pool.Release(w)
	var a attempt
	err = files.WhileMapped(func() error {
		a, err = t.attemptOn(ctx, w)
		return err
	})
	if err != nil {
		return t.failed(err)
	}
	return a
}

// attemptOn takes the three steps of a case: run the program, check its output, and show the evidence.
func (t task) attemptOn(ctx context.Context, w *pool.Worker) (attempt, error) {
	ran, err := t.run(ctx, w)
	if err != nil {
		return attempt{}, err
	}
	found := ran.decide(ctx, w, t.checker, t.test)
	if found.nextInput != nil {
		found = finding{verdict: JE, message: "the checker asks for another pass: declare how many with \"passes 2\""}
	}
	stderr := t.program.stderr(&w.Solution)
	found.note = cmp.Or(circumstance(t.program, found.verdict, ran.outcome, stderr), found.note)
	if found.verdict == WA && len(t.caveats) > 0 {
		found.note = strings.TrimPrefix(found.note+"; "+text.Escape(strings.Join(t.caveats, "; ")), "; ")
	}
	if found.verdict == TLE && t.timeIsGuess {
		found.note = cmp.Or(found.note, "LeetCode does not publish its time limits, so this one is our guess")
	}

	a := attempt{result: found.result(t.test.Name), closeCall: found.closeCall}
	a.result.CPU, a.result.Wall, a.result.Memory = ran.outcome.CPU, ran.outcome.Wall, ran.outcome.Memory
	a.result.Excerpts = t.evidence(ran, found, stderr)
	if t.whole || t.wholeIfShort && ran.isShort(&w.Solution) {
		a.result.clipped, a.result.Excerpts = a.result.Excerpts, t.wholeEvidence(ran, found, &w.Solution)
	}
	if t.locates && found.difference != nil {
		c := found.difference.compared
		a.result.mismatch = &mismatch{placeIn(c.output, c.OutputAt), placeIn(c.answer, c.AnswerAt)}
	}
	if t.keepOutput {
		a.output = append([]byte{}, ran.output.bytes()...) // the worker's is about to be written again
		a.printed = bytes.Clone(ran.printed)
		a.stderr = bytes.Clone(t.program.built.UserNames(w.Solution.WholeStderr()))
	}
	return a, nil
}

func (t task) run(ctx context.Context, w *pool.Worker) (execution, error) {
	l, err := launch{program: t.program, test: t.test, grace: t.grace}.afresh(w)
	if err != nil {
		return execution{}, err
	}
	return t.way.run(ctx, w, l)
}

// decide asks the checker, unless the run has settled the verdict by itself.
func (e execution) decide(ctx context.Context, w *pool.Worker, c checker, test spec.Case) finding {
	if e.settled != nil {
		return *e.settled
	}
	found, err := c.check(ctx, w, test, e.output)
	if err != nil {
		return judgeError(err)
	}
	if found.verdict == WA && len(e.output.bytes()) == 0 {
		found.note = cmp.Or(e.silence, found.note)
	}
	return found
}
