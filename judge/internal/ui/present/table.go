package present

import (
	"cmp"
	"fmt"
	"strings"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/spec/score"
	"cpjudge/judge/problem"
	"cpjudge/judge/script"
)

const nothingJudged = "no case has an answer, so nothing was judged"

// A Table shows several solutions, a row for each. It keeps only counts.
type Table struct {
	terminal        *Terminal
	rows, total     int
	verdicts, cases tally
	failures        Failures
	status          script.Status

	// The widths of columns, which must be known before the first row.
	verdictWidth, sourceWidth, passedWidth, caseWidth int
	scoreWidth                                        int // 0 without groups
}

// NewTable heads the table of these sources on these cases, which are unanswered if none has an answer.
func (t *Terminal) NewTable(sources []string, cases []problem.Case, groups []score.Group, unanswered bool) *Table {
	b := &Table{
		terminal:     t,
		total:        len(sources),
		verdicts:     tally{},
		cases:        tally{},
		verdictWidth: len("TLE"),
		sourceWidth:  len("source"),
		passedWidth:  max(len("passed"), len(fmt.Sprint(len(cases), "/", len(cases)))),
		caseWidth:    len("fails"),
	}
	if unanswered {
		b.verdictWidth = len(judge.Unjudged.String())
	}
	for _, source := range sources {
		b.sourceWidth = max(b.sourceWidth, widthOf(text.Escape(source)))
	}
	for _, c := range cases {
		b.caseWidth = max(b.caseWidth, widthOf(text.Escape(c.Name)))
	}
	if t.live { // a file or a pipe has room for whole names
		const widestSource, widestCase = 40, 20
		b.sourceWidth, b.caseWidth = min(b.sourceWidth, widestSource), min(b.caseWidth, widestCase)
	}
	if groups != nil {
		b.scoreWidth = widestScore(groups)
	}
	header := b.columns("source", "score", "passed", "fails", "time", "memory")
	t.printf("  %*s  %s", b.verdictWidth, "", t.paint(faint, header))
	return b
}

// widestScore has room for all the decimals of a score, since any checker may give a part of a point.
func widestScore(groups []score.Group) int {
	const unbounded = 1e9
	most := 0.0
	for _, g := range groups {
		most += min(g.Points, unbounded)
	}
	return len(fmt.Sprintf("%.6f/%s", most, score.Format(most)))
}

func (b *Table) columns(source, points, passed, failure, cpu, memory string) string {
	first := fit(source, b.sourceWidth)
	if b.scoreWidth > 0 {
		first += fmt.Sprintf("  %*s", b.scoreWidth, cmp.Or(points, "-"))
	}
	return fmt.Sprintf("%s  %*s  %s %8s %10s", first, b.passedWidth, passed, fit(failure, b.caseWidth), cpu, memory)
}

// Row writes the next solution's row, and if the terminal is Verbose its failures in detail.
func (b *Table) Row(source string, r judge.Result) {
	b.rows++
	b.verdicts[r.Verdict]++
	b.cases.add(r.Cases)
	b.failures.Add(r.Cases)
	status := statusOf(r.Verdict)
	if status == script.Skipped {
		status = script.Broken // nothing was judged
	}
	b.status = max(b.status, status)

	t, counts := b.terminal, tallyOf(r.Cases)
	name, reason := firstFailure(r)
	columns := b.columns(source, scoreOf(r), "-", "", "-", "-")
	if len(r.Cases) > 0 {
		cpu, memory := r.Peak()
		passed := fmt.Sprintf("%d/%d", counts[judge.AC], len(r.Cases))
		columns = b.columns(source, scoreOf(r), passed, name, units.Duration(cpu), memory.String())
	}
	room := text.Width
	if t.live {
		const least = 20
		room = max(least, t.width-b.verdictWidth-widthOf(columns)-len("      ")-1)
	}
	remark := text.Clip([]byte(clauses(counts.leftOut(), []string{reason})), 0, room)
	t.printf("  %s  %s  %s", t.verdict(r.Verdict, b.verdictWidth), columns, remark)
	for _, guess := range r.Guesses {
		t.indent("       ", []string{"note: " + guess})
	}
	if t.Verbose {
		b.details(r)
	}
}

func (b *Table) details(r judge.Result) {
	const margin = "       "
	t, cases := b.terminal, r.Cases
	if len(cases) == 0 {
		cases = []judge.CaseResult{*r.FirstFailure()}
	}
	for _, c := range cases {
		if c.Verdict == judge.Skipped || c.Verdict == judge.AC && c.Note == "" {
			continue
		}
		headline := strings.TrimSpace(c.Verdict.String()+" "+text.Escape(c.Name)) + ": " + text.EscapeLines(c.Message)
		t.indent(margin, strings.Split(strings.TrimSuffix(headline, ": "), "\n"))
		t.indent(margin+"  ", c.Details())
	}
}

// Progress shows how far the solution of the next row is, and which of how many it is.
func (b *Table) Progress(on *Terminal, p judge.Progress) {
	p.Source = fmt.Sprintf("[%d/%d] %s", b.rows+1, b.total, p.Source)
	on.Progress(p)
}

// End writes the cases that most failed, and the totals.
func (b *Table) End() {
	if most := b.failures.Most(); most != "" {
		b.terminal.printf("most failed: %s", most)
	}
	counts := append([]string{fmt.Sprint(b.verdicts[judge.AC], " passed")}, b.verdicts.others()...)
	b.terminal.printf("%s %s: %s",
		b.terminal.outcome(b.status), text.Count(b.rows, "solution"), clauses(counts, b.cases.leftOut()))
}

// firstFailure returns the case that gave the verdict, if one did, and the reason in one line.
func firstFailure(r judge.Result) (name, reason string) {
	failure := r.FirstFailure()
	switch {
	case r.Verdict == judge.Unjudged:
		return "", nothingJudged
	case failure == nil:
		return "", ""
	}
	reason, _, _ = strings.Cut(failure.Message, "\n")
	return failure.Name, reason
}
