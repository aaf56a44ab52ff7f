// Package weak names the ways in which a problem's tests can be weak, and has the checks for them that need
// no engine. Package script runs them all.
package weak

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Kind is a weakness, by the name that a waive line gives it.
type Kind string

// The kinds.
const (
	Bounds     Kind = "bounds"
	Duplicates Kind = "duplicates"
	Layout     Kind = "layout"
	Checker    Kind = "checker"
	Validator  Kind = "validator"
	OneCase    Kind = "one-case" // only one catches a wrong solution
)

// A Finding is one weakness. Those with the same heading share a warning.
type Finding struct {
	Kind          Kind
	Names         []string // by any of which a Waiver can single it out
	Heading, Text string
}

// A Waiver says that some findings are meant: those of a kind that have one of the names, or all if there are none.
type Waiver struct {
	Kind  Kind
	Names []string
}

// ParseWaiver reads the words after "waive".
func ParseWaiver(words []string) (Waiver, error) {
	kinds := []Kind{Bounds, Duplicates, Layout, Checker, Validator, OneCase}
	if len(words) == 0 || !slices.Contains(kinds, Kind(words[0])) {
		return Waiver{}, errors.New("usage: waive bounds|duplicates|layout|checker|validator|one-case [NAME...]")
	}
	return Waiver{Kind(words[0]), words[1:]}, nil
}

// Covers reports whether w waives f.
func (w Waiver) Covers(f Finding) bool {
	isNamed := func(name string) bool { return slices.Contains(w.Names, name) }
	return w.Kind == f.Kind && (len(w.Names) == 0 || slices.ContainsFunc(f.Names, isNamed))
}

// Warnings returns a line for each heading, with its first few findings.
func Warnings(findings []Finding) (lines []string) {
	const most = 5
	var headings []string
	texts := map[string][]string{}
	for _, f := range findings {
		if texts[f.Heading] == nil {
			headings = append(headings, f.Heading)
		}
		if !slices.Contains(texts[f.Heading], f.Text) {
			texts[f.Heading] = append(texts[f.Heading], f.Text)
		}
	}
	for _, heading := range headings {
		shown := texts[heading]
		if len(shown) > most {
			shown = append(shown[:most], fmt.Sprintf("and %d more", len(shown)-most))
		}
		lines = append(lines, heading+": "+strings.Join(shown, "; "))
	}
	return lines
}
