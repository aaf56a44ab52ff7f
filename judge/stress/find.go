package stress

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"time"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/run/ordered"
	"cpjudge/judge/problem"
)

// A report is a trial as find collects it. One that passed has lost its data, since it may wait long for its turn.
type report struct {
	trial
	slot       slot
	named      string // its shape
	checksum   uint32
	replaced   bool          // its extreme could not be had, so it has another input
	refused    bool          // the validator did not allow the input that was meant
	cutOff     time.Duration // how long it had been under way when the time was up
	unmade     error         // why there was no input
	passedOver error         // the reference's or the checker's failure, probably due to an unchecked rule
}

// A finder is the state of the search for a first failure.
type finder struct {
	*search
	schedule *schedule
	coverage coverage
	listed   map[uint32]bool // the checksums of the extremes, since two plans may give the same input
	others   map[uint32]bool // those of the first two other inputs that differ
	awaited  int             // how many extremes have not reported

	refusedExtremes, refusedOthers int // by a validator

	unfinished report // the run that had gone on longest when the time was up
	passedOver int
	unjudged   error // the latest reason for a run without a verdict
}

// find judges inputs until one fails.
func (s *search) find(ctx context.Context) error {
	s.prepare(ctx)
	f := &finder{search: s, awaited: len(s.extremes), schedule: &schedule{
		runs: s.Runs, onlyExtremes: s.OnlyExtremes, extremes: s.extremes, waiting: map[int]slot{},
		allowance: 3 * s.spec.Limits.Time,
	}}
	f.listed, f.others = map[uint32]bool{}, map[uint32]bool{}
	runs, inTime := s.Runs, ctx
	if s.OnlyExtremes {
		runs = len(s.extremes)
	}
	if s.For > 0 {
		var cancel context.CancelFunc
		inTime, cancel = context.WithTimeout(ctx, s.For)
		defer cancel()
		f.schedule.allowance, f.schedule.mostSlow = s.For/10, (s.workers.Jobs()+1)/2
	}
	err := ordered.Run(inTime, runs, s.Jobs, f.run, f.accept)
	if err != nil && (ctx.Err() != nil || inTime.Err() == nil && s.Result.Input == nil) {
		return err
	}
	return f.conclude()
}

// prepare gathers what the inputs are made from.
func (s *search) prepare(ctx context.Context) {
	cases := s.smallCases()
	s.splits = s.canSplit(ctx, cases)
	defer s.chooseEarlier(ctx, cases)
	if s.spec.Input == nil {
		return
	}
	if s.generator == nil || s.uncheckedRules() == nil || s.OnlyExtremes { // or else the generator knows better
		s.extremes = s.spec.Input.Extremes()
	}
	s.gatherHints()
	for _, c := range cases {
		if plain, described := s.asDescribed(c.Input.Bytes); described {
			s.samples = append(s.samples, plain)
		}
	}
}

func (f *finder) run(ctx context.Context, k int) (r report, err error) {
	const firstChecked, checkEvery = 100, 4
	began := time.Now()
	r.slot = f.schedule.slot(k)
	c, err := f.candidateFor(ctx, r.slot)
	r.replaced = c.Data == nil && r.slot.kind == extremeInput
	r.refused = c.Data == nil && err == nil && f.spec.Validators != nil
	if r.replaced && (err == nil || isUnmakeable(err)) && !f.OnlyExtremes {
		c, err = f.candidateFor(ctx, slot{number: k + f.Runs/2 + 1})
	}
	if isUnmakeable(err) { // a rule that is hard to meet may be met the next time
		r.unmade, err = err, nil
	}
	if err == nil && c.Data != nil {
		try := f.try
		if r.slot.kind == quickInput && k > 0 { // the first shows whether the programs can start at all
			try = f.tryForked
		}
		r.trial, err = try(ctx, c, r.slot.kind != quickInput || k < firstChecked || k%checkEvery == 0)
		if _, failed := errors.AsType[*judge.Failure](err); failed && f.uncheckedRules() != nil {
			r.trial, r.passedOver, err = trial{}, err, nil
		}
	}
	f.account(r, time.Since(began))
	if ctx.Err() != nil {
		// An error here would hide the later runs, which may have ended in time.
		if c.Data == nil {
			return report{}, nil
		}
		return report{named: c.shape(), cutOff: time.Since(began)}, nil
	}
	r.named, r.checksum = c.shape(), crc32.ChecksumIEEE(c.Data)
	if !r.result.Verdict.Rejects() {
		r.Data, r.answer, r.result.Excerpts = nil, nil, nil
	}
	return r, err
}

// account charges a run to its kind of input. Without a budget of time, only a slow program changes the search.
func (f *finder) account(r report, took time.Duration) {
	if r.slot.kind != quickInput && f.For == 0 && r.slowest <= slowRun {
		took = 0
	}
	if f.schedule.finish(r.slot.kind, took); r.slot.kind != quickInput {
		return
	}
	// A program that is slow on every input, as with a table to fill, gains nothing from smaller ones.
	if r.slot.number == 0 {
		if f.startup.Store(int64(r.slowest)); r.slowest > slowRun {
			f.schedule.hurry()
		}
	}
	if extra := f.beyondStartup(r.slowest); extra > f.quick.time && r.slot.number >= tinyRuns/2 {
		f.quick.fail(r.Size)
	} else {
		f.quick.manage(r.Size, extra)
	}
}

