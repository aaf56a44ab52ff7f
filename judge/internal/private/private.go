// Package private carries what cpjudge's public packages share with each other, but do not export.
package private

import "context"

// CaseName returns the name of the case that Add, on a *problem.Problem, would
// now store or give an answer. The input is nil if it is not known yet. Package problem sets it.
var CaseName func(problem any, name string, input []byte) (string, error)

// Create is problem.Create, for a []problem.Case, that gives up when ctx ends. Package problem sets it.
var Create func(ctx context.Context, path string, file []byte, cases any) error

// Save is the same for the Save method of an *importer.Draft. Package importer sets it.
var Save func(ctx context.Context, draft any, path string) error

type checkerKey struct{}

// WithChosenChecker tells package importer that the user has named the checker.
func WithChosenChecker(ctx context.Context, chosen bool) context.Context {
	return context.WithValue(ctx, checkerKey{}, chosen)
}

// CheckerIsChosen reports what WithChosenChecker was told.
func CheckerIsChosen(ctx context.Context) bool {
	chosen, _ := ctx.Value(checkerKey{}).(bool)
	return chosen
}
