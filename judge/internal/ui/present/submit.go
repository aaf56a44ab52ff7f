package present

import (
	"fmt"
	"strings"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
)

// Unless Verbose, a long run lists only what did not pass, and only the first few in detail.
const (
	maxListed   = 20
	MaxDetailed = 3
)

// Submission writes the cases, the first failures in detail, and then the verdict.
func (t *Terminal) Submission(r judge.Result) {
	if len(r.Cases) == 0 {
		t.indent("", r.FirstFailure().Details())
		t.printf("%s  %s", t.verdict(r.Verdict, 0), r.Message)
		return
	}
	t.listCases(r.Cases)
	detailed := func(cases []judge.CaseResult, most int) {
		for i, c := range cases {
			if i == most && !t.Verbose {
				break
			}
			headline := strings.TrimSuffix(t.paint(bold, text.Escape(c.Name))+": "+c.Message, ": ")
			t.printf("\n%s %s", t.verdict(c.Verdict, 0), headline)
			t.indent("  ", c.Details())
		}
	}
	remarked := where(r.Cases, func(c judge.CaseResult) bool { return c.Verdict == judge.AC && len(c.Details()) > 0 })
	if noted := where(remarked, func(c judge.CaseResult) bool { return c.Note != "" }); len(noted) > 0 {
		remarked = noted // a note matters more than what came on stderr
	}
	unjudged := where(r.Cases, func(c judge.CaseResult) bool { return c.Verdict == judge.Unjudged })
	failed := where(r.Cases, func(c judge.CaseResult) bool { return c.Verdict.Rejects() || c.Verdict == judge.JE })
	detailed(remarked, 1)
	detailed(unjudged, MaxDetailed)
	detailed(failed, MaxDetailed)
	t.warnings("\n", r.Warnings)
	if len(remarked)+len(unjudged)+len(failed) > 0 || len(r.Cases) <= maxListed {
		t.printf("")
	}
	t.Notes(r.Guesses)
	if r.LocalHeader != "" {
		t.Notes([]string{"the site will not have " + r.LocalHeader + ": send what 'cpjudge bundle SOURCE' prints"})
	}
	t.groups(r.Groups)
	t.printf("%s  %s", t.verdict(r.Verdict, 0), summary(r))
}

// warnings writes the compiler's, if there are any, after a lead.
func (t *Terminal) warnings(lead string, warnings []string) {
	if len(warnings) > 0 {
		t.printf("%scompiler warnings:", lead)
		t.indent("  ", warnings)
	}
}

func where(cases []judge.CaseResult, keep func(judge.CaseResult) bool) []judge.CaseResult {
	var kept []judge.CaseResult
	for _, c := range cases {
		if keep(c) {
			kept = append(kept, c)
		}
	}
	return kept
}

func (t *Terminal) listCases(cases []judge.CaseResult) {
	more := 0
	if len(cases) > maxListed && !t.Verbose {
		cases = where(cases, func(c judge.CaseResult) bool {
			return c.Verdict != judge.AC && c.Verdict != judge.Skipped
		})
		cases, more = cases[:min(len(cases), maxListed)], len(cases)-maxListed
	}
	verdictWidth, nameWidth := 0, 0
	for _, c := range cases {
		verdictWidth = max(verdictWidth, len(c.Verdict.String()))
		nameWidth = max(nameWidth, len([]rune(text.Escape(c.Name))))
	}
	for _, c := range cases {
		usage := ""
		if c.Verdict != judge.Skipped {
			usage = t.paint(faint, fmt.Sprintf("%8s %10v", units.Duration(c.CPU), c.Memory))
		}
		t.printf("  %s  %-*s %s", t.verdict(c.Verdict, verdictWidth), nameWidth, text.Escape(c.Name), usage)
	}
	if more > 0 {
		t.printf("  … and %d more; --verbose lists them", more)
	}
}

// summary gives the counts, the slowest time and the peak memory.
func summary(r judge.Result) string {
	counts := tallyOf(r.Cases)
	parts := append([]string{fmt.Sprintf("%d/%d passed", counts[judge.AC], len(r.Cases))}, counts.others()...)
	cpu, memory := r.Peak()
	counted := strings.Join(parts, ", ")
	if r.Groups != nil {
		counted = "score " + scoreOf(r) + "; " + counted
	}
	return fmt.Sprintf("%s; slowest %s of %s, peak %v of %v", counted,
		units.Duration(cpu), units.Duration(r.Limits.Time), memory, r.Limits.Memory)
}
