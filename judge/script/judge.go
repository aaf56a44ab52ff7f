package script

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/setter/expect"
	"cpjudge/judge/internal/setter/outcome"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/spec/score"
	"cpjudge/judge/problem"
)

// judge starts a judge line on the declarations as they stand, and does not wait for it.
func (in *interpreter) judge(negated bool, args []string) error {
	e, patterns, err := expect.Parse(negated, args)
	if err != nil {
		return err
	}
	in.judgeLines[in.current.number] = judgeLine{spec.Of(in.problem), e}
	for _, pattern := range patterns {
		sources, err := in.sourcesOf(pattern)
		if err != nil && in.mode == running {
			return err
		}
		for _, e.Source = range sources {
			in.judgeSource(e)
		}
	}
	if in.mode == running && len(in.ts.BackgroundCmds()) > 0 {
		in.recorder.queue.Wait() // they end with the script, and the solution may need them
	}
	return nil
}

func (in *interpreter) judgeSource(e expect.Expectation) {
	if in.mode != running {
		in.labels[in.current.number] = append(in.labels[in.current.number], e)
		if e.Accepted() || e.FullScore(in.problem.Groups) {
			solution := problem.Solution{Name: e.Source, Language: e.Language, Optional: e.Optional}
			in.problem.Accepted = append(in.problem.Accepted, solution)
		}
		return
	}
	path, err := in.locate(e.Source)
	if err == nil {
		in.validate(in.current.number)
	}
	in.recorder.start(in.current.number, judging(spec.Of(in.problem), e, path, err, in.recorder.opts.Jobs))
}

// judging returns the work of judging the source at path and comparing the result with e.
// If the source could not be located, the work only reports that.
func judging(d spec.Spec, e expect.Expectation, path string, notLocated error, jobs int) work {
	return func(ctx context.Context, workers *pool.Pool, progress func(judge.Progress)) Step {
		step := Step{Source: e.Source, Want: e.String(), Status: Broken}
		if notLocated != nil {
			step.Message = notLocated.Error()
			return step
		}
		session := judge.OpenIn(workers, d)
		defer session.Close()
		opts := judge.Options{Jobs: jobs, Progress: progress, Skip: outcome.Policy(e, d.Groups != nil)}
		var (
			result judge.Result
			err    error
		)
		source := judge.Source{Path: path, Name: e.Source, Language: e.Language, Entry: e.Entry}
		if opts.Cases, err = casesFor(d, e); err == nil {
			result, err = session.Submit(ctx, source, opts)
		}
		missing, isMissing := errors.AsType[*build.MissingError](err)
		_, isHelpers := errors.AsType[*spec.HelperError](err)
		switch {
		case isMissing && !isHelpers && e.Optional:
			step.Status, step.Message = Skipped, missing.Reason
		case err != nil:
			step.Message = err.Error()
		default:
			step = assess(e, result)
			step.timing = timingOf(d, e, result)
			if step.Status == Passed && opts.Cases == nil && e.Wrong() {
				step.findings = soleCatch(ctx, session, d, source, result)
			}
		}
		return step
	}
}

// casesFor returns the cases that an expectation's rules are about, or nil for all.
func casesFor(d spec.Spec, e expect.Expectation) ([]problem.Case, error) {
	var patterns []string
	needsAll := false
	for _, rule := range e.Rules() {
		isScored := func(g score.Group) bool { return rule.Scores(g.Name) }
		switch {
		case rule.Score != nil && d.Groups == nil:
			return nil, errors.New("-score needs groups: declare one with a line such as \"group small points=30\"")
		case rule.Score != nil && !slices.ContainsFunc(d.Groups, isScored):
			return nil, fmt.Errorf("there is no group %q", rule.Group)
		}
		if _, err := selectCases(d, slices.Concat(rule.Cases, rule.Ignore)...); err != nil {
			return nil, err
		}
		patterns, needsAll = append(patterns, rule.Cases...), needsAll || rule.Cases == nil
	}
	if needsAll {
		return nil, nil
	}
	return selectCases(d, patterns...)
}

func selectCases(d spec.Spec, patterns ...string) ([]problem.Case, error) {
	return (&problem.Problem{Path: d.Name, Cases: d.Cases}).Select(patterns...)
}

// assess gives the step for a source that has been judged.
func assess(e expect.Expectation, r judge.Result) Step {
	step := Step{Source: e.Source, Want: e.String(), Result: &r, Status: Passed, Unchecked: e.Unchecked}
	wantsFault := slices.Contains(e.Want, expect.JE) && !e.Negated
	met, _ := outcome.Met(e, r)
	switch fault := faultIn(r); {
	case r.Verdict == judge.Unjudged:
		step.Status, step.Message = Broken, "no case has an answer, so nothing was judged"
	case fault != nil && !wantsFault:
		step.Status, step.Message, step.Details = Broken, describe(e.Source, *fault, ""), fault.Details()
	case !met:
		step.Status = Failed
		step.Message, step.Details = explain(e.Source, brokenRule(e, r), r)
	}
	return step
}

// brokenRule returns the first of e's rules that a result breaks. A negated line is broken by all of them together.
func brokenRule(e expect.Expectation, r judge.Result) expect.Expectation {
	for _, rule := range e.Rules() {
		if met, _ := outcome.Met(rule, r); !met {
			return rule
		}
	}
	return e
}

// explain says how a result breaks a rule.
func explain(source string, rule expect.Expectation, r judge.Result) (message string, details []string) {
	_, evidence := outcome.Met(rule, r)
	about, want := outcome.About(rule, r), rule.String()
	if rule.Cases != nil {
		want += " on " + text.Clip([]byte(strings.Join(rule.Cases, ", ")), 0, text.Width)
	}
	switch {
	case rule.Score != nil && r.Cases != nil:
		points, _ := about.Score()
		message = fmt.Sprintf("%s got %v with a score of %s, want %s",
			source, about.Verdict, score.Format(points), want)
		return message, groupLines(about)
	case evidence == nil:
		return fmt.Sprintf("%s got %v, want %s", source, about.Verdict, want), nil
	}
	return describe(source, *evidence, ", want "+want), evidence.Details()
}

func groupLines(r judge.Result) []string {
	var lines []string
	for _, g := range r.Groups {
		lines = append(lines, fmt.Sprintf("group %s: %v, %s of %s",
			text.Escape(g.Name), g.Verdict, score.Format(g.Score), score.Format(g.MaxScore)))
	}
	return lines
}

// faultIn returns the first JE, even behind another failure, or nil.
func faultIn(r judge.Result) *judge.CaseResult {
	if i := slices.IndexFunc(r.Cases, func(c judge.CaseResult) bool { return c.Verdict == judge.JE }); i >= 0 {
		return &r.Cases[i]
	}
	if r.Verdict == judge.JE {
		return r.FirstFailure()
	}
	return nil
}

func describe(source string, c judge.CaseResult, want string) string {
	got := fmt.Sprintf("%s got %v", source, c.Verdict)
	if c.Name != "" {
		got += " on case " + c.Name
	}
	return strings.TrimSuffix(got+want+": "+c.Message, ": ")
}
