package judge

import (
	"strings"
	"time"

	"cpjudge/judge/internal/spec/score"
	"cpjudge/judge/problem"
)

// A Result is the judgement on a submission. All its text is safe to print.
type Result struct {
	// Verdict is that of the first case to fail. If none did it is AC, or
	// Unjudged when no case had an answer.
	Verdict Verdict
	// Message and Excerpts explain a verdict that came before any case, such as CE.
	Message  string
	Excerpts []Excerpt
	Cases    []CaseResult
	Limits   problem.Limits // those that applied
	// Warnings are the compiler's that usually mean a bug. Only a verdict that rejects the solution has them.
	Warnings []string
	Guesses  []string      // see [Program.Guesses]
	Groups   []GroupResult // nil unless the problem is scored
	// LocalHeader names one of the user's own headers, if an accepted source needs any. A site would lack it.
	LocalHeader string
}

// A GroupResult is the judgement on one group of cases.
type GroupResult struct {
	Name string
	// Verdict is that of its first case to fail. If none did it is AC, or
	// Skipped when a case was not run or a group that it needs did not pass.
	Verdict         Verdict
	Score, MaxScore float64
	Passed, Cases   int
	Unmet           string // the group that it needs and that did not pass, if any
	Graded          bool   // its Verdict is a grader's instead, which may accept it though a case has failed
}

// Score returns the points that the groups have earned, and the most that they could.
func (r Result) Score() (points, most float64) {
	for _, g := range r.Groups {
		points, most = points+g.Score, most+g.MaxScore
	}
	return score.Round(points), score.Round(most)
}

// A CaseResult is the judgement on one case. All its text but Name is safe to print.
type CaseResult struct {
	Name      string
	Verdict   Verdict
	CPU, Wall time.Duration
	Memory    problem.Size // at its peak
	Message   string       // the reason, in one line
	Note      string       // a hint or a warning
	Excerpts  []Excerpt

	hung     bool         // a program had to be stopped, so more such cases would be slow too
	award    *score.Award // from its checker, if any
	mismatch *mismatch    // of a WA, if its input may have sub-tests
	clipped  []Excerpt    // to take the place of Excerpts that are whole

	wholeMessage string // of its checker or interactor, if that is a program
}

// CheckerSaid reports whether a phrase is anywhere in the message of the case's checker or interactor.
func (r CaseResult) CheckerSaid(phrase string) bool {
	wasChecked := r.Verdict == AC || r.Verdict == WA
	return strings.Contains(r.wholeMessage, phrase) || wasChecked && strings.Contains(r.Message, phrase)
}

// An Excerpt is a few lines of an input, an output or a log.
type Excerpt struct {
	Title string
	Lines []string
}

// A Failure is the error of a program that was needed to work, but did not build or run.
type Failure struct {
	Program string
	CaseResult
}

func (f *Failure) Error() string {
	headline := f.Program + ": " + f.Verdict.String() + ": " + f.Message
	return strings.Join(append([]string{headline}, f.Details()...), "\n  ")
}

// Details returns the note and the excerpts as lines.
func (r CaseResult) Details() []string {
	var lines []string
	if r.Note != "" {
		lines = append(lines, "note: "+r.Note)
	}
	for _, e := range r.Excerpts {
		lines = append(lines, e.Title+":")
		for _, line := range e.Lines {
			lines = append(lines, "  "+line)
		}
	}
	return lines
}

// FirstFailure returns the case that gave the verdict, or a stand-in without
// a name for a verdict that came before any case. It is nil if nothing failed.
func (r Result) FirstFailure() *CaseResult {
	for i, c := range r.Cases {
		if c.Verdict.fails() {
			return &r.Cases[i]
		}
	}
	if r.Message == "" {
		return nil
	}
	return &CaseResult{Verdict: r.Verdict, Message: r.Message, Excerpts: r.Excerpts}
}

// Peak returns the most CPU time and the most memory that any case used.
func (r Result) Peak() (cpu time.Duration, memory problem.Size) {
	for _, c := range r.Cases {
		cpu, memory = max(cpu, c.CPU), max(memory, c.Memory)
	}
	return cpu, memory
}
