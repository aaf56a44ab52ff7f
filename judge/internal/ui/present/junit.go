package present

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/spec/score"
	"cpjudge/judge/script"
)

type junitCounts struct {
	Tests    int     `xml:"tests,attr"`
	Failures int     `xml:"failures,attr"`
	Errors   int     `xml:"errors,attr"`
	Skipped  int     `xml:"skipped,attr"`
	Time     seconds `xml:"time,attr"`
}

type seconds time.Duration

func (s seconds) String() string               { return fmt.Sprintf("%.3f", time.Duration(s).Seconds()) }
func (s seconds) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

type junitSuite struct {
	XMLName xml.Name `xml:"testsuite"`
	Name    string   `xml:"name,attr"`
	junitCounts
	Properties *junitProperties `xml:"properties"`
	Cases      []junitCase      `xml:"testcase"`
}

type junitProperties struct {
	List []junitProperty `xml:"property"`
}

type junitProperty struct {
	Name  string `xml:"name,attr"`
	Value string `xml:"value,attr"`
}

// scoreProperties has the names of the CSV's columns. It is nil for a problem without groups.
func scoreProperties(r judge.Result) *junitProperties {
	if r.Groups == nil {
		return nil
	}
	points, most := r.Score()
	list := []junitProperty{{scoreColumns[0], score.Format(points)}, {scoreColumns[1], score.Format(most)}}
	for _, g := range r.Groups {
		list = append(list, junitProperty{groupColumn + text.Escape(g.Name), score.Format(g.Score)})
	}
	return &junitProperties{list}
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Time    seconds       `xml:"time,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Skipped *junitProblem `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Type    string `xml:"type,attr,omitempty"`
	Message string `xml:"message,attr"`
	Details string `xml:",chardata"`
}

// add files a test under the element that JUnit has for its status.
func (s *junitSuite) add(c junitCase, status script.Status, p junitProblem) {
	c.Name, c.Class = text.Escape(c.Name), s.Name
	s.Tests++
	s.Time += c.Time
	switch status {
	case script.Failed:
		c.Failure = &p
		s.Failures++
	case script.Broken:
		c.Error = &p
		s.Errors++
	case script.Skipped:
		c.Skipped = &junitProblem{Message: p.Message}
		s.Skipped++
	}
	s.Cases = append(s.Cases, c)
}

func statusOf(v judge.Verdict) script.Status {
	switch {
	case v == judge.AC:
		return script.Passed
	case v.Rejects():
		return script.Failed
	case v == judge.JE:
		return script.Broken
	}
	return script.Skipped
}

// NewJUnit returns a Document with a suite for each solution, under the name that it is added by.
func NewJUnit() *Document { return &Document{format: new(junitFormat)} }

type junitFormat struct{ total junitCounts }

func (f *junitFormat) frame() (head, tail string) {
	const root = `<testsuites tests="%d" failures="%d" errors="%d" skipped="%d" time="%v">` + "\n"
	t := f.total
	return xml.Header + fmt.Sprintf(root, t.Tests, t.Failures, t.Errors, t.Skipped, t.Time), "</testsuites>\n"
}

func (f *junitFormat) entry(w io.Writer, name string, r judge.Result) error {
	suite := junitSuite{Name: text.Escape(name), Properties: scoreProperties(r)}
	cases := r.Cases
	if len(cases) == 0 {
		cases = []judge.CaseResult{*r.FirstFailure()}
	} else if r.Verdict == judge.Unjudged { // skipped tests alone would pass
		cases = append(slices.Clip(cases), judge.CaseResult{Verdict: judge.JE, Message: nothingJudged})
	}
	for _, c := range cases {
		test := junitCase{Name: cmp.Or(c.Name, "submission"), Time: seconds(c.Wall)}
		suite.add(test, statusOf(c.Verdict), junitProblem{
			Type:    c.Verdict.String(),
			Message: cmp.Or(c.Message, c.Verdict.String()),
			Details: strings.Join(c.Details(), "\n"),
		})
	}
	return f.write(w, suite)
}

func (f *junitFormat) write(w io.Writer, s junitSuite) error {
	f.total.Tests += s.Tests
	f.total.Failures += s.Failures
	f.total.Errors += s.Errors
	f.total.Skipped += s.Skipped
	f.total.Time += s.Time
	e := xml.NewEncoder(w)
	e.Indent("  ", "  ")
	if err := e.Encode(s); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}

// SubmissionJUnit writes a submission's result as a suite with a test for each case.
func SubmissionJUnit(w io.Writer, name string, r judge.Result) error {
	d := NewJUnit()
	defer d.Close()
	d.Add(name, r)
	return d.Print(w)
}

// ScriptsJUnit writes a suite for each script, with a test for each step.
func ScriptsJUnit(w io.Writer, reports []script.Report) error {
	d := NewScriptsJUnit(reports)
	defer d.Close()
	return d.Print(w)
}

// NewScriptsJUnit returns what ScriptsJUnit writes.
func NewScriptsJUnit(reports []script.Report) *Document {
	format := new(junitFormat)
	d := &Document{format: format}
	allSkipped := !slices.ContainsFunc(reports, func(r script.Report) bool { return r.Status != script.Skipped })
	for _, r := range reports {
		if d.err == nil {
			d.err = format.write(&d.body, scriptSuite(r, allSkipped))
		}
	}
	return d
}

func scriptSuite(r script.Report, allSkipped bool) junitSuite {
	suite := junitSuite{Name: text.Escape(r.Path)}
	for _, s := range r.Steps {
		suite.add(stepTest(s), s.Status, junitProblem{Message: s.Message, Details: strings.Join(s.Details, "\n")})
	}
	switch whole := (junitCase{Name: "script"}); {
	case allSkipped:
		suite.add(whole, script.Broken, junitProblem{Message: "every script was skipped, so nothing was judged"})
	case len(r.Steps) == 0:
		suite.add(whole, r.Status, junitProblem{Message: r.Status.String()})
	}
	return suite
}

func stepTest(s script.Step) junitCase {
	test := junitCase{Name: cmp.Or(s.Source, "script")}
	if s.Line > 0 {
		test.Name = strings.TrimSpace(fmt.Sprintf("line %d %s", s.Line, s.Source))
	}
	var remarks []string
	if s.Result != nil {
		for _, c := range s.Result.Cases {
			test.Time += seconds(c.Wall)
		}
		remarks = remarksOn(*s.Result)
	}
	test.Output = clauses(remarks)
	for _, warning := range s.Warnings {
		test.Output = strings.TrimPrefix(test.Output+"\nwarning: "+warning, "\n")
	}
	return test
}
