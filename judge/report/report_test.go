package report_test

import (
	"encoding/json"
	"encoding/xml"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge"
	"cpjudge/judge/problem"
	"cpjudge/judge/report"
	"cpjudge/judge/script"
	"cpjudge/judge/stress"
)

var limits = problem.Limits{Time: 2 * time.Second, Memory: 256 << 20}

// wrongSum is the README's example.
var wrongSum = judge.Result{Verdict: judge.WA, Limits: limits, Cases: []judge.CaseResult{{
	Name:    "1",
	Verdict: judge.WA,
	CPU:     14 * time.Millisecond,
	Wall:    15 * time.Millisecond,
	Memory:  8600 << 10,
	Message: `line 1, token 1: expected "5", got "6"`,
}}}

func withVerdicts(verdicts ...judge.Verdict) judge.Result {
	r := judge.Result{Verdict: verdicts[0], Limits: limits}
	for _, v := range verdicts {
		r.Cases = append(r.Cases, judge.CaseResult{Name: strings.ToLower(v.String()), Verdict: v})
	}
	return r
}

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var b strings.Builder
	if err := write(&b); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func shown(show func(*report.Terminal)) string {
	var b strings.Builder
	show(report.NewTerminal(&b))
	return b.String()
}

func equal(t *testing.T, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestTerminalSubmission(t *testing.T) {
	equal(t, `  WA  1    14 ms    8.4 MiB

WA 1: line 1, token 1: expected "5", got "6"

WA  0/1 passed, 1 WA; slowest 14 ms of 2 s, peak 8.4 MiB of 256 MiB
`, shown(func(term *report.Terminal) {
		term.Progress(judge.Progress{Source: "sum.py", Total: 1}) // only for a real terminal
		term.Submission(wrongSum)
	}))
}

func TestTerminalCountsSkippedCases(t *testing.T) {
	got := shown(func(term *report.Terminal) { term.Submission(withVerdicts(judge.TLE, judge.AC, judge.Skipped)) })
	if want := "1/3 passed, 1 TLE, 1 skipped"; !strings.Contains(got, want) {
		t.Errorf("got %s\nwant %q in it", got, want)
	}
}

func TestTerminalScript(t *testing.T) {
	step := script.Step{Line: 7, Status: script.Passed, Source: "wrong/square.py", Want: "WA", Result: &wrongSum}
	r := script.Report{Path: "double.txtar", Status: script.Passed, Steps: []script.Step{step}}
	equal(t, `double.txtar
  ok    WA        0/1    14 ms    8.4 MiB  wrong/square.py
ok    1 script: 1 passed
`, shown(func(term *report.Terminal) {
		term.BeginScript(r.Path)
		term.Step(step)
		term.EndScript(r, term)
		term.Scripts([]script.Report{r})
	}))
}

var mixedRun = []script.Report{{Path: "p.txtar", Status: script.Broken, Steps: []script.Step{
	{Line: 1, Status: script.Failed, Source: "a.py", Want: "AC", Message: "unmet"},
	{Line: 2, Status: script.Broken, Message: "at fault"},
}}}

func TestBrokenStepsGoToStderr(t *testing.T) {
	var stderr strings.Builder
	equal(t, "unmet\n", shown(func(term *report.Terminal) { term.EndScript(mixedRun[0], report.NewTerminal(&stderr)) }))
	equal(t, "at fault\n", stderr.String())
}

func TestOverall(t *testing.T) {
	for want, statuses := range map[script.Status][]script.Status{
		script.Passed: {script.Skipped, script.Passed},
		script.Failed: {script.Failed, script.Passed},
		script.Broken: {script.Skipped, script.Skipped},
	} {
		equal(t, want, report.Overall([]script.Report{{Status: statuses[0]}, {Status: statuses[1]}}))
	}
}

func TestJSON(t *testing.T) {
	accepted := judge.Result{Verdict: judge.AC, Cases: []judge.CaseResult{
		{Name: "a", Verdict: judge.AC, CPU: time.Millisecond, Wall: time.Millisecond, Memory: 3712 << 10},
	}}
	equal(t, `{"verdict":"AC","cases":[{"name":"a","verdict":"AC","cpu_ms":1,"wall_ms":1,"memory_kib":3712,`+
		`"message":""}]}`+"\n", written(t, func(w io.Writer) error { return report.SubmissionJSON(w, accepted) }))

	notCompiled := judge.Result{Verdict: judge.CE, Message: "why"}
	equal(t, `{"verdict":"CE","message":"why","cases":[]}`+"\n",
		written(t, func(w io.Writer) error { return report.SubmissionJSON(w, notCompiled) }))

	equal(t, `{"status":"broken","scripts":[{"path":"p.txtar","status":"broken","steps":[`+
		`{"line":1,"status":"failed","source":"a.py","want":"AC","message":"unmet"},`+
		`{"line":2,"status":"broken","message":"at fault"}]}]}`+"\n",
		written(t, func(w io.Writer) error { return report.ScriptsJSON(w, mixedRun) }))

	found := stress.Result{Verdict: judge.WA, Seed: 7, Runs: 3, Input: []byte("1\n"), Answer: []byte("2\n")}
	equal(t, `{"verdict":"WA","seed":7,"runs":3,"input":"1\n","answer":"2\n","shrink_runs":0,"saved":"s",`+
		`"extremes":[],"notes":[]}`+"\n",
		written(t, func(w io.Writer) error { return report.StressJSON(w, found, "s") }))
}

// A junitTest is a testcase element, with the name and the message of the one in it, if any.
type junitTest struct {
	Name    string `xml:"name,attr"`
	Outcome struct {
		XMLName xml.Name
		Message string `xml:"message,attr"`
	} `xml:",any"`
}

type junitSuite struct {
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitTest `xml:"testcase"`
}

func readJUnit(t *testing.T, write func(io.Writer) error) junitSuite {
	t.Helper()
	var document struct {
		Suite junitSuite `xml:"testsuite"`
	}
	if err := xml.Unmarshal([]byte(written(t, write)), &document); err != nil {
		t.Fatal(err)
	}
	return document.Suite
}

func (s junitSuite) outcomes() []string {
	var names []string
	for _, c := range s.Cases {
		names = append(names, c.Outcome.XMLName.Local)
	}
	return names
}

func TestJUnit(t *testing.T) {
	r := withVerdicts(judge.WA, judge.AC, judge.TLE, judge.JE, judge.Skipped, judge.Unjudged)
	suite := readJUnit(t, func(w io.Writer) error { return report.SubmissionJUnit(w, "p", r) })
	equal(t, []string{"failure", "", "failure", "error", "skipped", "skipped"}, suite.outcomes())
	equal(t, []int{6, 2, 1, 2}, []int{suite.Tests, suite.Failures, suite.Errors, suite.Skipped})

	suite = readJUnit(t, func(w io.Writer) error { return report.ScriptsJUnit(w, mixedRun) })
	equal(t, []string{"failure", "error"}, suite.outcomes())
}

func TestJUnitOfNothingJudgedDoesNotPass(t *testing.T) {
	unjudged, skipped := withVerdicts(judge.Unjudged), []script.Report{{Path: "p.txtar", Status: script.Skipped}}
	equal(t, 1, readJUnit(t, func(w io.Writer) error { return report.SubmissionJUnit(w, "p", unjudged) }).Errors)
	equal(t, 1, readJUnit(t, func(w io.Writer) error { return report.ScriptsJUnit(w, skipped) }).Errors)
}

func TestTextStaysText(t *testing.T) {
	const markup, name = `</failure>]]>&amp;"%s\`, "a\x1b[2J\x00\r<b>"
	r := judge.Result{Verdict: judge.WA, Cases: []judge.CaseResult{{Name: name, Verdict: judge.WA, Message: markup}}}

	onScreen := shown(func(term *report.Terminal) {
		term.Submission(r)
		term.Say(name)
		term.Notes([]string{name})
		term.BeginScript(name)
	})
	if strings.ContainsAny(onScreen, "\x1b\x00\r") || !strings.Contains(onScreen, markup) {
		t.Errorf("the terminal got %q", onScreen)
	}

	var object struct {
		Cases []struct{ Name, Message string }
	}
	line := written(t, func(w io.Writer) error { return report.SubmissionJSON(w, r) })
	if err := json.Unmarshal([]byte(line), &object); err != nil {
		t.Fatal(err)
	}
	equal(t, []struct{ Name, Message string }{{name, markup}}, object.Cases)

	suite := readJUnit(t, func(w io.Writer) error { return report.SubmissionJUnit(w, name, r) })
	equal(t, markup, suite.Cases[0].Outcome.Message)
}
