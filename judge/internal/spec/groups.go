package spec

import (
	"crypto/sha256"
	"fmt"

	"cpjudge/judge/internal/spec/score"
	"cpjudge/judge/problem"
)

// Sheet returns an empty score sheet. Its error is a fault in the groups.
func (s Spec) Sheet() (*score.Sheet, error) {
	var names []string
	if s.Groups != nil {
		for _, c := range s.Cases {
			names = append(names, c.Name)
		}
	}
	return score.NewSheet(s.Groups, names)
}

// Runs returns the indexes of the cases that each run stands for. Groups share a case by a
// link or a copy, so in a problem with groups, the cases that are judged alike are run once.
func (s Spec) Runs(cases []problem.Case) [][]int {
	runs := make([][]int, 0, len(cases))
	if s.Groups == nil {
		for i := range cases {
			runs = append(runs, []int{i})
		}
		return runs
	}
	// Only data of equal sizes is read.
	outlines, alike := make([]string, len(cases)), map[string]int{}
	for i, c := range cases {
		outlines[i] = s.Open(c).outline()
		alike[outlines[i]]++
	}
	runOf := map[string]int{}
	for i, c := range cases {
		key := outlines[i]
		if alike[key] > 1 {
			key += s.Open(c).digest()
		}
		run, known := runOf[key]
		if !known {
			run, runOf[key], runs = len(runs), len(runs), append(runs, nil)
		}
		runs[run] = append(runs[run], i)
	}
	return runs
}

// outline is all that decides a case's verdict, with only the sizes of its data.
func (c Case) outline() string {
	answerSize := problem.Size(-1)
	if c.Answer != nil {
		answerSize = c.Answer.Size()
	}
	c.Checker.Only = ""
	return fmt.Sprintf("%d %d %q %q %q %q", c.Input.Size(), answerSize,
		checkerWords(c.Checker), helperWords(c.Interactor), c.Args, c.Supplies)
}

func (c Case) digest() string {
	hash := sha256.New()
	err := c.Input.CopyTo(hash)
	if err == nil && c.Answer != nil {
		hash.Write([]byte{0})
		err = c.Answer.CopyTo(hash)
	}
	if err != nil {
		return c.Name // its own run will tell of the error
	}
	return string(hash.Sum(nil))
}
