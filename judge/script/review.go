package script

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/setter/weak"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// A review looks for weaknesses in a problem's cases (review_cases.go) and in its programs (review_junk.go).
type review struct {
	spec    spec.Spec
	session *judge.Session
	cases   []problem.Case    // with their data made
	digests map[string]string // of their inputs as they are stored, by name

	findings []weak.Finding
}

func (in *interpreter) waive(_ bool, args []string) error {
	w, err := weak.ParseWaiver(args)
	in.recorder.waivers = append(in.recorder.waivers, w)
	return err
}

// startReview gives no step, since only Options.Strict lets a weakness change a status.
func (r *recorder) startReview(d spec.Spec) {
	d.TracesHelpers = true
	v := review{spec: d, digests: map[string]string{}}
	var err error
	r.startThen(func(ctx context.Context, workers *pool.Pool, _ func(judge.Progress)) Step {
		v.session = judge.OpenIn(workers, d)
		defer v.session.Close()
		err = files.WhileMapped(func() error { return v.run(ctx, r.opts.Jobs) })
		return Step{}
	}, func(Step) { r.findings, r.reviewErr = append(v.findings, r.findings...), err })
}

func (v *review) run(ctx context.Context, jobs int) (err error) {
	if v.cases, err = v.session.Make(ctx, judge.Options{Jobs: jobs}); err != nil || len(v.cases) == 0 {
		return err
	}
	for _, c := range v.cases {
		if v.digests[c.Name], err = spec.Digest(c.Input); err != nil {
			return err
		}
	}
	return errors.Join(v.bounds(ctx), v.duplicates(), v.layout(ctx), v.checkers(ctx), v.validators(ctx))
}

// remember adds what find returns, or what it returned before for the same inputs, rules, helpers and further
// facts. It passes over a helper whose language is missing, which the line that needs it has reported.
func (v *review) remember(ctx context.Context, cases []problem.Case, helpers []*problem.Helper, facts []string,
	find func() ([]weak.Finding, error),
) error {
	self, _ := os.Executable() // another cpjudge may find other things
	facts = slices.Concat(facts, []string{files.StampOf(self).String(), fmt.Sprint(v.spec.Setup.Dialect)},
		spec.Spec{Input: v.spec.Input, Signature: v.spec.Signature}.Declarations())
	for _, c := range cases {
		facts = append(facts, c.Name, v.digests[c.Name], fmt.Sprint(v.spec.Open(c).Input.IsCleaned()))
	}
	kept, err := v.session.Remember(ctx, facts, cases[0], helpers, func() ([]byte, error) {
		found, err := find()
		encoded, _ := json.Marshal(found) // it has only strings
		return encoded, errors.Join(err, ctx.Err())
	})
	if _, isMissing := errors.AsType[*build.MissingError](err); isMissing {
		return nil
	}
	var found []weak.Finding
	if err == nil {
		err = json.Unmarshal(kept, &found)
	}
	v.findings = append(v.findings, found...)
	return err
}

// soleCatch finds out whether just one case fails a wrong solution. The cases that were skipped after it
// run now, until one of them fails too.
func soleCatch(ctx context.Context, session *judge.Session, d spec.Spec, source judge.Source, r judge.Result,
) []weak.Finding {
	var (
		failed  []string
		skipped []problem.Case
	)
	for i, c := range r.Cases {
		switch c.Verdict {
		case judge.AC, judge.Unjudged:
		case judge.Skipped:
			skipped = append(skipped, d.Cases[i])
		default:
			failed = append(failed, c.Name)
		}
	}
	if len(failed) != 1 || len(r.Cases) == 1 {
		return nil
	}
	if skipped != nil {
		rest, err := session.Submit(ctx, source, judge.Options{Cases: skipped, Skip: judge.AfterFirstFailure})
		if err != nil || rest.Verdict != judge.AC {
			return nil
		}
	}
	return []weak.Finding{{Kind: weak.OneCase, Names: []string{source.Name, failed[0]},
		Heading: "caught by only one case", Text: source.Name + ", by case " + failed[0]}}
}

// weaknesses returns the warnings that no line has waived, and under Options.Strict fails the script for them.
// A script that has stopped or is broken gets none, since they may only be the echo of its fault.
func (r *recorder) weaknesses() []string {
	if r.stopped || slices.ContainsFunc(r.steps, func(s Step) bool { return s.Status == Broken }) {
		return nil
	}
	findings := slices.DeleteFunc(r.findings, func(f weak.Finding) bool {
		return slices.ContainsFunc(r.waivers, func(w weak.Waiver) bool { return w.Covers(f) })
	})
	failing := slices.IndexFunc(findings, func(f weak.Finding) bool { return f.Kind != weak.OneCase })
	switch {
	case r.reviewErr != nil && r.opts.Strict:
		r.add(0, broken(fmt.Errorf("cannot tell whether the tests are weak: %w", r.reviewErr)))
	case r.reviewErr != nil:
		r.addNote("cannot tell whether the tests are weak: " + text.Clip([]byte(r.reviewErr.Error()), 0, 200))
	case failing >= 0 && r.opts.Strict:
		const format = `the tests are weak: mend them, or say what is meant with a line such as "waive %s"`
		r.add(0, Step{Status: Failed, Message: fmt.Sprintf(format, findings[failing].Kind)})
	}
	return escaped(weak.Warnings(findings))
}
