package present

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/script"
)

// Scripts writes the last line of a run.
func (t *Terminal) Scripts(reports []script.Report) { t.total(reports, "script") }

// Package writes the last line of a run of one package.
func (t *Terminal) Package(report script.Report) { t.total([]script.Report{report}, "package") }

// Contest ends a run of several problems with a line for each, and their total.
func (t *Terminal) Contest(reports []script.Report) {
	width := 0
	for _, r := range reports {
		width = max(width, utf8.RuneCountInString(text.Escape(r.Path)))
	}
	t.printf("")
	for _, r := range reports {
		t.printf("%s %-*s  %s", t.outcome(r.Status), width, text.Escape(r.Path), summaryOf(r))
	}
	t.total(reports, "problem")
}

// summaryOf counts the solutions that kept to their labels, and gives the start of the worst trouble.
func summaryOf(r script.Report) string {
	var (
		judged, passed    int
		solutions, faults []string
	)
	for _, s := range r.Steps {
		if s.Result != nil {
			judged++
			if s.Status == script.Passed {
				passed++
			}
		}
		if s.Status == r.Status && s.Status >= script.Failed && faults == nil {
			faults = []string{headline(s)}
		}
	}
	if judged > 0 {
		solutions = []string{fmt.Sprintf("%d of %s as expected", passed, text.Count(judged, "solution"))}
	}
	return clauses(solutions, stepsLeftOut([]script.Report{r}), faults)
}

// headline returns the start of a step's message, without the place that it begins with.
func headline(s script.Step) string {
	const longest = 70
	line, _, _ := strings.Cut(s.Message, "\n")
	if _, cause, isPlaced := strings.Cut(line, ": "); isPlaced {
		line = cause
	}
	return text.Clip([]byte(strings.TrimSuffix(line, ":")), 0, longest)
}

func (t *Terminal) total(reports []script.Report, noun string) {
	var parts []string
	for _, status := range []script.Status{script.Passed, script.Failed, script.Broken, script.Skipped} {
		n := len(slices.DeleteFunc(slices.Clone(reports), func(r script.Report) bool { return r.Status != status }))
		if n > 0 || status == script.Passed {
			parts = append(parts, fmt.Sprint(n, " ", status))
		}
	}
	leftOut := append(casesLeftOut(reports), stepsLeftOut(reports)...)
	t.printf("%s %s: %s", t.outcome(Overall(reports)), text.Count(len(reports), noun), clauses(parts, leftOut))
}

func casesLeftOut(reports []script.Report) []string {
	cases := tally{}
	for _, r := range reports {
		for _, s := range r.Steps {
			if s.Result != nil {
				cases.add(s.Result.Cases)
			}
		}
	}
	return cases.leftOut()
}

// stepsLeftOut counts the solutions and the other checks that were skipped, the unchecked labels and the warnings.
func stepsLeftOut(reports []script.Report) (parts []string) {
	var solutions, checks, labels, warnings int
	for _, r := range reports {
		for _, s := range r.Steps {
			warnings += len(s.Warnings)
			switch {
			case s.Status == script.Passed && s.Unchecked:
				labels++
			case s.Status == script.Skipped && s.Want != "":
				solutions++
			case s.Status == script.Skipped:
				checks++
			}
		}
	}
	if solutions > 0 {
		parts = append(parts, text.Count(solutions, "solution")+" skipped")
	}
	if checks > 0 {
		parts = append(parts, text.Count(checks, "check")+" skipped")
	}
	if labels > 0 {
		parts = append(parts, text.Count(labels, "label")+" not checked")
	}
	if warnings > 0 {
		parts = append(parts, text.Count(warnings, "warning"))
	}
	return parts
}

// Overall is the status of a whole run. One in which every script was skipped judged nothing, and is Broken.
func Overall(reports []script.Report) script.Status {
	worst := script.Skipped
	for _, r := range reports {
		worst = max(worst, r.Status)
	}
	if worst == script.Skipped {
		return script.Broken
	}
	return worst
}
