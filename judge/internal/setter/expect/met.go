package expect

import (
	"slices"
	"strings"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/problem"
)

// Met reports whether a result is what e asks for, and returns the case that shows why not, if one does.
func (e Expectation) Met(r judge.Result) (met bool, evidence *judge.CaseResult) {
	for _, rule := range e.Rules() {
		about := rule.About(r)
		if met, evidence = rule.verdictsMet(about); !met {
			break
		}
		points, _ := about.Score()
		if met = (rule.Score == nil || rule.Score.Allows(points)) && rule.messageMet(about); !met {
			return e.Negated, nil
		}
	}
	return met != e.Negated, evidence
}

// About returns the part of a result that e's own rule is about.
func (e Expectation) About(r judge.Result) judge.Result {
	if e.Group != "" {
		isOther := func(g judge.GroupResult) bool { return !e.Scores(g.Name) }
		r.Groups = slices.DeleteFunc(slices.Clone(r.Groups), isOther)
	}
	if len(r.Cases) == 0 || e.Cases == nil && e.Ignore == nil {
		return r
	}
	chosen, ignored := matching(r.Cases, e.Cases), matching(r.Cases, e.Ignore)
	r.Cases = slices.DeleteFunc(slices.Clone(r.Cases), func(c judge.CaseResult) bool {
		return e.Cases != nil && !chosen[c.Name] || ignored[c.Name]
	})
	r.Verdict = judge.Unjudged
	if failure := r.FirstFailure(); failure != nil {
		r.Verdict = failure.Verdict
	} else if first(r, Verdicts{judge.AC}) != nil {
		r.Verdict = judge.AC
	}
	return r
}

// Scores reports whether a group counts towards the score that e's own rule is about.
func (e Expectation) Scores(group string) bool {
	return e.Group == "" || strings.HasPrefix(group+"/", strings.TrimSuffix(e.Group, "/")+"/")
}

// matching returns the names of the cases that the patterns select.
func matching(results []judge.CaseResult, patterns []string) map[string]bool {
	if patterns == nil {
		return nil
	}
	var all problem.Problem
	for _, c := range results {
		all.Cases = append(all.Cases, problem.Case{Name: c.Name})
	}
	selected, _ := all.Select(patterns...) // a pattern without a case was refused before the run
	names := map[string]bool{}
	for _, c := range selected {
		names[c.Name] = true
	}
	return names
}

func (e Expectation) verdictsMet(r judge.Result) (met bool, evidence *judge.CaseResult) {
	if len(r.Cases) == 0 { // as after a compile error
		return slices.Contains(e.Want, r.Verdict) || e.Want == nil && e.Every == nil, r.FirstFailure()
	}
	if e.Every != nil {
		if forbidden := firstBut(r, e.Every); forbidden != nil {
			return false, forbidden
		}
	}
	if e.Allow != nil {
		if forbidden := firstBut(r, e.Want, e.Allow, Verdicts{judge.AC}); forbidden != nil {
			return false, forbidden
		}
	}
	switch {
	case e.Want == nil:
		return true, r.FirstFailure()
	case e.countsEveryCase():
		return first(r, e.Want) != nil, r.FirstFailure()
	}
	if decisive := firstBut(r, e.After, Verdicts{judge.AC}); decisive != nil {
		return slices.Contains(e.Want, decisive.Verdict), decisive
	}
	return slices.Contains(e.Want, r.Verdict), r.FirstFailure()
}

// first returns the first case with one of the verdicts, or nil.
func first(r judge.Result, verdicts Verdicts) *judge.CaseResult {
	for i, c := range r.Cases {
		if slices.Contains(verdicts, c.Verdict) {
			return &r.Cases[i]
		}
	}
	return nil
}

// firstBut returns the first case that was judged and got none of the verdicts, or nil.
func firstBut(r judge.Result, verdicts ...Verdicts) *judge.CaseResult {
	passedOver := append(slices.Concat(verdicts...), judge.Skipped, judge.Unjudged)
	for i, c := range r.Cases {
		if !slices.Contains(passedOver, c.Verdict) {
			return &r.Cases[i]
		}
	}
	return nil
}

func (e Expectation) messageMet(r judge.Result) bool {
	return e.Message == "" || slices.ContainsFunc(r.Cases, func(c judge.CaseResult) bool {
		return strings.Contains(saidOf(c), text.EscapeLines(strings.TrimSpace(e.Message)))
	})
}

// saidOf returns what a checker or an interactor has said of a case.
func saidOf(c judge.CaseResult) string {
	if c.Verdict != judge.AC && c.Verdict != judge.WA {
		return ""
	}
	for _, excerpt := range c.Excerpts {
		if excerpt.Title == "checker" || excerpt.Title == "interactor" {
			return strings.Join(excerpt.Lines, "\n")
		}
	}
	return c.Message
}
