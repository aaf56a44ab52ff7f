// Package spec is the description of how to judge a problem, apart from where
// the problem is stored. The engine knows a problem by nothing else.
package spec

import (
	"cmp"
	"slices"

	"cpjudge/judge/input"
	"cpjudge/judge/internal/inputlines"
	"cpjudge/judge/internal/method/signature"
	"cpjudge/judge/internal/spec/recipe"
	"cpjudge/judge/internal/spec/score"
	"cpjudge/judge/internal/spec/setup"
	"cpjudge/judge/problem"
)

// A Spec is a value: it is passed by copy, and nothing writes into what it
// refers to. So it stays as it was while a script goes on to declare more.
type Spec struct {
	Name  string         // for messages
	Cases []problem.Case // in the order in which they run

	Limits                problem.Limits
	Checkers              []problem.Checker // the last that matches a case applies
	Interactor            *problem.Helper
	MoreInteractors       []ScopedHelper // the last that covers a case takes Interactor's place
	Validators            []ScopedHelper // all that cover a case apply
	Setup                 setup.Setup
	Recipes               recipe.Book
	Signature             *signature.Signature
	Input                 *inputlines.Description
	Groups                []score.Group
	InputFile, OutputFile string   // if set, they replace the standard streams
	Verbatim              bool     // cases are used byte for byte
	Prefer                []string // languages, for an extension that several share
	Caveats               []string // why a built-in checker could reject a right solution

	// TextOrder asks Declare and Declarations for the order 1, 10, 2.
	TextOrder bool
	// TracesHelpers records which files the helpers load, so that what they say can be cached.
	TracesHelpers bool
}

// Of takes a snapshot of a problem as its declarations stand.
func Of(p *problem.Problem) Spec {
	return Spec{
		Name:            p.Path,
		Cases:           p.Cases,
		Limits:          p.Limits,
		Checkers:        p.Checkers,
		Interactor:      p.Interactor,
		MoreInteractors: p.MoreInteractors,
		Validators:      validatorsOf(p),
		Setup:           p.Setup,
		Recipes:         p.Recipes,
		Signature:       p.Signature,
		Input:           (*inputlines.Description)(p.Input),
		Groups:          p.Groups,
		InputFile:       p.InputFile,
		OutputFile:      p.OutputFile,
		Verbatim:        p.Verbatim,
		Prefer:          p.Prefer,
		Caveats:         caveatsIn(p.Script()),
	}
}

// TimeIsGuess reports whether the time limit is the one that import makes up for LeetCode.
func (s Spec) TimeIsGuess() bool {
	return s.Signature.IsLeetCode() && s.Limits.Time == signature.GuessedTimeLimit
}

// Declare does to p what running the Spec's Declarations would. A limit of zero
// is left as p has it, and helpers are found by their names.
func (s Spec) Declare(p *problem.Problem) error {
	p.Limits.Time = cmp.Or(s.Limits.Time, p.Limits.Time)
	p.Limits.Memory = cmp.Or(s.Limits.Memory, p.Limits.Memory)
	p.Limits.Output = cmp.Or(s.Limits.Output, p.Limits.Output)
	p.Signature, p.Input = s.Signature, (*input.Description)(s.Input)
	p.Groups = slices.Clone(s.Groups)
	for i := range p.Groups {
		p.Groups[i].Where = p.Path
	}
	p.InputFile, p.OutputFile = s.InputFile, s.OutputFile
	p.Verbatim, p.Prefer = s.Verbatim, s.Prefer
	if s.TextOrder {
		p.SortAsText()
	}
	var err error
	if p.Interactor, err = located(s.Interactor, p.Locate); err != nil {
		return err
	}
	if p.MoreInteractors, err = allLocated(s.MoreInteractors, p.Locate); err != nil {
		return err
	}
	p.Validator = nil
	if p.MoreValidators, err = allLocated(s.Validators, p.Locate); err != nil {
		return err
	}
	if len(s.Validators) > 0 && s.Validators[0].Only == nil {
		p.Validator, p.MoreValidators = p.MoreValidators[0].Value, p.MoreValidators[1:]
	}
	if p.Setup, err = s.Setup.Located(p.Locate); err != nil {
		return err
	}
	p.Checkers = nil
	for _, c := range s.Checkers {
		if c.Program, err = located(c.Program, p.Locate); err != nil {
			return err
		}
		p.Checkers = append(p.Checkers, c)
	}
	if p.Recipes, err = s.Recipes.Located(p.Locate); err != nil {
		return err
	}
	return p.IncludeGenerated()
}