// beyondStartup returns the part of a run's time that is surely due to its input.
func (s *search) beyondStartup(took time.Duration) time.Duration {
	return took - 2*time.Duration(s.startup.Load())
}

func (f *finder) accept(_ int, r report) (more bool) {
	defer f.report()
	isExtreme := r.slot.kind == extremeInput && !r.replaced
	if f.next = max(f.next, r.slot.number+1); r.slot.kind == extremeInput {
		f.awaited--
	}
	if r.refused && r.slot.kind == extremeInput {
		f.refusedExtremes++
	} else if r.refused {
		f.refusedOthers++
	}
	if r.cutOff > f.unfinished.cutOff {
		f.unfinished = r
	}
	if r.passedOver != nil {
		f.passedOver++
	}
	if r.result.Verdict == 0 {
		f.unjudged = cmp.Or(r.unmade, r.passedOver, f.unjudged)
		return r.unmade == nil || f.Result.Runs > 0 || f.next < 3
	}
	if !f.OnlyExtremes || !f.listed[r.checksum] {
		f.Result.Runs++
	}
	if isExtreme && !f.listed[r.checksum] {
		f.listed[r.checksum] = true
		f.Result.Extremes = append(f.Result.Extremes, Extreme{
			Shape: r.named, Verdict: r.result.Verdict, CPU: r.result.CPU, Memory: r.result.Memory, Compared: r.compared,
		})
	}
	if r.slot.kind != extremeInput && len(f.others) < 2 {
		f.others[r.checksum] = true
	}
	switch {
	case !r.result.Verdict.Rejects():
		f.coverage.add(r)
	case isExtreme && r.slot.extreme.IsHack && !f.Hack:
		f.noteOnce(fmt.Sprintf("%v on %s; only another contestant would send that, so it counts only with --hack",
			r.result.Verdict, r.named))
	case f.Result.Input == nil:
		f.Result.FoundSize = problem.Size(len(r.Data))
		f.keep(r.trial)
	}
	return f.Result.Input == nil || f.OnlyExtremes
}

func (f *finder) conclude() error {
	result := &f.Result
	if f.refusedExtremes > 0 {
		f.noteOnce("the validator refused " + text.Count(f.refusedExtremes, "extreme") +
			", which the input lines allow")
	}
	if f.refusedOthers > result.Runs && result.Runs > 0 && result.Input == nil {
		f.noteOnce(fmt.Sprintf("the validator refused %d of %d random inputs: give its rules as 'input where' lines, "+
			"so that inputs are made to meet them", f.refusedOthers, f.refusedOthers+result.Runs-len(result.Extremes)))
	}
	if f.passedOver > 0 && result.Runs > 0 {
		f.noteOnce("passed over " + text.Count(f.passedOver, "input") +
			" on which the reference failed: probably not legal")
	}
	switch {
	case result.Input != nil:
		return nil
	case result.Runs == 0 && f.unjudged != nil:
		return f.unjudged
	case result.Runs == 0 && f.For > 0 && f.spec.Validators == nil:
		return fmt.Errorf("no input was judged within %v", f.For)
	case result.Runs == 0:
		return errors.New("the validator refused every input, so nothing was judged")
	case f.coverage.gaveUp != nil && f.coverage.compared.inputs == 0:
		return f.coverage.gaveUp
	case result.Runs > 1 && len(f.others) == 1 && f.generator != nil:
		f.noteOnce("every input was the same: does the generator use its seed?")
	}
	f.noteDoubts()
	result.Verdict, result.Coverage = judge.AC, f.coverage.describe(f.spec.Limits)
	return nil
}

// noteDoubts tells what a search without a failure has left open.
func (f *finder) noteDoubts() {
	const longRun, slowOnLeetCode = 2 * time.Second, time.Second
	if f.awaited > 0 && f.For > 0 {
		f.noteOnce(fmt.Sprintf("%d of %d extremes were not tried", f.awaited, len(f.extremes)))
	}
	if r := f.unfinished; r.cutOff > longRun {
		f.noteOnce(fmt.Sprintf("the time was up after %s on %s, which may be too slow",
			units.Duration(r.cutOff.Round(time.Second)), r.named))
	}
	if f.spec.TimeIsGuess() && f.coverage.slowest > slowOnLeetCode {
		f.noteOnce(fmt.Sprintf("LeetCode may well refuse a solution that takes %s: the limit here is only our guess",
			units.Duration(f.coverage.slowest)))
	}
}

func (s *search) keep(t trial) {
	s.found = t
	s.Result.Verdict, s.Result.Failure = t.result.Verdict, t.result
	s.Result.Input, s.Result.Answer = t.Data, t.answer
}

func (s *search) report() {
	if s.Progress != nil {
		s.Progress(s.Result)
	}
}
