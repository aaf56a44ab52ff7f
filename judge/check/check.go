// Package check compares a program's output with the answer, and explains a mismatch.
// The checkers are pure functions of the two byte strings.
package check

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
)

type kind uint8

const (
	tokens kind = iota
	integers
	lines
	exact
)

// A Checker is one way to compare. The zero Checker is "tokens".
type Checker struct {
	kind         kind
	ignoreCase   bool
	exactSpacing bool
	tolerance    *tolerance // nil if numbers are compared as words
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

var parsers = map[string]func(options []string) (Checker, error){
	"exact":  plain(exact),
	"float":  parseFloat,
	"int":    plain(integers),
	"kattis": parseKattis,
	"lines":  plain(lines),
	"tokens": parseTokens,
}

// Parse reads the words after "checker" in a problem file, such as "float", "abs=1e-6".
func Parse(name string, options ...string) (Checker, error) {
	parse, ok := parsers[name]
	if !ok {
		return Checker{}, fmt.Errorf("unknown checker %q: want %s or program", name, strings.Join(slices.Sorted(maps.Keys(parsers)), ", "))
	}
	c, err := parse(options)
	if err != nil {
		return Checker{}, fmt.Errorf("checker %s: %w", name, err)
	}
	return c, nil
}

func plain(k kind) func([]string) (Checker, error) {
	return func(options []string) (Checker, error) {
		if len(options) > 0 {
			return Checker{}, fmt.Errorf("unknown option %q: it takes none", options[0])
		}
		return Checker{kind: k}, nil
	}
}

func parseTokens(options []string) (Checker, error) {
	for _, option := range options {
		if option != "nocase" {
			return Checker{}, fmt.Errorf("unknown option %q: want nocase", option)
		}
	}
	return Checker{ignoreCase: len(options) > 0}, nil
}

// Exact reports whether every byte counts.
func (c Checker) Exact() bool { return c.kind == exact }

// Compare checks output against answer. The error is for an answer that the
// checker cannot read, which is no fault of the program's.
func (c Checker) Compare(output, answer []byte) (Result, error) {
	const worthAGoroutine = 1 << 20
	var (
		unreadable error
		reading    sync.WaitGroup
	)
	if c.kind == integers && len(answer) > worthAGoroutine {
		reading.Go(func() { unreadable = requireIntegers(answer) })
	} else if c.kind == integers {
		unreadable = requireIntegers(answer)
	}
	r := Result{OK: true}
	if !bytes.Equal(output, answer) {
		r = c.find(output, answer)
	}
	reading.Wait()
	if unreadable != nil {
		return Result{}, unreadable
	}
	if !r.OK {
		r.Message = c.explain(output, answer, r.OutputAt, r.AnswerAt)
		r.Note = c.nearMiss(output, answer, r.OutputAt, r.AnswerAt)
	}
	return r, nil
}

func (c Checker) find(output, answer []byte) Result {
	switch c.kind {
	case exact:
		n := commonPrefix(output, answer)
		return Result{OK: n == len(output) && n == len(answer), OutputAt: n, AnswerAt: n}
	case lines:
		return compareLines(output, answer)
	default:
		return c.compareTokens(output, answer)
	}
}
