package script

import (
	"context"

	"cpjudge/judge"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/setter/audit"
	"cpjudge/judge/internal/spec"
)

// validate starts making the generated cases, and holding all to the rules for them, unless that has been done.
func (in *interpreter) validate(line int) {
	in.freshInput = true
	in.recorder.noteDeclarations(spec.Of(in.problem))
	if !in.unvalidated {
		return
	}
	in.unvalidated = false
	d, r := spec.Of(in.problem), in.recorder
	if (d.Input != nil || len(d.Validators) > 0) && len(d.Cases) > 0 {
		r.startThen(validationOf(d, audit.Validation{}, in.problem.Where, r.opts.Jobs), func(step Step) {
			if step.Status != Passed { // no line has asked for it, so only a fault is a step
				r.add(line, Step{Status: step.Status, Message: step.Message})
			}
		})
	}
	r.startMaking(line, d)
}

// startMaking makes the generated cases, if there are any, which validates them.
func (r *recorder) startMaking(line int, d spec.Spec) {
	if d.Recipes.Files() != nil {
		r.start(line, making(d, r.opts.Jobs))
	}
}

// noteDeclarations warns of those that do less than they seem to.
func (r *recorder) noteDeclarations(d spec.Spec) {
	for _, note := range d.Notes() {
		r.note(note)
	}
}

// making returns the work of making every generated case, which validates it, and of checking the hashes.
func making(d spec.Spec, jobs int) work {
	return func(ctx context.Context, workers *pool.Pool, progress func(judge.Progress)) Step {
		session := judge.OpenIn(workers, d)
		defer session.Close()
		cases, err := session.Make(ctx, judge.Options{Jobs: jobs, Progress: progress})
		if err != nil {
			return broken(err)
		}
		return checkHashes(ctx, d, cases, jobs)
	}
}
