package script

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/setter/weak"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// specimens returns a case for each set of programs that some case has: the one whose data is nearest
// to a few lines, so that there is something to spoil and little to read. Nil data leaves a case out.
func (v *review) specimens(of func(spec.Case) (programs []*problem.Helper, data *spec.Data)) (chosen []problem.Case) {
	const ideal = 100
	index, distances := map[string]int{}, map[string]problem.Size{}
	for _, c := range v.cases {
		programs, data := of(v.spec.Open(c))
		if data == nil {
			continue
		}
		key, distance := namesOf(programs), max(data.Size()-ideal, ideal-data.Size())
		if _, known := index[key]; !known {
			index[key], distances[key], chosen = len(chosen), distance, append(chosen, c)
		} else if distance < distances[key] {
			chosen[index[key]], distances[key] = c, distance
		}
	}
	return chosen
}

func namesOf(programs []*problem.Helper) string {
	var names []string
	for _, h := range programs {
		names = append(names, h.Name)
	}
	return strings.Join(names, " with ")
}

// checkers gives junk to each checker that is a program, unless what it reads is an interactor's or leads to a pass.
func (v *review) checkers(ctx context.Context) (err error) {
	for _, c := range v.specimens(func(test spec.Case) ([]*problem.Helper, *spec.Data) {
		if test.Checker.Program == nil || test.Interactor != nil || v.spec.Setup.Passes > 0 {
			return nil, nil
		}
		return []*problem.Helper{test.Checker.Program}, test.Answer
	}) {
		err = errors.Join(err, v.checker(ctx, c))
	}
	return err
}

func (v *review) checker(ctx context.Context, c problem.Case) error {
	test := v.spec.Open(c)
	digest, err := spec.Digest(*c.Answer)
	if err != nil {
		return err
	}
	program, facts := test.Checker.Program, []string{"checker", test.Checker.Program.Name, digest}
	return v.remember(ctx, []problem.Case{c}, []*problem.Helper{program}, facts, func() ([]weak.Finding, error) {
		var view files.View
		defer view.Release()
		answer, err := test.Answer.Bytes(&view)
		if err != nil {
			return nil, err
		}
		var found []weak.Finding
		for _, junk := range weak.JunkAnswers(answer) {
			r, err := v.session.CheckCase(ctx, c, junk.Data)
			if err != nil {
				return nil, err
			}
			if fault := map[judge.Verdict]string{judge.AC: "accepts", judge.JE: "crashes on"}[r.Verdict]; fault != "" {
				heading := fmt.Sprintf("on case %s, the checker %s %s junk", c.Name, program.Name, fault)
				found = append(found, weak.Finding{
					Kind: weak.Checker, Names: []string{junk.Name, program.Name}, Heading: heading, Text: junk.Words})
			}
		}
		return found, nil
	})
}

// validators gives junk to a case's validators together, since each may see to only some rules.
// Input lines refuse it before they do.
func (v *review) validators(ctx context.Context) (err error) {
	for _, c := range v.specimens(func(test spec.Case) ([]*problem.Helper, *spec.Data) {
		if len(test.Validators) == 0 || v.spec.Input != nil {
			return nil, nil
		}
		return test.Validators, &test.Input
	}) {
		err = errors.Join(err, v.validator(ctx, c))
	}
	return err
}

func (v *review) validator(ctx context.Context, c problem.Case) error {
	programs, cases := v.spec.Open(c).Validators, []problem.Case{c}
	name := namesOf(programs)
	return v.remember(ctx, cases, programs, []string{"validator", name}, func() (found []weak.Finding, err error) {
		for _, input := range v.inputs(cases, &err) {
			for _, junk := range weak.JunkInputs(input) {
				spoilt := problem.Case{Name: c.Name, Input: problem.Data{Bytes: junk.Data}}
				if v.session.ValidateCase(ctx, spoilt) == nil {
					heading := fmt.Sprintf("in place of case %s, the validator %s accepts junk", c.Name, name)
					found = append(found, weak.Finding{
						Kind: weak.Validator, Names: []string{junk.Name, name}, Heading: heading, Text: junk.Words})
				}
			}
		}
		return found, err
	})
}
