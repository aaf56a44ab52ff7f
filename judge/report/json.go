package report

import (
	"encoding/json"
	"io"
	"strings"
	"time"

	"cpjudge/judge"
	"cpjudge/judge/internal/units"
	"cpjudge/judge/script"
	"cpjudge/judge/stress"
)

// These types are the promised shapes of --json. Fields may be added, never changed.

type jsonResult struct {
	Verdict judge.Verdict `json:"verdict"`
	Message string        `json:"message,omitempty"`
	Cases   []jsonCase    `json:"cases"`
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
	Scripts []jsonScript  `json:"scripts"`
}

type jsonScript struct {
	Path   string        `json:"path"`
	Status script.Status `json:"status"`
	Steps  []jsonStep    `json:"steps"`
	Notes  []string      `json:"notes,omitempty"`
}

type jsonStep struct {
	Line    int           `json:"line"`
	Status  script.Status `json:"status"`
	Source  string        `json:"source,omitempty"`
	Want    string        `json:"want,omitempty"`
	Message string        `json:"message,omitempty"`
	Result  *jsonResult   `json:"result,omitempty"`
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
}

func toJSON(r judge.Result) *jsonResult {
	j := &jsonResult{Verdict: r.Verdict, Cases: make([]jsonCase, len(r.Cases))}
	if len(r.Cases) == 0 {
		j.Message = explanation(*r.FirstFailure())
	}
	for i, c := range r.Cases {
		j.Cases[i] = jsonCase{c.Name, c.Verdict, millis(c.CPU), millis(c.Wall), int64(c.Memory / units.KiB), message(c)}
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

// ScriptsJSON is SubmissionJSON for a run of scripts.
func ScriptsJSON(w io.Writer, reports []script.Report) error {
	run := jsonRun{Overall(reports), []jsonScript{}}
	for _, r := range reports {
		steps := make([]jsonStep, len(r.Steps))
		for i, s := range r.Steps {
			steps[i] = (jsonStep{s.Line, s.Status, s.Source, s.Want, s.Message, nil})
			if s.Result != nil {
				steps[i].Result = toJSON(*s.Result)
			}
		}
		run.Scripts = append(run.Scripts, jsonScript{r.Path, r.Status, steps, r.Notes})
	}
	return newEncoder(w).Encode(run)
}

// StressJSON is SubmissionJSON for a search, whose failure may have been saved as a case.
func StressJSON(w io.Writer, r stress.Result, savedAs string) error {
	return newEncoder(w).Encode(jsonStress{r.Verdict, r.Seed, r.Runs, string(r.Input), string(r.Answer), message(r.Failure), r.ShrinkRuns, savedAs})
}
