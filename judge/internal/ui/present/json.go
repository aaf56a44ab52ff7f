package present

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"
	"time"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/spec/score"
	"cpjudge/judge/script"
	"cpjudge/judge/stress"
)

// These types are the promised shapes of --json. Fields may be added, never changed.

type jsonResult struct {
	Verdict judge.Verdict `json:"verdict"`
	Message string        `json:"message,omitempty"`
	*jsonScore
	Groups   []jsonGroup `json:"groups,omitempty"`
	Cases    []jsonCase  `json:"cases"`
	Warnings []string    `json:"warnings,omitempty"`
	Guesses  []string    `json:"guesses,omitempty"`
}

type jsonScore struct {
	Score    float64 `json:"score"`
	MaxScore float64 `json:"max_score"`
}

type jsonGroup struct {
	Name    string        `json:"name"`
	Verdict judge.Verdict `json:"verdict"`
	jsonScore
}

type jsonSolution struct {
	Source string `json:"source"`
	*jsonResult
}

type jsonCase struct {
	Name       string        `json:"name"`
	Verdict    judge.Verdict `json:"verdict"`
	CPUMillis  int64         `json:"cpu_ms"`
	WallMillis int64         `json:"wall_ms"`
	MemoryKiB  int64         `json:"memory_kib"`
	Message    string        `json:"message"`
}

type jsonRun struct {
	Status  script.Status `json:"status"`
	Message string        `json:"message,omitempty"`
	Scripts []jsonScript  `json:"scripts"`
}

type jsonScript struct {
	Path     string        `json:"path"`
	Status   script.Status `json:"status"`
	Steps    []jsonStep    `json:"steps"`
	Notes    []string      `json:"notes,omitempty"`
	Warnings []string      `json:"warnings,omitempty"`
}

type jsonStep struct {
	Line     int           `json:"line"`
	Status   script.Status `json:"status"`
	Source   string        `json:"source,omitempty"`
	Want     string        `json:"want,omitempty"`
	Message  string        `json:"message,omitempty"`
	Warnings []string      `json:"warnings,omitempty"`
	Result   *jsonResult   `json:"result,omitempty"`
}

type jsonStress struct {
	Verdict    judge.Verdict `json:"verdict"`
	Seed       int64         `json:"seed"`
	Runs       int           `json:"runs"`
	Input      string        `json:"input"`
	Answer     string        `json:"answer,omitempty"`
	Message    string        `json:"message,omitempty"`
	ShrinkRuns int           `json:"shrink_runs"`
	Saved      string        `json:"saved,omitempty"`
	Warnings   []string      `json:"warnings,omitempty"`
	Extremes   []jsonExtreme `json:"extremes,omitzero"`
	Notes      []string      `json:"notes,omitzero"`
	Unchecked  []string      `json:"unchecked,omitempty"`
	Coverage   string        `json:"coverage,omitempty"`
}

type jsonExtreme struct {
	Shape     string        `json:"shape"`
	Verdict   judge.Verdict `json:"verdict"`
	CPUMillis int64         `json:"cpu_ms"`
	MemoryKiB int64         `json:"memory_kib"`
	Compared  bool          `json:"compared"`
}

func toJSON(r judge.Result) *jsonResult {
	j := &jsonResult{Verdict: r.Verdict, Cases: make([]jsonCase, len(r.Cases)), Warnings: r.Warnings}
	j.Guesses = r.Guesses
	if len(r.Cases) == 0 {
		j.Message = explanation(*r.FirstFailure())
	}
	if points, most := r.Score(); r.Groups != nil {
		j.jsonScore = &jsonScore{points, most}
	}
	for _, g := range r.Groups {
		j.Groups = append(j.Groups, jsonGroup{g.Name, g.Verdict, jsonScore{score.Round(g.Score), g.MaxScore}})
	}
	for i, c := range r.Cases {
		j.Cases[i] = jsonCase{
			Name:       c.Name,
			Verdict:    c.Verdict,
			CPUMillis:  millis(c.CPU),
			WallMillis: millis(c.Wall),
			MemoryKiB:  int64(c.Memory / units.KiB),
			Message:    message(c),
		}
	}
	return j
}

func millis(d time.Duration) int64 { return d.Round(time.Millisecond).Milliseconds() }

// message is a case's reason with its note.
func message(c judge.CaseResult) string {
	if c.Message == "" || c.Note == "" {
		return c.Message + c.Note
	}
	return c.Message + "; " + c.Note
}

