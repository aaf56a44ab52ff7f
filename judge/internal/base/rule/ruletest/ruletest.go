// Package ruletest finds the heuristics that no example needs.
package ruletest

import (
	"cmp"
	"fmt"
	"path"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"cpjudge/judge/internal/base/rule"
)

// An Example is an input whose result is known.
type Example struct {
	Text   string      // the input; those that share words with a rule are tried first
	Passes func() bool // reads it afresh, and reports whether the result is the expected one
}

// Hold fails the test for each rule of the packages that can be switched off while every example still passes.
// A package is given by the end of its import path. No other test may run in parallel.
func Hold(t testing.TB, examples []Example, packages ...string) {
	t.Helper()
	for _, e := range examples {
		if !e.Passes() {
			t.Fatalf("an example fails with every rule on:\n%s", e.Text)
		}
	}
	defer rule.Off.Store(nil)
	held := 0
	for _, r := range rule.All() {
		pkg, place := declared(r)
		if !slices.ContainsFunc(packages, func(end string) bool { return strings.HasSuffix("/"+pkg, "/"+end) }) {
			continue
		}
		held++
		text := fmt.Sprint(reflect.Indirect(reflect.ValueOf(r.Value)))
		rule.Off.Store(r)
		if !slices.ContainsFunc(likeliestFirst(examples, text), fails) {
			t.Errorf("%s: no example needs this rule; add one, or remove it: %s", place, text)
		}
	}
	if held == 0 {
		t.Errorf("no rules are declared in %q", packages)
	}
	t.Logf("%d rules, %d examples", held, len(examples))
}

// fails takes a panic for a failure: code may count on a pattern that matches whatever it is given.
func fails(e Example) (failed bool) {
	defer func() { failed = recover() != nil || failed }()
	return !e.Passes()
}

// declared returns the package that has declared r, and the file and line.
func declared(r *rule.Rule) (pkg, place string) {
	frames := runtime.CallersFrames(r.Callers[:])
	for {
		frame, more := frames.Next()
		dir, function := path.Split(frame.Function)
		name, _, _ := strings.Cut(function, ".")
		if !more || name != "rule" && name != "lazy" {
			return dir + name, fmt.Sprintf("%s:%d", path.Base(frame.File), frame.Line)
		}
	}
}

var escapeOrWord = regexp.MustCompile(`\\b|\pL{3,}`)

// likeliestFirst puts first the examples that have the rule's rarest words, which spares most of the runs.
func likeliestFirst(examples []Example, ruleText string) []Example {
	type ranked struct {
		Example
		score float64
	}
	all := make([]ranked, len(examples))
	for i, e := range examples {
		all[i].Example = e
	}
	for _, word := range escapeOrWord.FindAllString(ruleText, -1) {
		var having []*ranked
		for i := range all {
			if strings.Contains(all[i].Text, word) {
				having = append(having, &all[i])
			}
		}
		for _, e := range having {
			e.score += 1 / float64(len(having))
		}
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return cmp.Compare(b.score, a.score) })
	sorted := make([]Example, len(all))
	for i, e := range all {
		sorted[i] = e.Example
	}
	return sorted
}
