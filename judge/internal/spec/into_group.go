package spec

import (
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/spec/casefile"
	"cpjudge/judge/internal/spec/score"
)

// FolderIn returns where new cases of a kind, such as "stress/", go in a group, or in none if that is "".
// It fails if a case there would count for the group's points without being held to the group's rules.
func (s Spec) FolderIn(group, kind string) (string, error) {
	if group == "" {
		return kind, nil
	}
	group = strings.TrimSuffix(group, "/")
	var names []string
	for _, g := range s.Groups {
		names = append(names, g.Name)
	}
	i := slices.Index(names, group)
	switch {
	case names == nil:
		return "", fmt.Errorf("%s has no groups: declare one with a line such as \"group small points=30\"", s.Name)
	case i < 0:
		return "", fmt.Errorf("%s has no group %q, only %s", s.Name, group, text.Escape(strings.Join(names, ", ")))
	}
	folder, own := group+"/"+kind, s.ownCases(s.Groups[i])
	for _, rule := range s.inputRules() {
		escapes := func(name string) bool { return !rule.Covers(name) }
		if own != nil && !slices.ContainsFunc(own, escapes) && escapes(folder+"1") {
			return "", fmt.Errorf("%s: the cases of the group %s keep to a rule that those under %s would not:\n  %s\n"+
				"add \"-only %[2]s\" to that line", s.Name, group, folder, rule.Value)
		}
	}
	return folder, nil
}

// ownCases names the cases of g, without those that it borrows from another group's folder.
func (s Spec) ownCases(g score.Group) (names []string) {
	isUnder := func(name string, g score.Group) bool { return score.Group{Name: g.Name}.Holds(name) }
	for _, c := range s.Cases {
		isHome := func(other score.Group) bool { return isUnder(c.Name, other) }
		if isHome(g) || g.Holds(c.Name) && !slices.ContainsFunc(s.Groups, isHome) {
			names = append(names, c.Name)
		}
	}
	return names
}

// inputRules returns the input and validator lines, each with the cases that it is for.
func (s Spec) inputRules() (rules []casefile.Scoped[string]) {
	if s.Input != nil {
		for _, words := range s.Input.Lines() {
			only, _ := casefile.CutOnly(words)
			rules = append(rules, casefile.Scoped[string]{Only: only, Value: Line("input", words...)})
		}
	}
	for _, h := range s.Validators {
		line := Line("validator", append(h.Words(), helperWords(h.Value)...)...)
		rules = append(rules, casefile.Scoped[string]{Only: h.Only, Value: line})
	}
	return rules
}
