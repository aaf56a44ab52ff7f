package kattis

import (
	"slices"

	"cpjudge/judge/internal/spec/score"
	"cpjudge/judge/internal/spec/setup"
)

func (k *reader) hasCustomGrader() bool {
	return slices.ContainsFunc(k.data.all(), func(n *dataNode) bool { return n.grading.custom })
}

// customGroup declares how every folder is graded, and returns the one group that gets the score of data/.
// A program's scores cannot be flattened into groups, as those of the default grader can.
func (k *reader) customGroup() ([]score.Group, error) {
	programs := k.programsIn("graders")
	if len(programs) != 1 {
		return nil, unscorablef("a custom grader is asked for, but graders/ has %d programs", len(programs))
	}
	grader, err := k.programs.Embed(k.dir, programs[0])
	if err != nil {
		return nil, err
	}
	for _, n := range slices.DeleteFunc(k.data.all(), (*dataNode).isCase) {
		g := n.grading
		grade := setup.Grade{Folder: n.name, Stop: g.breaks, Accept: g.accept, Reject: g.reject, Flags: g.flags}
		if g.custom {
			grade.Program.Name = grader
		}
		k.spec.Setup.Grades = append(k.spec.Setup.Grades, grade)
	}
	whole := score.Group{Name: "data", Points: k.data.grading.limits.high, By: score.Graded}
	whole.PassFail = k.hasOwnValidator() && !k.givesScores()
	for _, item := range k.data.items {
		whole.Cases = append(whole.Cases, globEscapes.Replace(item.name))
	}
	return []score.Group{whole}, nil
}
