package spec

import (
	"slices"

	"cpjudge/judge/internal/spec/casefile"
	"cpjudge/judge/problem"
)

// A ScopedHelper is a validator or an interactor for some cases, or for all.
type ScopedHelper = casefile.Scoped[*problem.Helper]

// Helpers returns the programs that judging needs: the interactors and the checkers.
func (s Spec) Helpers() []*problem.Helper {
	helpers := []*problem.Helper{s.Interactor}
	for _, interactor := range s.MoreInteractors {
		helpers = append(helpers, interactor.Value)
	}
	for _, c := range s.Checkers {
		helpers = append(helpers, c.Program)
	}
	return slices.DeleteFunc(helpers, func(h *problem.Helper) bool { return h == nil })
}

func validatorsOf(p *problem.Problem) []ScopedHelper {
	if p.Validator == nil {
		return p.MoreValidators
	}
	return append([]ScopedHelper{{Value: p.Validator}}, p.MoreValidators...)
}

// A Locator returns the path of a file that a declaration names.
type Locator func(name string) (path string, err error)

func located(h *problem.Helper, locate Locator) (*problem.Helper, error) {
	if h == nil {
		return nil, nil
	}
	found := *h
	var err error
	found.Path, err = locate(h.Name)
	return &found, err
}

func allLocated(helpers []ScopedHelper, locate Locator) (_ []ScopedHelper, err error) {
	helpers = slices.Clone(helpers)
	for i, h := range helpers {
		if helpers[i].Value, err = located(h.Value, locate); err != nil {
			return nil, err
		}
	}
	return helpers, nil
}

// A HelperError is trouble with one of the problem's own programs. Whatever it
// wraps, such as a missing language, says nothing about the solution.
type HelperError struct{ Err error }

func (e *HelperError) Error() string { return e.Err.Error() }
func (e *HelperError) Unwrap() error { return e.Err }
