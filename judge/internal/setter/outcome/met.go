// Package outcome compares what a solution got from the engine with what was expected of it.
// It is apart from package expect so that a format's reader can give labels without the engine.
package outcome

import (
	"slices"
	"strings"

	"cpjudge/judge"
	"cpjudge/judge/internal/setter/expect"
	"cpjudge/judge/problem"
)

// Met reports whether a result is what e asks for, and returns the case that shows why not, if one does.
func Met(e expect.Expectation, r judge.Result) (met bool, evidence *judge.CaseResult) {
	for _, rule := range e.Rules() {
		about := About(rule, r)
		if met, evidence = verdictsMet(rule, about); !met {
			break
		}
		isRejected := func(g judge.GroupResult) bool { return g.Graded && g.Verdict != judge.AC }
		wantsAC := rule.Cases == nil && slices.Equal(rule.Want, expect.Verdicts{expect.AC})
		if wantsAC && slices.ContainsFunc(about.Groups, isRejected) {
			return e.Negated, evidence
		}
		points, _ := about.Score()
		if met = (rule.Score == nil || rule.Score.Allows(points)) && messageMet(rule, about); !met {
			return e.Negated, nil
		}
	}
	return met != e.Negated, evidence
}

// About returns the part of a result that e's own rule is about.
func About(e expect.Expectation, r judge.Result) judge.Result {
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
	} else if first(r, expect.Verdicts{expect.AC}) != nil {
		r.Verdict = judge.AC
	}
	return r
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

func verdictsMet(e expect.Expectation, r judge.Result) (met bool, evidence *judge.CaseResult) {
	if len(r.Cases) == 0 { // as after a compile error
		return isAmong(r.Verdict, e.Want) || e.Want == nil && e.Every == nil, r.FirstFailure()
	}
	if e.Every != nil {
		if forbidden := firstBut(r, e.Every); forbidden != nil {
			return false, forbidden
		}
	}
	if e.Allow != nil {
		if forbidden := firstBut(r, e.Want, e.Allow, expect.Verdicts{expect.AC}); forbidden != nil {
			return false, forbidden
		}
	}
	switch {
	case e.Want == nil:
		return true, r.FirstFailure()
	case e.CountsEveryCase():
		return first(r, e.Want) != nil, r.FirstFailure()
	}
	if decisive := firstBut(r, e.After, expect.Verdicts{expect.AC}); decisive != nil {
		return isAmong(decisive.Verdict, e.Want), decisive
	}
	return isAmong(r.Verdict, e.Want), r.FirstFailure()
}

// first returns the first case with one of the verdicts, or nil.
func first(r judge.Result, verdicts expect.Verdicts) *judge.CaseResult {
	for i, c := range r.Cases {
		if isAmong(c.Verdict, verdicts) {
			return &r.Cases[i]
		}
	}
	return nil
}

// firstBut returns the first case that was judged and got none of the verdicts, or nil.
func firstBut(r judge.Result, verdicts ...expect.Verdicts) *judge.CaseResult {
	passedOver := slices.Concat(verdicts...)
	for i, c := range r.Cases {
		if c.Verdict != judge.Skipped && c.Verdict != judge.Unjudged && !isAmong(c.Verdict, passedOver) {
			return &r.Cases[i]
		}
	}
	return nil
}

func messageMet(e expect.Expectation, r judge.Result) bool {
	return e.Message == "" || slices.ContainsFunc(r.Cases, func(c judge.CaseResult) bool {
		return c.CheckerSaid(strings.TrimSpace(e.Message))
	})
}

func isAmong(v judge.Verdict, verdicts expect.Verdicts) bool {
	return slices.Contains(verdicts, expect.Verdict(v.String()))
}

// Policy returns which cases can be skipped without changing whether e is met.
func Policy(e expect.Expectation, hasGroups bool) judge.Policy {
	for _, rule := range e.Rules() {
		looksPastSkips := rule.After != nil && (hasGroups || slices.Contains(rule.After, expect.TLE)) ||
			rule.Ignore != nil || rule.Cases != nil && e.And != nil
		if rule.CountsEveryCase() || rule.Message != "" || looksPastSkips {
			return judge.Never
		}
	}
	return judge.AfterThreeTimeouts
}
