package judge_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cpjudge/judge"
	"cpjudge/judge/problem"
)

const reverseSignature = "signature 'int[] Solution.reverse(int[] nums)'\n"

// reverseInGo misbehaves on some inputs, so that one build serves every test.
const reverseInGo = `package main

import ("fmt"; "os"; "slices")

func reverse(nums []int) []int {
	fmt.Println("aside")
	if len(nums) == 0 {
		os.Exit(0)
	}
	slices.Reverse(nums)
	return nums
}
`

func TestMethodCall(t *testing.T) {
	t.Parallel()
	_, s := open(t, reverseSignature)
	path := filepath.Join(t.TempDir(), "reverse.go")
	must(t, os.WriteFile(path, []byte(reverseInGo), 0o666))
	solution, err := s.Build(t.Context(), judge.Source{Path: path})
	must(t, err)
	for _, c := range []struct {
		input, answer string
		want          judge.Verdict
		said          string
	}{
		{"nums = [1, 2, 3]", "{3, 2, 1}", judge.AC, "aside"},
		{"{1, 2, 3}", "[3,2,1]", judge.AC, ""},
		{"3\n1 2 3", "[3,2,1]", judge.AC, ""},
		{"[1, 2]", "[1, 2]", judge.WA, "[2,1]"},
		{"[]", "[]", judge.RE, "reverse"},
		{`"text"`, "[]", judge.JE, "signature"},
		{"[1]", "[oops", judge.JE, "signature"},
	} {
		got, err := s.Judge(t.Context(), solution, problem.Case{
			Input:  problem.Data{Bytes: []byte(c.input + "\n")},
			Answer: &problem.Data{Bytes: []byte(c.answer + "\n")},
		})
		must(t, err)
		said := got.Message + "\n" + strings.Join(got.Details(), "\n")
		if got.Verdict != c.want || !strings.Contains(said, c.said) {
			t.Errorf("%q: got %v: %s\nwant %v, with %q", c.input, got.Verdict, said, c.want, c.said)
		}
	}
}

func TestWholeProgramUnderASignature(t *testing.T) {
	t.Parallel()
	_, s := open(t, reverseSignature+"-- 1.in --\n2 1 2\n-- 1.ans --\n2 1\n")
	expect(t, s, shell(`read n a b; echo $b $a`), judge.AC, "")
	expect(t, s, shell(`:`), judge.WA, "whole program")
}
