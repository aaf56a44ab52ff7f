package script

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"cpjudge/judge"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/ordered"
	"cpjudge/judge/problem"
)

// verdicts is a flag's list of them: "RE,MLE".
type verdicts []judge.Verdict

func (v *verdicts) Set(list string) error {
	for name := range strings.SplitSeq(strings.Replace(list, "any", "AC,WA,TLE,MLE,OLE,RE", 1), ",") {
		*v = append(*v, 0)
		if err := (*v)[len(*v)-1].UnmarshalText([]byte(name)); err != nil {
			return err
		}
	}
	return nil
}

func (v *verdicts) String() string {
	if len(*v) > int(judge.RE-judge.AC) {
		return "any verdict"
	}
	names := make([]string, len(*v))
	for i, verdict := range *v {
		names[i] = verdict.String()
	}
	return strings.Join(names, " or ")
}

// An expectation is what a judge line asks.
type expectation struct {
	source   string
	language string
	optional bool // a missing language is no failure
	negated  bool
	want     verdicts
	allow    verdicts // if set, every case counts, not only the first to fail
}

func parseJudge(negated bool, args []string) (expectation, error) {
	const usage = "usage: judge [-want VERDICTS] [-allow VERDICTS] [-lang NAME] [-optional] SOURCE"
	e := expectation{negated: negated}
	flags := flag.NewFlagSet("judge", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Var(&e.want, "want", "")
	flags.Var(&e.allow, "allow", "")
	flags.StringVar(&e.language, "lang", "", "")
	flags.BoolVar(&e.optional, "optional", false, "")
	if err := flags.Parse(args); err != nil {
		return e, fmt.Errorf("%w; %s", err, usage)
	}
	e.source = flags.Arg(0)
	if flags.NArg() != 1 {
		return e, errors.New(usage)
	}
	if e.want == nil {
		e.want = verdicts{judge.AC}
	}
	return e, nil
}

func (e expectation) String() string {
	if e.negated {
		return "not " + e.want.String()
	}
	return e.want.String()
}

// unmet returns what is wrong with a result, and the case that shows it. The reason is empty if nothing is.
func (e expectation) unmet(r judge.Result) (reason string, evidence *judge.CaseResult) {
	met := slices.Contains(e.want, r.Verdict)
	evidence = r.FirstFailure()
	if e.allow != nil && len(r.Cases) > 0 {
		permitted := slices.Concat(e.want, e.allow, verdicts{judge.AC, judge.Unjudged})
		met = slices.ContainsFunc(r.Cases, func(c judge.CaseResult) bool { return slices.Contains(e.want, c.Verdict) })
		if i := slices.IndexFunc(r.Cases, func(c judge.CaseResult) bool { return !slices.Contains(permitted, c.Verdict) }); i >= 0 {
			met, evidence = false, &r.Cases[i]
		}
	}
	if met != e.negated {
		return "", nil
	}
	return describe(e.source, r.Verdict, evidence, ", want "+e.String()), evidence
}

func describe(source string, overall judge.Verdict, c *judge.CaseResult, want string) string {
	switch {
	case c == nil:
		return fmt.Sprintf("%s got %v%s", source, overall, want)
	case c.Name == "":
		return fmt.Sprintf("%s got %v%s: %s", source, c.Verdict, want, c.Message)
	}
	return fmt.Sprintf("%s got %v on case %s%s: %s", source, c.Verdict, c.Name, want, c.Message)
}

func (in *interpreter) judge(negated bool, args []string) (Step, error) {
	e, err := parseJudge(negated, args)
	if err != nil {
		return Step{}, err
	}
	if in.declaring {
		if !negated && slices.Equal(e.want, verdicts{judge.AC}) {
			in.problem.Accepted = append(in.problem.Accepted, problem.Solution{Name: e.source, Language: e.language, Optional: e.optional})
		}
		return Step{}, nil
	}
	step := Step{Source: e.source, Want: e.String()}
	path, err := in.locate(e.source)
	if err != nil {
		return step, err
	}
	if err := in.validate(); err != nil {
		return Step{}, err
	}
	session, err := judge.Open(in.problem)
	if err != nil {
		return step, err
	}
	defer session.Close()
	opts := judge.Options{Jobs: in.opts.Jobs, Progress: in.opts.Progress}
	if e.allow != nil {
		opts.Skip = judge.Never
	}
	r, err := session.Submit(in.ctx, judge.Source{Path: path, Name: e.source, Language: e.language}, opts)
	if missing, ok := errors.AsType[*build.MissingError](err); ok && e.optional {
		step.Status, step.Message = Skipped, missing.Reason
		return step, nil
	}
	if err != nil {
		return step, err
	}
	in.checks++
	step.Result, step.Status = &r, Passed

	var evidence *judge.CaseResult
	faulty := slices.IndexFunc(r.Cases, func(c judge.CaseResult) bool { return c.Verdict == judge.JE })
	switch wantsFault := slices.Contains(e.want, judge.JE) && !negated; {
	case r.Verdict == judge.Unjudged:
		step.Status, step.Message = Broken, "no case has an answer, so nothing was judged"
	case !wantsFault && (faulty >= 0 || r.Verdict == judge.JE):
		evidence = r.FirstFailure()
		if faulty >= 0 {
			evidence = &r.Cases[faulty]
		}
		step.Status, step.Message = Broken, describe(e.source, judge.JE, evidence, "")
	default:
		step.Message, evidence = e.unmet(r)
		if step.Message != "" {
			step.Status = Failed
		}
	}
	if evidence != nil {
		step.Details = evidence.Details()
	}
	return step, nil
}

// validate holds the cases against the description and the validator, unless that has been done.
func (in *interpreter) validate() error {
	in.freshInput = true
	p := in.problem
	if !in.unvalidated || p.Input == nil && p.Validator == nil {
		return nil
	}
	in.unvalidated = false
	session, err := judge.Open(p)
	if err != nil {
		return err
	}
	defer session.Close()
	return ordered.Run(in.ctx, len(p.Cases), in.opts.Jobs,
		func(ctx context.Context, i int) (struct{}, error) {
			err := session.Validate(ctx, p.Cases[i].Input)
			if err != nil {
				err = fmt.Errorf("%s: the input of case %s: %w", p.Where(p.Cases[i]), p.Cases[i].Name, err)
			}
			return struct{}{}, err
		},
		func(int, struct{}) bool { return true })
}
