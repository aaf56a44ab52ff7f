package present

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"

	"cpjudge/judge"
	"cpjudge/judge/internal/text"
	"cpjudge/judge/script"
)

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Skipped  int `xml:"skipped,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Seconds string        `xml:"time,attr,omitempty"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Skipped *junitProblem `xml:"skipped"`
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

// SubmissionJUnit writes a submission's result as a suite with a test for each case.
func SubmissionJUnit(w io.Writer, name string, r judge.Result) error {
	suite := junitSuite{Name: text.Escape(name)}
	cases := r.Cases
	if len(cases) == 0 {
		cases = []judge.CaseResult{*r.FirstFailure()}
	} else if r.Verdict == judge.Unjudged { // skipped tests alone would pass
		cases = append(slices.Clip(cases), judge.CaseResult{Verdict: judge.JE, Message: "no case has an answer, so nothing was judged"})
	}
	for _, c := range cases {
		suite.add(junitCase{Name: cmp.Or(c.Name, "submission"), Seconds: fmt.Sprintf("%.3f", c.Wall.Seconds())}, statusOf(c.Verdict),
			junitProblem{c.Verdict.String(), cmp.Or(c.Message, c.Verdict.String()), strings.Join(c.Details(), "\n")})
	}
	return writeJUnit(w, suite)
}

// ScriptsJUnit writes a suite for each script, with a test for each step.
func ScriptsJUnit(w io.Writer, reports []script.Report) error {
	var suites []junitSuite
	for _, r := range reports {
		suite := junitSuite{Name: text.Escape(r.Path)}
		for _, s := range r.Steps {
			name := cmp.Or(s.Source, "script")
			if s.Line > 0 {
				name = strings.TrimSpace(fmt.Sprintf("line %d %s", s.Line, s.Source))
			}
			problem := junitProblem{Message: s.Message, Details: strings.Join(s.Details, "\n")}
			suite.add(junitCase{Name: name}, s.Status, problem)
		}
		switch {
		case r.Status == script.Skipped && Overall(reports) == script.Broken && !slices.ContainsFunc(reports, isBroken):
			suite.add(junitCase{Name: "script"}, script.Broken, junitProblem{Message: "every script was skipped, so nothing was judged"})
		case len(r.Steps) == 0:
			suite.add(junitCase{Name: "script"}, r.Status, junitProblem{Message: r.Status.String()})
		}
		suites = append(suites, suite)
	}
	return writeJUnit(w, suites...)
}

func isBroken(r script.Report) bool { return r.Status == script.Broken }

func writeJUnit(w io.Writer, suites ...junitSuite) error {
	all := junitSuites{Suites: suites}
	for _, s := range suites {
		all.junitCounts = junitCounts{all.Tests + s.Tests, all.Failures + s.Failures, all.Errors + s.Errors, all.Skipped + s.Skipped}
	}
	document, err := xml.MarshalIndent(all, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, document)
	}
	return err
}
