// Package report presents results: to a person, as JSON, and as JUnit XML.
// It is the released part of the internal package present, which does the work.
package report

import (
	"io"

	"cpjudge/judge"
	"cpjudge/judge/internal/ui/present"
	"cpjudge/judge/problem"
	"cpjudge/judge/script"
	"cpjudge/judge/stress"
)

// SubmissionJSON writes a submission's result as one object on one line.
func SubmissionJSON(w io.Writer, r judge.Result) error { return present.SubmissionJSON(w, r) }

// ScriptsJSON is SubmissionJSON for a run of scripts.
func ScriptsJSON(w io.Writer, reports []script.Report) error { return present.ScriptsJSON(w, reports) }

// StressJSON is SubmissionJSON for a search, whose failure may have been saved as a case.
func StressJSON(w io.Writer, r stress.Result, savedAs string) error {
	return present.StressJSON(w, r, savedAs)
}

// SubmissionJUnit writes a submission's result as a suite with a test for each case.
func SubmissionJUnit(w io.Writer, name string, r judge.Result) error {
	return present.SubmissionJUnit(w, name, r)
}

// ScriptsJUnit writes a suite for each script, with a test for each step.
func ScriptsJUnit(w io.Writer, reports []script.Report) error {
	return present.ScriptsJUnit(w, reports)
}

// Overall is the status of a whole run. One in which every script was skipped judged nothing, and is Broken.
func Overall(reports []script.Report) script.Status { return present.Overall(reports) }

// A Terminal writes for a person. Colour and live progress appear only on a real
// terminal, and colour not if NO_COLOR is set. With its field Verbose set, it lists
// every case, and every failure in detail. It is not safe for concurrent use.
type Terminal present.Terminal

// NewTerminal returns a Terminal that writes to w.
func NewTerminal(w io.Writer) *Terminal { return (*Terminal)(present.NewTerminal(w)) }

func (t *Terminal) inner() *present.Terminal { return (*present.Terminal)(t) }

// Say writes a message, in which names and other text of the user's cannot act on the terminal.
func (t *Terminal) Say(message string) { t.inner().Say(message) }

// Notes writes warnings.
func (t *Terminal) Notes(notes []string) { t.inner().Notes(notes) }

// Status shows what is going on, until something else is written.
func (t *Terminal) Status(doing string) { t.inner().Status(doing) }

// Clear removes the progress line.
func (t *Terminal) Clear() { t.inner().Clear() }

// Page starts a new screenful.
func (t *Terminal) Page() { t.inner().Page() }

// Progress shows how far a submission is.
func (t *Terminal) Progress(p judge.Progress) { t.inner().Progress(p) }

// Submission writes the cases, the first failures in detail, and then the verdict.
func (t *Terminal) Submission(r judge.Result) { t.inner().Submission(r) }

// BeginScript heads the table of a script's steps.
func (t *Terminal) BeginScript(path string) { t.inner().BeginScript(path) }

// Step writes one row of that table.
func (t *Terminal) Step(s script.Step) { t.inner().Step(s) }

// EndScript explains the steps that failed, and on stderr those that are broken.
func (t *Terminal) EndScript(r script.Report, stderr *Terminal) {
	t.inner().EndScript(r, stderr.inner())
}

// Scripts writes the last line of a run.
func (t *Terminal) Scripts(reports []script.Report) { t.inner().Scripts(reports) }

// StressProgress shows how far a search is.
func (t *Terminal) StressProgress(r stress.Result) { t.inner().StressProgress(r) }

// Stress writes what a search found: for a failure, the input with both outputs.
func (t *Terminal) Stress(r stress.Result) { t.inner().Stress(r) }

// Cases lists a problem's cases, each with the beginning of its input and answer.
func (t *Terminal) Cases(p *problem.Problem) error { return t.inner().Cases(p) }

// Case shows one case, clipped.
func (t *Terminal) Case(p *problem.Problem, c problem.Case) error { return t.inner().Case(p, c) }

// Data writes the whole of an input or an answer: byte for byte, unless to a real terminal.
func (t *Terminal) Data(d problem.Data, tidy bool) error { return t.inner().Data(d, tidy) }
