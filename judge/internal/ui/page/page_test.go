package page

import (
	"bytes"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge"
	"cpjudge/judge/internal/inputlines"
	"cpjudge/judge/internal/spec/score"
	"cpjudge/judge/problem"
)

var limits = problem.Limits{Time: time.Second, Memory: 256 << 20}

func written(t *testing.T, p *Page) []byte {
	t.Helper()
	defer p.Close()
	r, err := p.Reader()
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(r)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func equal[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// failingClass has 200 solutions that fail all of 100 cases, each with an output of its own.
func failingClass() *Page {
	var cases []string
	for c := range 100 {
		cases = append(cases, fmt.Sprintf("group%d/%d", c/20, c))
	}
	lines := func(start string) (lines []string) {
		for i := range 10 {
			lines = append(lines, fmt.Sprintf("  %d | %s %s", i, start, strings.Repeat("1234567 ", 10)))
		}
		lines[2] = ">" + lines[2][1:]
		return lines
	}
	p := New("class", cases, nil, 200)
	for s := range 200 {
		r := judge.Result{Verdict: judge.WA, Limits: limits}
		for c, name := range cases {
			own := fmt.Sprintf("s%dc%d", s, c)
			r.Cases = append(r.Cases, judge.CaseResult{
				Name: name, Verdict: judge.WA, CPU: time.Duration(s+7*c) * time.Millisecond, Memory: 123456789,
				Message: `line 2, token 1: expected "1", got ` + own,
				Excerpts: []judge.Excerpt{
					{Title: "input", Lines: lines("in " + name)},
					{Title: "expected", Lines: lines("ans " + name)},
					{Title: "output", Lines: lines(own)},
					{Title: "stderr", Lines: lines("<<<<<<<< " + own)},
				},
			})
		}
		p.Add(fmt.Sprintf("student%d.py", s), r)
	}
	return p
}

func heapInUse() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestLargeClass(t *testing.T) {
	before := heapInUse()
	p := failingClass()
	kept := heapInUse() - before
	text := written(t, p)
	t.Logf("the page has %d bytes, and %d were kept in memory", len(text), kept)
	if len(text) >= 10_000_000 || kept > int64(len(text))/2 {
		t.Error("that is too much")
	}
	equal(t, 1, bytes.Count(text, []byte("2 | in group0/7 ")))

	got := inBrowser(t, text, `open(199, 0); say(pane("input")); say(pane("output"));
		say(getComputedStyle(document.querySelector(".grid tbody tr")).contentVisibility)`)
	equal(t, "auto", got[2]) // rows out of view are not laid out
	if !strings.Contains(got[0], "in group0/0 ") || !strings.Contains(got[1], "s199c0 ") {
		t.Errorf("the first run of the last solution shows %q", got)
	}
}

func TestOnlyAnUntouchedPageIsOurs(t *testing.T) {
	text := written(t, New("title", nil, nil, 1))
	equal(t, true, IsOurs(bytes.NewReader(text)))
	equal(t, false, IsOurs(bytes.NewReader(bytes.Replace(text, []byte("title<"), []byte("mine<"), 1))))
	equal(t, false, IsOurs(strings.NewReader("<!DOCTYPE html>")))
}

func TestCasesStandByGroup(t *testing.T) {
	b := newBoard("", []string{"a/1", "7", "b/1", "a/2", "a/1", "8"},
		[]score.Group{{Name: "all", Cases: []string{"a/*", "7"}}, {Name: "a"}})
	equal(t, []group{
		{"a", []string{"a/1", "a/2"}}, {"all", []string{"7"}}, {"b", []string{"b/1"}}, {"", []string{"8"}},
	}, b.Groups)
}

func TestACaseIsAloneOnlyIfAllOthersPassed(t *testing.T) {
	p := New("", []string{"1", "2"}, nil, 3)
	defer p.Close()
	for _, second := range []judge.Verdict{judge.AC, judge.WA, judge.Skipped} {
		cases := []judge.CaseResult{{Name: "1", Verdict: judge.WA}, {Name: "2", Verdict: second}}
		p.Add("", judge.Result{Verdict: judge.WA, Cases: cases})
	}
	equal(t, map[string]int{"1": 1}, p.Boards[0].Alone)
}

func TestAParentStandsOverItsChildren(t *testing.T) {
	tree := inputlines.Network{Vertices: 3, First: 1, IsTree: true, Links: []inputlines.Link{{From: 2}, {To: 1}}}
	equal(t, map[int64]point{1: {96, 64}, 2: {64, 128}, 3: {128, 128}}, draw(tree).Vertices)
}

func TestParallelEdgesStayApart(t *testing.T) {
	links := []inputlines.Link{{To: 1}, {From: 1}, {To: 1}}
	middles := map[point]bool{}
	for _, e := range draw(inputlines.Network{Vertices: 2, Links: links}).Edges {
		middles[e.Middle] = true
	}
	equal(t, 3, len(middles))
}
