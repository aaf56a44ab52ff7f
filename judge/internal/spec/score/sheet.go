package score

import (
	"slices"
	"strings"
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
		s.accounts = append(s.accounts, &account{Group: g, least: 1})
	}
	s.enter(cases)
	for _, a := range s.accounts {
		if a.cases == nil {
			return nil, a.errorf("has no cases: their names must begin with %s/", a.Name)
		}
		a.credits, a.firstFailure = make([]float64, len(a.cases)), len(a.cases)
	}
	if err := linkNeeds(s.accounts); err != nil {
		return nil, err
	}
	return s, nil
}

// enter puts each case in its groups. Only a group with patterns has to look at every case.
func (s *Sheet) enter(cases []string) {
	under := map[string][]string{} // each folder's cases
	for _, name := range cases {
		for end := len(name); end > 0; end = strings.LastIndex(name[:end], "/") {
			under[name[:end]] = append(under[name[:end]], name)
		}
	}
	for _, a := range s.accounts {
		candidates := cases
		if a.Cases == nil {
			candidates = under[a.Name]
		}
		for _, name := range candidates {
			if a.Holds(name) {
				s.byCase[name] = append(s.byCase[name], entry{a, len(a.cases)})
				a.cases = append(a.cases, name)
			}
		}
	}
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
	return slices.ContainsFunc(s.byCase[name], func(e entry) bool {
		return e.Points == Unbounded && e.Accept == nil && e.By != Graded
	})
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
		if e.Points != Unbounded && e.By != Graded && (e.By != Sum || award.IsFraction) {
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
	unmet := unmetNeeds{}
	for _, a := range s.accounts {
		t := Total{Group: a.Group, Most: a.Points, Cases: a.cases, Passed: a.passed}
		if t.Unmet = unmet.of(a); t.Unmet == "" {
			t.Score = a.score()
		}
		if a.Points == Unbounded {
			t.Most = t.Score
		}
		totals = append(totals, t)
	}
	return totals
}
