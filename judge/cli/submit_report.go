package cli

import (
	"errors"
	"os"
	"slices"
	"strings"

	"cpjudge/judge"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/ui/class"
	"cpjudge/judge/internal/ui/page"
	"cpjudge/judge/internal/ui/present"
	"cpjudge/judge/problem"
)

// A submitReport takes the result of each solution in order, and gives it in every form
// that was asked for. It keeps no Result. Only here does one solution differ from several.
type submitReport struct {
	*outputs
	problem string
	sources []string
	several bool // a class counts as several even if it has one entry

	terminal *present.Terminal
	live     *present.Terminal // for progress
	table    *present.Table    // nil for one solution, and until judging begins

	jsonText, junitText, csvText *present.Document // nil unless asked for
	feedback                     class.Feedback    // the same
	page                         *page.Page        // the same

	status       exitStatus
	errs         []error // why solutions could not be judged
	firstFailure string  // the case, in the first solution to fail on one
	canGoFurther bool    // the problem has only samples, and input lines to make more from
}

// newReport returns an empty report. The caller must close it.
func (s *submission) newReport() *submitReport {
	r := &submitReport{outputs: &s.outputs, problem: s.problem, sources: s.names(), terminal: s.terminal()}
	r.live, r.several = r.terminal, len(r.sources) > 1 || s.entries != nil
	if s.json.on {
		r.jsonText = present.NewJSON(r.several)
		if r.several {
			r.live = present.NewTerminal(os.Stderr) // there are no rows to show that it goes on
		}
	}
	if s.junit.Path != "" {
		r.junitText = present.NewJUnit()
	}
	if s.csv.Path != "" {
		r.csvText = present.NewCSV()
	}
	if s.html.Path != "" {
		r.page = page.New(r.problem, nil, nil, len(r.sources))
	}
	return r
}

// begin is called once the problem is known to be sound.
func (r *submitReport) begin(p *problem.Problem, cases []problem.Case) {
	r.live.Clear()
	present.NewTerminal(os.Stderr).Notes(slices.Concat(p.Notes, spec.Of(p).Notes()))
	if r.csvText != nil {
		r.csvText.Close()
		r.csvText = present.NewProblemCSV(namesInOrder(p, cases), p.Groups)
	}
	if r.page != nil {
		r.page.Close()
		r.page = page.New(r.problem, namesInOrder(p, cases), p.Groups, len(r.sources))
	}
	isOwn := func(c problem.Case) bool { return !strings.HasPrefix(c.Name, "sample/") }
	r.canGoFurther = p.Input != nil && !slices.ContainsFunc(p.Cases, isOwn)
	if r.several {
		described := spec.Of(p)
		isAnswered := func(c problem.Case) bool { return c.Answer != nil || described.ReferenceFor(c) != nil }
		unanswered := p.Interactor == nil && !slices.ContainsFunc(cases, isAnswered)
		r.table = r.terminal.NewTable(r.sources, cases, p.Groups, unanswered)
	}
}

// namesInOrder names some of a problem's cases in its own order, even if --watch runs another first.
func namesInOrder(p *problem.Problem, cases []problem.Case) (names []string) {
	chosen := map[string]bool{}
	for _, c := range cases {
		chosen[c.Name] = true
	}
	for _, c := range p.Cases {
		if chosen[c.Name] {
			names = append(names, c.Name)
		}
	}
	return names
}

func (r *submitReport) progress(p judge.Progress) {
	if r.table != nil {
		r.table.Progress(r.live, p)
	} else {
		r.live.Progress(p)
	}
}

// add takes a source's result, or else the error that kept it from being judged.
func (r *submitReport) add(source string, result judge.Result, err error) {
	if err != nil {
		result = present.Refused(err)
		if !slices.ContainsFunc(r.errs, func(told error) bool { return told.Error() == err.Error() }) {
			r.errs = append(r.errs, err)
		}
	}
	if status, failed := errors.AsType[exitStatus](statusOf(result.Verdict)); failed {
		r.status = max(r.status, status)
	}
	if failure := result.FirstFailure(); failure != nil && r.firstFailure == "" {
		r.firstFailure = failure.Name
	}

	r.live.Clear()
	if r.table != nil {
		r.table.Row(source, result)
	} else if err == nil {
		r.terminal.Submission(result)
		if result.Verdict == judge.AC && r.canGoFurther {
			r.terminal.Hint("these were only the samples: 'cpjudge stress' tries random and extreme inputs")
		}
	}
	if r.feedback != nil {
		if err := r.feedback.Write(source, result); err != nil {
			r.errs = append(r.errs, err)
		}
	}
	if r.jsonText != nil {
		r.jsonText.Add(source, result)
	}
	if r.csvText != nil {
		r.csvText.Add(source, result)
	}
	if r.page != nil {
		r.page.Add(source, result)
	}
	if r.junitText != nil {
		suite := r.problem
		if r.several {
			suite = source
		}
		r.junitText.Add(suite, result)
	}
}

// finish writes what had to wait for the last result. It returns the errors to tell, or else the exit status.
func (r *submitReport) finish() error {
	if r.table != nil {
		r.table.End()
	}
	err := errors.Join(r.junit.Write(r.junitText), r.csv.Write(r.csvText), r.html.Write(r.page))
	if err == nil { // or else the object is that of a refusal
		err = r.json.print(r.jsonText.Print)
	}
	if err := errors.Join(append(r.errs, err)...); err != nil {
		return err
	}
	if r.status != 0 {
		return r.status
	}
	return nil
}

func (r *submitReport) close() {
	r.live.Clear()
	if r.page != nil {
		r.page.Close()
	}
	for _, d := range []*present.Document{r.jsonText, r.junitText, r.csvText} {
		if d != nil {
			d.Close()
		}
	}
}
