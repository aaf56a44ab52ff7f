package score

import (
	"fmt"
	"slices"
)

// slack allows for checkers that print few digits.
const slack = 1e-6

// An account is how one group stands. Cases can be recorded in any order.
type account struct {
	Group
	needs, neededBy []*account // directly
	blocked         bool       // a group that it needs, directly or not, has failed
	cases           []string

	credits      []float64 // for each case, the part of fullMarks that it has got
	total, least float64   // of the credits that are recorded
	passed       int
	firstFailure int // an index in cases, or their number
}

// An entry is a case's place in an account.
type entry struct {
	*account
	index int
}

func (a *account) failed() bool { return a.firstFailure < len(a.cases) }

func (e entry) matters() bool {
	if e.blocked || e.Stop && e.index > e.firstFailure {
		return false
	}
	isLost := !e.Each && e.By == Min && e.least == 0 && !e.Stop
	return !e.failed() || e.Points > 0 && !isLost
}

// fullMarks is the number, in the checker's scale, that makes a credit of 1.
func (a *account) fullMarks() float64 {
	switch {
	case a.Points == Unbounded:
		return 1
	case a.Scale > 0:
		return a.Scale
	case a.Each:
		return a.Points / float64(len(a.cases))
	}
	return a.Points
}

// fraction returns an award as a part of full marks.
func (a *account) fraction(award Award) float64 {
	switch {
	case award.IsFraction:
		return award.Value
	case a.fullMarks() == 0 && award.Value > 0: // a sample is worth nothing, so any points are full marks
		return 1
	case a.fullMarks() == 0:
		return 0
	}
	return award.Value / a.fullMarks()
}

func (a *account) credit(award Award) float64 {
	if a.By == Sum && (award.IsFraction || a.fullMarks() == 0) {
		return a.fraction(award) / float64(len(a.cases))
	}
	return a.fraction(award)
}

// admit returns why the group cannot take an award, if it cannot.
func (a *account) admit(award Award) error {
	switch {
	case a.PassFail:
		return fmt.Errorf("the checker gave points, but the cases of the group %s only pass or fail", a.Name)
	case a.By == Graded && award.IsFraction:
		return fmt.Errorf("the checker gave a part of full marks, but the grader of the group %s needs points", a.Name)
	case a.Points == Unbounded && award.IsFraction:
		return fmt.Errorf("the checker gave a part of full marks, but the group %s is unbounded", a.Name)
	case a.Points == Unbounded, a.By == Graded, a.Uncapped && !award.IsFraction:
		return nil
	case a.fraction(award) > 1+slack:
		return fmt.Errorf("the checker gave %s, but full marks in the group %s are %s; "+
			"if it has a scale of its own, declare that as in scale=100",
			Format(award.Value), a.Name, Format(award.Value/a.fraction(award)))
	case a.By == Sum && a.total+a.credit(award) > 1+slack*float64(len(a.cases)):
		return fmt.Errorf("the checker has given the group %s a sum of %s, but full marks are %s",
			a.Name, Format((a.total+a.credit(award))*a.fullMarks()), Format(a.fullMarks()))
	}
	return nil
}

func (e entry) record(passed bool, award *Award) {
	given := Award{Value: e.Reject}
	switch {
	case award != nil:
		given = *award
	case passed && e.Accept != nil:
		given = Award{Value: *e.Accept}
	case passed:
		given = Award{Value: 1, IsFraction: true}
	}
	credit := e.credit(given)
	if e.Points != Unbounded && !e.Uncapped {
		credit = min(credit, 1)
	}
	e.credits[e.index], e.total, e.least = credit, e.total+credit, min(e.least, credit)
	if passed {
		e.passed++
	} else {
		e.firstFailure = min(e.firstFailure, e.index)
		e.blockDependents()
	}
}

// score returns what the group has earned, if its needs are met.
func (a *account) score() float64 {
	credits, sum := a.credits, 0.0
	if a.Stop && a.failed() {
		credits = credits[:a.firstFailure+1]
	}
	for _, credit := range credits {
		sum += credit
	}
	worth := a.Points
	if worth == Unbounded {
		worth = 1
	}
	switch {
	case a.By == Graded:
		return 0
	case a.Each:
		return worth * sum / float64(len(a.cases))
	case a.By == Sum && a.Uncapped:
		return worth * sum
	case a.By == Sum:
		return min(worth*sum, a.Points)
	case a.By == Mean:
		return worth * sum / float64(len(credits))
	case a.By == Max:
		return worth * slices.Max(credits)
	}
	return worth * slices.Min(credits)
}
