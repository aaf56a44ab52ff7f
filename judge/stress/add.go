package stress

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/interrupt"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/inputlines"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/spec/score"
	"cpjudge/judge/problem"
)

// An Addition is what AddExtremes has done.
type Addition struct {
	Added []problem.Case
	Known int // how many of the inputs were there already
	Notes []string
}

// An adder is one call of AddExtremes.
type adder struct {
	*search
	Addition
	folder  string
	byName  *judge.Session  // holds a case to the rules for its own name
	seen    map[string]bool // the cases that have been counted, since two plans may give the same input
	refused int

	generated map[string]string // the names of the generated cases that an extreme could repeat, by digest
}

// AddExtremes stores the extremes that Search would try, but for the hacks, as cases under "extreme/" in the Group.
// Of the other options it uses Reference, Jobs and Sandbox. A case is stored with its answer or not at all,
// so the Addition holds even if there is an error.
func AddExtremes(ctx context.Context, p *problem.Problem, opts Options) (_ Addition, err error) {
	opts.OnlyExtremes = true
	a := &adder{search: &search{Options: opts, problem: p}, seen: map[string]bool{}}
	if a.folder, err = a.aimAt("extreme/"); err != nil {
		return Addition{}, err
	}
	switch unchecked := text.Escape(strings.Join(a.uncheckedRules(), "; ")); {
	case a.spec.Input == nil:
		return Addition{}, fmt.Errorf("%s does not describe its input, so it has no extremes: "+
			"add input lines (see 'cpjudge help stress')", p.Path)
	case unchecked != "" && len(a.spec.Validators) == 0:
		return Addition{}, fmt.Errorf("%s: an extreme could break a rule that nothing checks: %s\n"+
			"write it as an \"input where\" line, or declare a validator", p.Path, unchecked)
	}
	done, err := a.open()
	if err != nil {
		return Addition{}, err
	}
	defer done()
	a.byName = judge.OpenIn(a.workers, spec.Of(p))
	defer a.byName.Close()
	if err = a.prepareAnswers(ctx); err == nil {
		a.gatherGenerated(ctx)
		err = a.addAll(ctx)
	}
	a.Notes = a.Result.Notes
	return a.Addition, err
}

func (a *adder) prepareAnswers(ctx context.Context) error {
	for _, r := range slices.Backward(a.spec.Recipes.References) {
		if a.Reference == nil && a.spec.Interactor == nil && r.Covers(a.folder+"1") {
			a.Reference = &judge.Source{Path: r.Value.Source.Path, Name: r.Value.Source.Name}
		}
	}
	if err := a.buildReference(ctx); err != nil {
		return err
	}
	if a.reference != nil {
		a.checked = a.buildChecked(ctx, a.referenceSource)
	} else if a.spec.Interactor == nil {
		return fmt.Errorf("%s has no accepted solution to give the answers: name one with --from", a.spec.Name)
	}
	return a.chooseNotation(a.reference)
}

// gatherGenerated makes the inputs of the generated cases that are in every group that the extremes will be in.
func (a *adder) gatherGenerated(ctx context.Context) {
	cases := []problem.Case{}
	for _, c := range a.problem.Cases {
		lacksIt := func(g score.Group) bool { return g.Holds(a.folder+"1") && !g.Holds(c.Name) }
		if c.IsGenerated() && !slices.ContainsFunc(a.problem.Groups, lacksIt) {
			c.Answer = &problem.Data{} // so that no reference runs
			cases = append(cases, c)
		}
	}
	made, err := a.byName.Make(ctx, judge.Options{Cases: cases})
	if err != nil && ctx.Err() == nil {
		a.noteOnce("a generated case may be repeated, since not all could be made: 'cpjudge run' says why")
	}
	a.generated = map[string]string{}
	for _, c := range made {
		if digest, err := spec.Digest(c.Input); err == nil {
			a.generated[digest] = c.Name
		}
	}
}

func (a *adder) addAll(ctx context.Context) error {
	var unmade error
	for _, e := range a.spec.Input.Extremes() {
		if e.IsHack {
			continue
		}
		c, err := a.candidateFor(ctx, slot{kind: extremeInput, extreme: e})
		switch {
		case isUnmakeable(err): // the rules leave no such input
			unmade, err = err, nil
		case err == nil && c.Data == nil:
			a.refused++
		case err == nil:
			err = a.add(ctx, e, c)
		}
		if err != nil {
			return err
		}
	}
	if len(a.seen) == 0 {
		return cmp.Or(unmade, errors.New("the validator refused every extreme"))
	}
	if a.refused > 0 {
		a.noteOnce("the validator refused " + text.Count(a.refused, "extreme") + ", which the input lines allow")
	}
	return nil
}

func (a *adder) add(ctx context.Context, e inputlines.Extreme, c candidate) error {
	twin, err := a.problem.NameFor(a.folder, c.Data)
	if digest, _ := spec.Digest(problem.Data{Bytes: c.Data}); !a.hasCase(twin) { // bytes are always read
		twin = cmp.Or(a.generated[digest], twin)
	}
	if err != nil || a.seen[twin] {
		return err
	}
	if a.hasCase(twin) {
		a.seen[twin] = true
		a.Known++
		return nil
	}
	name := a.freeName(e)
	err = a.byName.ValidateCase(ctx, problem.Case{Name: name, Input: problem.Data{Bytes: c.Data}})
	if invalid, ok := errors.AsType[*judge.InvalidError](err); ok {
		a.noteOnce("passed over " + name + ", for the rules of that name: " + invalid.Reason)
		return nil
	}
	var answer []byte
	if err == nil && a.reference != nil {
		answer, err = a.session.Solve(ctx, a.reference, c.Data)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", text.Escape(c.shape()), err)
	}
	added, err := interrupt.Await(ctx, func() (problem.Case, error) { return a.problem.Add(name, c.Data, answer) })
	if err != nil {
		return err
	}
	a.Added, a.seen[added.Name] = append(a.Added, added), true
	if found := a.failedCheck(ctx, a.checked, c); found != nil {
		a.noteOnce("the answer of " + name + " may be wrong, for a check finds " + found.Message)
	}
	return nil
}

func (a *adder) hasCase(name string) bool {
	_, err := a.problem.Case(name)
	return err == nil
}

// freeName makes a name such as extreme/all-values-equal. A number follows it if another input has it.
func (a *adder) freeName(e inputlines.Extreme) string {
	const mostWords = 8
	isBreak := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	shape, _, _ := strings.Cut(strings.ToLower(e.Words), ", as far as")
	words := strings.FieldsFunc(strings.TrimPrefix(shape, "the "), isBreak)
	stem := a.folder + cmp.Or(strings.Join(words[:min(len(words), mostWords)], "-"), "largest")
	name := stem
	for n := 2; a.hasCase(name); n++ {
		name = fmt.Sprintf("%s-%d", stem, n)
	}
	return name
}
