package script

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge"
	"cpjudge/judge/check"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/setter/audit"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// validateLine starts a validate line on the file and the declarations as they stand.
func (in *interpreter) validateLine(negated bool, args []string) error {
	v, err := audit.ParseValidation(negated, args)
	if err == nil {
		err = in.readAll(v.Quoted, &v.Input)
	}
	if err != nil {
		return err
	}
	in.freshInput = true
	d := spec.Of(in.problem)
	in.recorder.start(in.current.number, validationOf(strictly(d), v, in.problem.Where, in.recorder.opts.Jobs))
	if v.Input.Name == "" && in.unvalidated {
		in.unvalidated = false
		in.recorder.startMaking(in.current.number, d)
	}
	return nil
}

// strictly returns d for a setter's check, in which validators get verbatim data as it is.
// Otherwise they get it cleaned, except where the checker is exact.
func strictly(d spec.Spec) spec.Spec {
	if d.Verbatim {
		exact, _ := check.Parse("exact") // it takes no options
		d.Checkers = []problem.Checker{{Builtin: exact}}
	}
	return d
}

// A validation is the work of a Validation, once its validators are built.
type validation struct {
	audit.Validation
	spec    spec.Spec // without the validators that cannot run here
	missing []string  // why each of those cannot
	session *judge.Session
}

func validationOf(d spec.Spec, asked audit.Validation, where locator, jobs int) work {
	return func(ctx context.Context, workers *pool.Pool, progress func(judge.Progress)) (step Step) {
		v := validation{Validation: asked, spec: d}
		progress(judge.Progress{Source: "validating"})
		if err := v.buildValidators(ctx, workers); err != nil {
			return Step{Source: v.String(), Status: Broken, Message: err.Error()}
		}
		v.session = judge.OpenIn(workers, v.spec)
		defer v.session.Close()
		if v.Input.Name == "" {
			step = v.ofCases(ctx, where, jobs, progress)
		} else {
			step = v.ofFile(ctx)
		}
		step.Source = v.String()
		return step
	}
}

// buildValidators reports a broken one once, and leaves out those whose language is missing, if it may.
func (v *validation) buildValidators(ctx context.Context, workers *pool.Pool) error {
	session := judge.OpenIn(workers, v.spec)
	defer session.Close()
	runs := map[string]bool{}
	for _, declared := range v.spec.Validators {
		h := declared.Value
		if _, known := runs[h.Path]; known || v.Input.Name != "" && !declared.Covers(v.Input.Case()) {
			continue
		}
		_, err := session.BuildTool(ctx, judge.Source{Path: h.Path, Name: h.Name})
		runs[h.Path] = err == nil
		if missing, ok := errors.AsType[*build.MissingError](err); ok && v.Optional {
			reason := strings.TrimPrefix(missing.Reason, h.Name+": ")
			v.missing = append(v.missing, "the validator "+h.Name+" is not run: "+reason)
		} else if err != nil {
			return err
		}
	}
	cannotRun := func(h spec.ScopedHelper) bool { return !runs[h.Value.Path] }
	v.spec.Validators = slices.DeleteFunc(slices.Clone(v.spec.Validators), cannotRun)
	return nil
}

func (v *validation) hasRules() bool { return v.spec.Input != nil || len(v.spec.Validators) > 0 }

// ofCases takes an invalid case for a fault of the problem, as it is without a validate line.
func (v *validation) ofCases(ctx context.Context, where locator, jobs int, progress func(judge.Progress)) Step {
	switch {
	case !v.hasRules() && v.missing != nil:
		return Step{Status: Skipped, Message: strings.Join(v.missing, "; ")}
	case !v.hasRules():
		return broken(errors.New("nothing can validate: declare a validator, or input lines"))
	case len(v.spec.Cases) == 0:
		return broken(errors.New("there are no cases to validate"))
	}
	step := Step{Status: Passed}
	if err := validateStored(ctx, v.session, v.spec.Cases, where, jobs, progress); err != nil {
		step = broken(err)
	}
	step.Warnings = v.missing
	return step
}

func (v *validation) ofFile(ctx context.Context) Step {
	input, err := v.Input.Read()
	if err != nil {
		return broken(err)
	}
	err = v.session.ValidateCase(ctx, problem.Case{Name: v.Input.Case(), Input: problem.Data{Bytes: input}})
	switch name, refused := v.Input.Name, v.isRefusal(err); {
	case err != nil && !refused:
		return broken(fmt.Errorf("%s: %w", name, err))
	case refused && v.Negated:
		return Step{Status: Passed}
	case refused:
		return Step{Status: Failed, Message: name + " is invalid: " + err.Error()}
	case v.hasRules() && !v.Negated:
		return Step{Status: Passed}
	case v.Partial || v.missing != nil:
		return Step{Status: Skipped, Message: "it is left to a validator that cannot run here"}
	case !v.Negated:
		return broken(fmt.Errorf("nothing can validate %s: no validator is for it, and there are no input lines", name))
	default:
		return Step{Status: Failed, Message: "no validator refuses " + name + ", and one should"}
	}
}

// isRefusal takes a crash for one where the Kattis protocol does: there, all that is not 42 means no.
func (v *validation) isRefusal(err error) bool {
	_, invalid := errors.AsType[*judge.InvalidError](err)
	_, crashed := errors.AsType[*judge.Failure](err)
	speaksTestlib := func(h spec.ScopedHelper) bool { return !h.Value.Kattis }
	return invalid || crashed && !slices.ContainsFunc(v.spec.Validators, speaksTestlib)
}
