package script

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/run/ordered"
	"cpjudge/judge/problem"
)

// A locator says where a case is stored. It is nil if the name says enough.
type locator func(problem.Case) string

// validateStored returns an error that names every invalid case. Generated ones are validated when they are made.
func validateStored(ctx context.Context, session *judge.Session, cases []problem.Case, where locator, jobs int,
	progress func(judge.Progress),
) error {
	const explained = 10 // after so many, each gets one line
	cases = slices.DeleteFunc(slices.Clone(cases), problem.Case.IsGenerated)
	var faults []string
	validateOne := func(ctx context.Context, i int) (fault, err error) {
		return session.ValidateCase(ctx, cases[i]), ctx.Err()
	}
	accept := func(i int, fault error) bool {
		if fault != nil {
			reason := "the input of case " + cases[i].Name + ": " + fault.Error()
			if where != nil {
				reason = where(cases[i]) + ": " + reason
			}
			if len(faults) >= explained {
				reason, _, _ = strings.Cut(reason, "\n")
			}
			faults = append(faults, reason)
		}
		progress(judge.Progress{Source: "validating", Done: i + 1, Failed: len(faults), Total: len(cases)})
		return true
	}
	switch err := ordered.Run(ctx, len(cases), jobs, validateOne, accept); {
	case err != nil || faults == nil:
		return err
	case len(faults) == 1:
		return errors.New(faults[0])
	}
	return fmt.Errorf("%d of %s did not validate:\n  %s",
		len(faults), text.Count(len(cases), "input"), strings.Join(faults, "\n  "))
}
