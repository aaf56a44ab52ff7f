package script

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/run/ordered"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/setter/weak"
)

// A recorder takes the steps of one script, in script order, however their work overlaps.
//
// The lines after a judge line are read before its verdict is known. If it then
// fails, the recorder cancels their work and drops their steps, as if they had never run.
type recorder struct {
	path    string // what messages begin with, unless it is empty
	opts    Options
	workers *pool.Pool
	queue   *ordered.Queue

	ctx    context.Context
	cancel context.CancelFunc

	steps     []Step
	notes     []string
	checks    int // how many solutions were judged, and how many outputs compared
	stopped   bool
	stoppedAt int // the line that failed

	findings  []weak.Finding
	waivers   []weak.Waiver
	reviewErr error
}

func newRecorder(ctx context.Context, path string, workers *pool.Pool, queue *ordered.Queue, opts Options) *recorder {
	r := &recorder{path: path, opts: opts, workers: workers, queue: queue}
	r.ctx, r.cancel = context.WithCancel(ctx)
	return r
}

// A work gives a line's step. Its Status is zero if there is nothing to tell.
type work func(ctx context.Context, workers *pool.Pool, progress func(judge.Progress)) Step

// start records a step that takes work, which overlaps with that of other lines.
func (r *recorder) start(line int, do work) { r.startThen(do, func(step Step) { r.add(line, step) }) }

// startThen starts work, and in its turn hands on the step.
func (r *recorder) startThen(do work, then func(Step)) {
	r.queue.Go(func(show func(func())) func() {
		step := do(r.ctx, r.workers, func(p judge.Progress) {
			if r.opts.Progress != nil {
				show(func() { r.opts.Progress(p) })
			}
		})
		return func() { then(step) }
	})
}

// record records a step that is known already.
func (r *recorder) record(line int, step Step) { r.queue.Then(func() { r.add(line, step) }) }

// note records something for the report's notes.
func (r *recorder) note(note string) { r.queue.Then(func() { r.addNote(note) }) }

func (r *recorder) addNote(note string) {
	if !slices.Contains(r.notes, note) {
		r.notes = append(r.notes, note)
	}
}

func broken(err error) Step { return Step{Status: Broken, Message: err.Error()} }

func (r *recorder) add(line int, step Step) {
	if r.stopped || step.Status == 0 {
		return
	}
	step.Line = line
	step.Source, step.Message = text.Escape(step.Source), text.EscapeLines(r.placed(line, step.Message))
	step.Warnings = escaped(step.Warnings)
	r.steps, r.findings = append(r.steps, step), append(r.findings, step.findings...)
	if step.Status == Passed && step.Result != nil {
		r.checks++
	}
	if step.Result != nil {
		for _, guess := range step.Result.Guesses {
			r.addNote(step.Source + ": " + guess)
		}
	}
	if step.Status >= Failed && !r.opts.KeepGoing {
		r.stopped, r.stoppedAt = true, line
		r.cancel()
	}
	if r.opts.Step != nil {
		r.opts.Step(step)
	}
}

func escaped(lines []string) (safe []string) {
	for _, line := range lines {
		safe = append(safe, text.Escape(line))
	}
	return safe
}

// placed puts "file:line: " before a message that does not name a place of its own.
func (r *recorder) placed(line int, message string) string {
	switch {
	case message == "" || r.path == "" || strings.HasPrefix(message, r.path+":"):
		return message
	case line == 0:
		return r.path + ": " + message
	}
	return fmt.Sprintf("%s:%d: %s", r.path, line, message)
}

func (s Step) isOfSolution() bool { return s.Want != "" }

// report sums up, once every step is in. A script that has skipped itself need not have checked
// anything. Tests of the problem's own programs are enough only for a script that names no solution.
func (r *recorder) report(skipped bool, notes []string) Report {
	r.cancel()
	report := Report{Path: r.path}
	for _, s := range r.steps {
		report.Status = max(report.Status, s.Status)
	}
	switch {
	case report.Status >= Failed:
	case r.checks > 0, report.Status == Passed && !slices.ContainsFunc(r.steps, Step.isOfSolution):
		report.Status = Passed
	case skipped:
		report.Status = Skipped
	default:
		report.Status = Broken
		r.add(0, broken(errors.New(`nothing was judged or checked: add a line such as "judge solution.cpp"`)))
	}
	if limits := limitRange(r.steps); limits != "" {
		r.addNote(limits)
	}
	report.Warnings = r.weaknesses()
	report.Steps, report.Notes = r.steps, escaped(slices.Concat(notes, r.notes))
	if r.opts.Strict && len(r.steps) > 0 {
		report.Status = max(report.Status, r.steps[len(r.steps)-1].Status)
	}
	return report
}

// err returns the first failure, for a caller that wants no report.
func (r *recorder) err() error {
	if len(r.steps) == 0 {
		return nil
	}
	return errors.New(r.steps[0].Message)
}
