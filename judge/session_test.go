package judge_test

import (
	"errors"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge"
	"cpjudge/judge/check"
	"cpjudge/judge/problem"
	"cpjudge/judge/script"
)

func TestMain(m *testing.M) {
	if err := runTests(m); err != nil {
		log.Fatal(err)
	}
}

// runTests keeps the tests away from the user's cache and configuration.
func runTests(m *testing.M) error {
	dir, err := os.MkdirTemp("", "cpjudge-judge-test")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	config := filepath.Join(dir, "config.yaml")
	if err := os.WriteFile(config, []byte("precompile: false\ncompile_time: 10m\n"), 0o666); err != nil {
		return err
	}
	if err := os.Setenv("CPJUDGE_CONFIG", config); err != nil {
		return err
	}
	if err := os.Setenv("CPJUDGE_CACHE", filepath.Join(dir, "cache")); err != nil {
		return err
	}
	m.Run()
	return nil
}

// sumCase is the end of a problem file with one case.
const sumCase = "-- 1.in --\n2 3\n-- 1.ans --\n5\n"

// open declares a problem file and starts a Session on it. Unless the file
// has its own, the time limit is more than a busy machine can use up.
func open(t *testing.T, file string) (*problem.Problem, *judge.Session) {
	t.Helper()
	p, err := problem.New("p.txtar", []byte("limit time=1m\n"+file), nil)
	must(t, err)
	t.Cleanup(p.Close)
	must(t, script.Declare(p))
	s, err := judge.Open(p)
	must(t, err)
	t.Cleanup(s.Close)
	return p, s
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func shell(program string) judge.Source { return judge.Source{Command: []string{"sh", "-c", program}} }

// program is the section of a problem file that holds a shell program.
func program(name, body string) string { return "-- " + name + " --\n#!/bin/sh\n" + body + "\n" }

func submit(t *testing.T, s *judge.Session, src judge.Source, opts judge.Options) judge.Result {
	t.Helper()
	r, err := s.Submit(t.Context(), src, opts)
	must(t, err)
	return r
}

// expect submits src to a problem with one case. Its message, note and excerpts must match the pattern.
func expect(t *testing.T, s *judge.Session, src judge.Source, want judge.Verdict, pattern string) {
	t.Helper()
	r := submit(t, s, src, judge.Options{})
	if len(r.Cases) != 1 {
		t.Fatalf("%v: got %+v, want one case", src, r)
	}
	said := strings.Join(append([]string{r.Cases[0].Message}, r.Cases[0].Details()...), "\n")
	if r.Verdict != want || !regexp.MustCompile(pattern).MatchString(said) {
		t.Errorf("%v: got %v: %s\nwant %v, matching %q", src, r.Verdict, said, want, pattern)
	}
}

func TestSessionSeesChangedFields(t *testing.T) {
	t.Parallel()
	p, s := open(t, sumCase)
	src := shell("echo 5.0")
	expect(t, s, src, judge.WA, "")

	float, err := check.Parse("float")
	must(t, err)
	p.Checkers = []problem.Checker{{Builtin: float}}
	expect(t, s, src, judge.AC, "")

	p.Cases = []problem.Case{{Name: "other", Answer: &problem.Data{Bytes: []byte("6\n")}}}
	expect(t, s, src, judge.WA, "6")

	p.Limits.Output = 2
	expect(t, s, src, judge.OLE, "")
}

func TestSolve(t *testing.T) {
	t.Parallel()
	_, s := open(t, "")
	solution, err := s.Build(t.Context(), shell(`read a b && echo $((a + b))`))
	must(t, err)
	answer, err := s.Solve(t.Context(), solution, []byte("2 3\r\n"))
	must(t, err)
	_, err = s.Solve(t.Context(), solution, nil)
	if failure, ok := errors.AsType[*judge.Failure](err); !ok || failure.Verdict != judge.RE {
		t.Errorf("got %v, want a Failure with RE", err)
	}
	if diff := cmp.Diff("5\n", string(answer)); diff != "" {
		t.Errorf("the answer, after another run (-want +got):\n%s", diff)
	}
}
