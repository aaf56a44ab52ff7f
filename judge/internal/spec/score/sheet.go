package score

import (
	"slices"
	"sync"
)

// An Award is what a checker has given a case.
type Award struct {
	Value      float64
	IsFraction bool // of full marks; otherwise it is in the group's Scale
}

// A Sheet adds up one submission's points. It is safe for concurrent use.
type Sheet struct {
	mu       sync.Mutex
	accounts []*account
	byCase   map[string][]entry
}

// NewSheet takes the names of all a problem's cases, whether or not they are to run.
func NewSheet(groups []Group, cases []string) (*Sheet, error) {
	s := &Sheet{byCase: map[string][]entry{}}
	for _, g := range groups {
		a := &account{Group: g, least: 1}
		for _, name := range cases {
			if g.Holds(name) {
				s.byCase[name] = append(s.byCase[name], entry{a, len(a.cases)})
				a.cases = append(a.cases, name)
			}
		}
		if a.cases == nil {
			return nil, g.errorf("has no cases: their names must begin with %s/", g.Name)
		}
		a.credits, a.firstFailure = make([]float64, len(a.cases)), len(a.cases)
		s.accounts = append(s.accounts, a)
	}
	for _, a := range s.accounts {
		if err := s.addNeeds(a, a); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// addNeeds gives a all that of needs.
func (s *Sheet) addNeeds(a, of *account) error {
	for _, name := range of.Needs {
		i := slices.IndexFunc(s.accounts, func(other *account) bool { return other.Name == name })
		switch {
		case i < 0:
			return of.errorf("needs %q, which is no group", name)
		case s.accounts[i] == a:
			return a.errorf("needs itself")
		case !slices.Contains(a.needs, s.accounts[i]):
			a.needs = append(a.needs, s.accounts[i])
			if err := s.addNeeds(a, s.accounts[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

// Covers reports whether a case is in any group.
func (s *Sheet) Covers(name string) bool { return s.byCase[name] != nil }

// Matters reports whether a case can still change the score. Once it cannot, it never can.
func (s *Sheet) Matters(name string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.ContainsFunc(s.byCase[name], entry.matters)
}

// NeedsAward reports whether a case that passes has no score unless its checker gives one.
func (s *Sheet) NeedsAward(name string) bool {
	return slices.ContainsFunc(s.byCase[name], func(e entry) bool { return e.Points == Unbounded && e.Accept == nil })
}

// Credit returns the least part of its points, from 0 to 1, that an award gives a case in any of its groups.
// A case that has no full marks of its own has 1.
func (s *Sheet) Credit(name string, award Award) (float64, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	least := 1.0
	for _, e := range s.byCase[name] {
		if err := e.admit(award); err != nil {
			return 0, err
		}
		if e.Points != Unbounded && (e.By != Sum || award.IsFraction) {
			least = min(least, e.fraction(award))
		}
	}
	if least > 1-slack {
		return 1, nil
	}
	return least, nil
}

// Record takes the outcome of a case. Its award is nil unless the checker gave one.
func (s *Sheet) Record(name string, passed bool, award *Award) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range s.byCase[name] {
		e.record(passed, award)
	}
}

// A Total is what a group has earned. A case that was not recorded has earned nothing.
type Total struct {
	Group
	Score  float64
	Most   float64 // its Points, or its Score if they are Unbounded
	Cases  []string
	Passed int
	Unmet  string // the first group that it needs and that has not passed
}

// Totals returns one for each group, in their order.
func (s *Sheet) Totals() []Total {
	var totals []Total
	for _, a := range s.accounts {
		t := Total{Group: a.Group, Most: a.Points, Cases: a.cases, Passed: a.passed}
		if i := slices.IndexFunc(a.needs, func(need *account) bool { return need.passed < len(need.cases) }); i >= 0 {
			t.Unmet = a.needs[i].Name
		} else {
			t.Score = a.score()
		}
		if a.Points == Unbounded {
			t.Most = t.Score
		}
		totals = append(totals, t)
	}
	return totals
}