func explanation(c judge.CaseResult) string {
	return strings.Join(append([]string{c.Message}, c.Details()...), "\n")
}

func newEncoder(w io.Writer) *json.Encoder {
	e := json.NewEncoder(w)
	e.SetEscapeHTML(false)
	return e
}

// SubmissionJSON writes a submission's result as one object on one line.
func SubmissionJSON(w io.Writer, r judge.Result) error { return newEncoder(w).Encode(toJSON(r)) }

// NewJSON returns a Document of one object on one line: that of SubmissionJSON, or a list of several.
func NewJSON(several bool) *Document { return &Document{format: &jsonFormat{several: several}} }

type jsonFormat struct {
	several   bool
	separator string // what goes before the next entry
}

func (f *jsonFormat) frame() (head, tail string) {
	if !f.several {
		return "", ""
	}
	return `{"solutions":[`, "]}\n"
}

func (f *jsonFormat) entry(w io.Writer, source string, r judge.Result) error {
	if !f.several {
		return SubmissionJSON(w, r)
	}
	entry := bytes.NewBufferString(f.separator)
	f.separator = ","
	if err := newEncoder(entry).Encode(jsonSolution{source, toJSON(r)}); err != nil {
		return err
	}
	_, err := w.Write(bytes.TrimSuffix(entry.Bytes(), []byte("\n")))
	return err
}

// ScriptsJSON is SubmissionJSON for a run of scripts.
func ScriptsJSON(w io.Writer, reports []script.Report) error {
	run := jsonRun{Status: Overall(reports), Scripts: []jsonScript{}}
	for _, r := range reports {
		steps := make([]jsonStep, len(r.Steps))
		for i, s := range r.Steps {
			steps[i] = jsonStep{Line: s.Line, Status: s.Status, Source: s.Source, Want: s.Want, Message: s.Message}
			steps[i].Warnings = s.Warnings
			if s.Result != nil {
				steps[i].Result = toJSON(*s.Result)
			}
		}
		run.Scripts = append(run.Scripts,
			jsonScript{Path: r.Path, Status: r.Status, Steps: steps, Notes: r.Notes, Warnings: r.Warnings})
	}
	return newEncoder(w).Encode(run)
}

// StressJSON is SubmissionJSON for a search, whose failure may have been saved as a case.
func StressJSON(w io.Writer, r stress.Result, savedAs string) error {
	extremes := make([]jsonExtreme, len(r.Extremes))
	for i, e := range r.Extremes {
		extremes[i] = jsonExtreme{e.Shape, e.Verdict, millis(e.CPU), int64(e.Memory / units.KiB), e.Compared}
	}
	return newEncoder(w).Encode(jsonStress{
		Verdict:    r.Verdict,
		Seed:       r.Seed,
		Runs:       r.Runs,
		Input:      string(r.Input),
		Answer:     string(r.Answer),
		Message:    message(r.Failure),
		ShrinkRuns: r.ShrinkRuns,
		Saved:      savedAs,
		Warnings:   r.Warnings,
		Extremes:   extremes,
		Notes:      append([]string{}, r.Notes...),
		Coverage:   r.Coverage,
		Unchecked:  r.Unchecked,
	})
}

// Refused returns the result that stands for an error which left nothing to judge.
func Refused(err error) judge.Result { return judge.Result{Verdict: judge.JE, Message: err.Error()} }

// RefusedSubmissionJSON writes the object in which such an error is the result of each source.
func RefusedSubmissionJSON(w io.Writer, sources []string, err error) error {
	if len(sources) <= 1 {
		return SubmissionJSON(w, Refused(err))
	}
	d := NewJSON(true)
	defer d.Close()
	for _, source := range sources {
		d.Add(source, Refused(err))
	}
	return d.Print(w)
}

// RefusedRunJSON is ScriptsJSON for an error that came before any script.
func RefusedRunJSON(w io.Writer, err error) error {
	return newEncoder(w).Encode(jsonRun{Status: script.Broken, Message: err.Error(), Scripts: []jsonScript{}})
}

// RefusedStressJSON is StressJSON for an error that came before the search.
func RefusedStressJSON(w io.Writer, err error) error {
	return newEncoder(w).Encode(jsonStress{Verdict: judge.JE, Message: err.Error()})
}
