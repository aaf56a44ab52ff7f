// Package input turns a few lines that describe a problem's input into a
// validator, a generator and a shrinker. The manual's page on stress gives the syntax.
package input

import (
	"math/rand/v2"

	"cpjudge/judge/internal/inputlines"
)

// A Description says which inputs are valid. The zero Description has no lines.
type Description inputlines.Description

// A Size bounds a generated input, as far as its description allows.
type Size struct {
	Length    int64 // how far a length may go above its least
	Magnitude int64 // how far a number may go from the one nearest zero
}

// A Test reports whether an input still shows the failure. An error ends the shrinking.
type Test func(data []byte) (fails bool, err error)

func (d *Description) inner() *inputlines.Description { return (*inputlines.Description)(d) }

// AddLine takes the words of one "input" line of a problem file.
func (d *Description) AddLine(words ...string) error { return d.inner().AddLine(words...) }

// String returns the lines that have been added, without the word "input".
func (d *Description) String() string { return d.inner().String() }

// Validate returns an error that names the first value of data that breaks the
// description, with its line and the bound. Blank lines and the amount of space
// do not matter; unless anyLines is set, which values share a line does.
func (d *Description) Validate(data []byte, anyLines bool) error {
	return d.inner().Validate(data, anyLines)
}

// Subtests returns the text of each test case in an input that is a count and then that many
// test cases. It returns nil for any other description, and for an input that breaks it.
func (d *Description) Subtests(data []byte) [][]byte { return d.inner().Subtests(data) }

// Generate returns a valid input that depends only on r and limit, and the
// Size that it reached. It favours bounds, extremes and equal values.
func (d *Description) Generate(r *rand.Rand, limit Size) (data []byte, reached Size, err error) {
	data, size, err := d.inner().Generate(r, inputlines.Size(limit))
	return data, Size(size), err
}

// Shrink returns the simplest input that it can find for which test still
// fails, starting from data, which must be valid. Every input that it tests is
// valid too. If test returns an error, Shrink returns it with the best so far.
func (d *Description) Shrink(data []byte, test Test) ([]byte, error) {
	return d.inner().Shrink(data, inputlines.Test(test))
}

// ShrinkText is Shrink for an input that has no description. It guesses which
// numbers count what, so test must refuse the inputs that are not valid.
func ShrinkText(data []byte, test Test) ([]byte, error) {
	return inputlines.ShrinkText(data, inputlines.Test(test))
}
