// Package constraints reads the constraints of a statement, and writes them as input lines.
//
// Each sentence is cut into tokens and held against a small grammar: a chain of
// comparisons, or a row of a table of phrases. What it says is kept as facts about
// quantities, which are named by keys:
//
//	k              a number or a string
//	nums[]         each element of an array, each character of a string, or each value of a tree
//	grid[].length  the length of each row
//	pairs[][0]     one place in each row
//
// Solving then gives each comparison to the latest quantity in it, since a bound
// can name only earlier values, and the layout writes a field for each quantity.
//
// A description that allows what the statement forbids gives false counterexamples.
// So nothing is passed over: whatever cannot be read or said is reported.
package constraints

import (
	"fmt"
	"slices"

	"cpjudge/judge/internal/signature"
)

// A Method is what a statement tells of a method's arguments.
type Method struct {
	Params   []signature.Param
	Examples [][]signature.Value
	// Task is the prose that sets the problem, and Constraints the list under that heading.
	Task, Constraints string
	// Flattened says that superscripts may have been lost, so that 104 is 10^4.
	Flattened bool
}

// A Reading is a description of the arguments' plain form. It is only a draft if anything is Unread.
type Reading struct {
	Lines  [][]string // the words of each input line
	Unread []string   // the statement's own words, or what it leaves unsaid
	Powers []string   // each number that was taken for a power, as "104 as 10^4"
}

// A reader gathers the facts of one statement.
type reader struct {
	Method
	Reading
	quantities []*quantity          // in the order of the plain form
	byKey      map[string]*quantity // the same
	aliases    map[string]string    // the keys of names such as starti
	relations  []relation
	hasCarets  bool // some power has kept its superscript
}

// Read describes the arguments of a method.
func Read(m Method) Reading {
	r := &reader{Method: m, byKey: map[string]*quantity{}, aliases: map[string]string{}}
	r.hasCarets = caretPower().MatchString(m.Constraints)
	for i, p := range m.Params {
		r.declare(i, p)
	}
	r.readRowNames()
	for _, sentence := range sentences(m.Constraints) {
		if !r.readSentence(sentence) {
			r.unread(sentence)
		}
	}
	r.readTask()
	r.solve()
	r.checkSigns()
	r.layOut()
	return r.Reading
}

func (r *reader) unread(sentence string) { r.missing("%q", sentence) }

func (r *reader) missing(format string, args ...any) {
	const maxUnread = 50
	if what := fmt.Sprintf(format, args...); len(r.Unread) < maxUnread && !slices.Contains(r.Unread, what) {
		r.Unread = append(r.Unread, what)
	}
}
