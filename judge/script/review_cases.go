package script

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/inputlines"
	"cpjudge/judge/internal/setter/weak"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/spec/score"
	"cpjudge/judge/problem"
)

// inputs yields each case with its input as programs get it, which lasts until the next. It sets *err if it ends early.
func (v *review) inputs(cases []problem.Case, err *error) iter.Seq2[problem.Case, []byte] {
	return func(yield func(problem.Case, []byte) bool) {
		var view files.View
		defer view.Release()
		for _, c := range cases {
			var data []byte
			if data, *err = v.spec.Open(c).Input.Bytes(&view); *err != nil || !yield(c, data) {
				return
			}
		}
	}
}

func (v *review) casesOf(groups ...score.Group) []problem.Case {
	return slices.DeleteFunc(slices.Clone(v.cases), func(c problem.Case) bool {
		return !slices.ContainsFunc(groups, func(g score.Group) bool { return g.Name == "" || g.Holds(c.Name) })
	})
}

// bounds holds each group that gives points, or else all the cases, to the bounds of its input lines.
func (v *review) bounds(ctx context.Context) (err error) {
	groups := slices.DeleteFunc(slices.Clone(v.spec.Groups), func(g score.Group) bool { return g.Points == 0 })
	if len(groups) == 0 {
		groups = []score.Group{{}}
	}
	held := map[*inputlines.Description]bool{}
	for _, g := range groups {
		// A group that shares the cases of an earlier one, with their narrower bounds, answers only for its own.
		own := v.casesOf(g)
		isHeld := func(c problem.Case) bool { return held[v.spec.Input.For(c.Name)] }
		if fresh := slices.DeleteFunc(slices.Clone(own), isHeld); len(fresh) > 0 {
			own = fresh
		}
		done := map[*inputlines.Description]bool{nil: true}
		for _, c := range own {
			if lines := v.spec.Input.For(c.Name); !done[lines] {
				done[lines], held[lines] = true, true
				err = errors.Join(err, v.boundsOf(ctx, g, c))
			}
		}
	}
	return err
}

// boundsOf holds a group to the rules of one of its cases. The cases of the groups that it needs count too.
func (v *review) boundsOf(ctx context.Context, g score.Group, like problem.Case) error {
	needed := []score.Group{g}
	for i := 0; i < len(needed); i++ {
		for _, other := range v.spec.Groups {
			isKnown := slices.ContainsFunc(needed, func(n score.Group) bool { return n.Name == other.Name })
			if slices.Contains(needed[i].Needs, other.Name) && !isKnown {
				needed = append(needed, other)
			}
		}
	}
	cases, lines, heading := v.casesOf(needed...), v.spec.Input.For(like.Name), "weak tests"
	if g.Name != "" {
		heading += " in group " + g.Name
	}
	if lines.Unchecked() != nil {
		heading += ", unless an unchecked rule is why"
	}
	isAllowed := func(witness []byte) bool {
		return v.session.ValidateCase(ctx, problem.Case{Name: like.Name, Input: problem.Data{Bytes: witness}}) == nil
	}
	facts := []string{"bounds", g.Name, like.Name}
	return v.remember(ctx, cases, v.spec.Open(like).Validators, facts, func() (found []weak.Finding, err error) {
		plainInputs := func(yield func([]byte) bool) {
			for _, data := range v.inputs(cases, &err) {
				if data = text.Clean(data); v.spec.Signature != nil {
					if plain, notArguments := v.spec.Signature.ToPlain(data); notArguments == nil {
						data = plain
					}
				}
				if ctx.Err() != nil || !yield(data) {
					return
				}
			}
		}
		for _, s := range lines.Shortfalls(plainInputs, isAllowed) {
			names := []string{s.Name, g.Name, g.Name + "/" + s.Name}
			found = append(found, weak.Finding{Kind: weak.Bounds, Names: names, Heading: heading, Text: s.Text})
		}
		return found, err
	})
}

// duplicates finds the cases of one group that a solution cannot tell apart.
func (v *review) duplicates() (err error) {
	alike := map[string][]string{}
	for c, input := range v.inputs(v.cases, &err) {
		test := v.spec.Open(c)
		key := fmt.Sprint(sha256.Sum256(input), test.Args, test.Supplies, test.Interactor, test.Checker.Only)
		if test.Interactor != nil && c.Answer != nil { // the interactor may take its secret from there
			digest, _ := spec.Digest(*c.Answer) // judging has reported an error
			key += digest
		}
		if i := slices.IndexFunc(alike[key], func(other string) bool { return v.shareGroup(c.Name, other) }); i >= 0 {
			v.findings = append(v.findings, weak.Finding{Kind: weak.Duplicates, Names: []string{c.Name, alike[key][i]},
				Heading: "cases with the same input", Text: alike[key][i] + " and " + c.Name})
		} else {
			alike[key] = append(alike[key], c.Name)
		}
	}
	return err
}

// shareGroup takes the folders of an ICPC package for its groups, if it declares none.
func (v *review) shareGroup(a, b string) bool {
	if v.spec.Groups != nil {
		return slices.ContainsFunc(v.spec.Groups, func(g score.Group) bool { return g.Holds(a) && g.Holds(b) })
	}
	isPackaged := func(name string) bool {
		return strings.HasPrefix(name, "sample/") || strings.HasPrefix(name, "secret/")
	}
	return !isPackaged(a) && !isPackaged(b) || path.Dir(a) == path.Dir(b)
}

// layout passes over a method's inputs, which only its driver reads.
func (v *review) layout(ctx context.Context) error {
	if v.spec.Signature != nil {
		return nil
	}
	return v.remember(ctx, v.cases, nil, []string{"layout"}, func() (found []weak.Finding, err error) {
		zerosMatter := false
		for _, input := range v.inputs(v.cases, &err) {
			zerosMatter = zerosMatter || v.spec.Input == nil && weak.HasDigitStrings(input)
		}
		var view files.View
		defer view.Release()
		for c, input := range v.inputs(v.cases, &err) {
			var model []byte
			if v.spec.Input != nil {
				model = v.spec.Input.Rewritten(input)
			}
			fault := weak.LayoutFault(input, model, zerosMatter)
			stored, _ := spec.Verbatim(c.Input).Bytes(&view) // it has just been read
			if fault == "" && len(stored) > 0 && !bytes.HasSuffix(text.Decode(stored), []byte("\n")) {
				fault = "lacks its last newline"
			}
			if fault != "" {
				found = append(found, weak.Finding{Kind: weak.Layout, Names: []string{c.Name},
					Heading: "inputs that a strict reader would refuse", Text: c.Name + " " + fault})
			}
		}
		return found, err
	})
}
