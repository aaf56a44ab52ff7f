// Package check compares a program's output with the answer, and explains a mismatch.
// The checkers are pure functions of the two byte strings.
//
// The comment on each fast path gives its gain, and in parentheses the case of
// BenchmarkCompare that shows it.
package check

import (
	"bytes"
	"cmp"
	"sync"

	"cpjudge/judge/internal/base/files"
)

// A kind is the unit that a Checker compares. The float and kattis checkers are
// tokens with options.
type kind uint8

const (
	tokens kind = iota
	integers
	lines
	exact
	unordered
)

// A Checker is one way to compare. The zero Checker is "tokens".
type Checker struct {
	kind         kind
	ignoreCase   bool
	exactSpacing bool
	deep         bool       // the order within a line is free too
	tolerance    *tolerance // nil if numbers are compared as words
	declared     string     // the words that it was parsed from
}

// A Result is what a Checker found.
type Result struct {
	OK bool
	// Message tells where the first difference is, what was expected and what came.
	Message string
	// Note tells that only case, whitespace or precision differs; or, when OK,
	// that the tolerance excused a wrong integer.
	Note string
	// OutputAt and AnswerAt are the byte offsets of the difference.
	OutputAt, AnswerAt int
}

// String returns the words that Parse reads as c, with spaces between them.
func (c Checker) String() string { return cmp.Or(c.declared, "tokens") }

// Exact reports whether every byte counts.
func (c Checker) Exact() bool { return c.kind == exact }

// Compare checks output against answer. The error is for an answer that the
// checker cannot read, which is no fault of the program's.
func (c Checker) Compare(output, answer []byte) (Result, error) {
	r, err := c.findAndValidate(output, answer)
	if err != nil {
		return Result{}, err
	}
	if !r.OK && c.kind == unordered {
		r.Message = explainUnordered(output, answer, r.OutputAt, r.AnswerAt)
	} else if !r.OK {
		r.Message = c.explain(output, answer, r.OutputAt, r.AnswerAt)
		r.Note = c.nearMiss(output, answer, r.OutputAt, r.AnswerAt)
	}
	return r, nil
}

// findAndValidate is find, with an error if the answer does not suit the checker.
func (c Checker) findAndValidate(output, answer []byte) (Result, error) {
	const largeAnswer = 1 << 20
	if c.kind != integers {
		return c.find(output, answer), nil
	}
	if len(answer) <= largeAnswer {
		return c.find(output, answer), requireIntegers(answer)
	}
	// Both passes at once are 1.5 times as fast, if a core is free (int-spaces).
	var (
		validating sync.WaitGroup
		err        error
	)
	validating.Go(func() { err = files.WhileMapped(func() error { return requireIntegers(answer) }) })
	defer validating.Wait() // even in a panic, after which the answer may be unmapped
	r := c.find(output, answer)
	validating.Wait()
	return r, err
}

// find locates the first difference, and leaves the wording to explain.
func (c Checker) find(output, answer []byte) Result {
	if bytes.Equal(output, answer) {
		return Result{OK: true} // 5 times as fast as comparing tokens (identical)
	}
	switch c.kind {
	case exact:
		n := commonPrefix(output, answer)
		return Result{OutputAt: n, AnswerAt: n}
	case unordered:
		return c.compareUnordered(output, answer)
	case lines:
		return compareLines(output, answer)
	default:
		return c.compareTokens(output, answer)
	}
}
