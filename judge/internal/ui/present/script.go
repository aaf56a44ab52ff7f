package present

import (
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/script"
)

func (t *Terminal) outcome(s script.Status) string {
	switch s {
	case script.Passed:
		return t.paint(green, "ok   ")
	case script.Skipped:
		return t.paint(yellow, "skip ")
	case script.Failed:
		return t.paint(red, "FAIL ")
	default:
		return t.paint(red, "ERROR")
	}
}

// BeginScript heads the table of a script's steps.
func (t *Terminal) BeginScript(path string) { t.printf("%s", t.paint(bold, text.Escape(path))) }

// Step writes one row of that table.
func (t *Terminal) Step(s script.Step) {
	switch r := s.Result; {
	case r != nil:
		cpu, memory := r.Peak()
		counts := tallyOf(r.Cases)
		passed := fmt.Sprintf("%d/%d", counts[judge.AC], len(r.Cases))
		usage := fmt.Sprintf("%9s %8s %10v", passed, units.Duration(cpu), memory)
		remarks := remarksOn(*r)
		if s.Want != r.Verdict.String() {
			remarks = slices.Insert(remarks, 0, "want "+s.Want)
		}
		remark := ""
		if len(remarks) > 0 {
			remark = t.paint(faint, "("+clauses(remarks)+")")
		}
		t.printf("  %s %s %s  %s %s",
			t.outcome(s.Status), t.verdict(r.Verdict, 3), t.paint(faint, usage), s.Source, remark)
	case s.Status == script.Skipped:
		_, reason, _ := strings.Cut(s.Message, ": ") // after its place
		t.printf("  %s %s skipped: %s", t.outcome(s.Status), s.Source, strings.TrimPrefix(reason, s.Source+": "))
	case s.Source != "":
		t.printf("  %s %s", t.outcome(s.Status), s.Source)
	}
}

// EndScript explains the steps that failed, and on stderr those that are broken, as any other error would be.
func (t *Terminal) EndScript(r script.Report, stderr *Terminal) {
	if r.Log != "" {
		t.indent("    ", strings.Split(strings.TrimSpace(r.Log), "\n"))
	}
	for _, s := range r.Steps {
		to := t
		if s.Status == script.Broken {
			to = stderr
		}
		if s.Status >= script.Failed {
			to.Say(s.Message)
			to.indent("  ", s.Details)
		}
	}
	var warnings []string
	for _, s := range r.Steps {
		warnings = append(warnings, s.Warnings...)
	}
	for _, warning := range append(warnings, r.Warnings...) {
		t.printf("%s %s", t.paint(yellow, "warning:"), warning)
	}
	t.Notes(r.Notes)
}
