package script

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"cpjudge/judge/internal/run/ordered"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/setter/audit"
	"cpjudge/judge/internal/setter/expect"
	"cpjudge/judge/internal/setter/outcome"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// A packageRun does for a package what the lines of its imported script would.
type packageRun struct {
	*recorder
	problem *problem.Problem
	labels  []expect.Expectation
	timed   map[int]Step // by the index of the label: solutions already judged to find the time limit
}

// StartPackage is like [Start] for a package, which has labels and a plan in place of a script.
// Its problem is declared already.
//
// Deprecated: It is for cpjudge's own use. Call [Run] on the Problem of the package's importer.Draft.
func StartPackage(ctx context.Context, workers *pool.Pool, queue *ordered.Queue, p *problem.Problem,
	labels []expect.Expectation, plan audit.Plan, opts Options, done func(Report),
) {
	r := packageRun{newRecorder(ctx, p.Path, workers, queue, opts), p, labels, map[int]Step{}}
	for _, note := range plan.Notes {
		r.note(note)
	}
	d := spec.Of(p)
	for _, required := range plan.Requirements {
		r.record(0, requiring(d, required))
	}
	for _, v := range plan.Validations {
		r.start(0, validationOf(strictly(d), v, nil, opts.Jobs))
	}
	r.startMaking(0, d)
	r.noteDeclarations(d)
	for _, c := range plan.Checks {
		r.start(0, checking(d, c))
	}
	if plan.Inference != nil {
		r.inferTimeLimit(*plan.Inference)
	}
	r.judgeLabels()
	r.holdToMargins(plan.Margins)
	r.startReview(spec.Of(p))
	queue.Then(func() {
		if !slices.ContainsFunc(r.steps, func(s Step) bool { return s.isOfSolution() && s.Status != Skipped }) {
			r.add(0, broken(errors.New("nothing was judged or checked: the package has no solution that can run here")))
		}
		done(r.report(false, p.Notes))
	})
}

func (r packageRun) judging(d spec.Spec, label expect.Expectation) work {
	path, err := r.problem.Locate(label.Source)
	return judging(d, label, path, err, r.opts.Jobs)
}

// inferTimeLimit judges the solutions that bound the limit, and keeps the steps that need not be repeated.
func (r packageRun) inferTimeLimit(inference audit.Inference) {
	d := spec.Of(r.problem)
	d.Limits.Time = audit.TimingLimit
	for i, label := range r.labels {
		cases, isTimed := audit.TimedCases(label)
		if !isTimed {
			continue
		}
		run := label
		if cases != nil { // run only these, since it may never finish on the others
			run.Cases, run.Ignore, run.Score, run.And = cases, nil, nil, nil
		}
		r.startThen(r.judging(d, run), func(step Step) {
			if step.Result != nil {
				if cpu, isKnown := outcome.TimeNeeded(label, *step.Result); isKnown {
					inference.Record(label, cpu)
				}
			}
			if cases == nil {
				r.timed[i] = step
			}
		})
	}
	r.queue.Wait()
	limit, note := inference.Limit()
	r.problem.Limits.Time = cmp.Or(limit, r.problem.Limits.Time)
	r.note(note)
}

func (r packageRun) judgeLabels() {
	for i, label := range r.labels {
		if step, isKnown := r.timed[i]; isKnown {
			r.record(0, step)
		} else {
			r.start(0, r.judging(spec.Of(r.problem), label))
		}
	}
}

func (r packageRun) holdToMargins(margins []audit.Margin) {
	r.queue.Wait()
	for _, m := range margins {
		for _, label := range r.labels {
			if i := r.stepOf(label.Source); i >= 0 && slices.Contains(m.Sources, label.Source) {
				path, _ := r.problem.Locate(label.Source) // a missing source has a broken step, which is skipped
				r.startMargin(0, m, i, judgeLine{spec.Of(r.problem), label}, path)
			}
		}
	}
}
