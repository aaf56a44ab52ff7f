package inputlines

import (
	"fmt"
	"math"
	"slices"
	"strconv"
)

// A field is one named value of the input, or an array of them. Every kind of
// value is held as an int64: a real is scaled by its decimals, and a character
// or a word is its index in symbols.
type field struct {
	name     string
	slot     int
	low      *expr
	high     *expr
	decimals int
	symbols  []string
	codes    []int64 // of the symbols, for conditions
	joined   bool    // an array is written without spaces: a string
	quoted   bool    // a string is written in quotes

	length    *expr // nil for a single value
	maxLength *expr // set if the length is not fixed but runs from length to this
	sorted    bool
	distinct  bool

	parity     parity
	excluded   []*expr // values that it differs from
	sums       []*sum
	subscripts []subscript // all that its rules have

	isLiteral bool // its one symbol is its name
	isCount   bool // some length or repetition depends on it
	isUsed    bool // some length, repetition or rule depends on it

	isSubscripted bool // some rule depends on its elements
	isGrid        bool // it is one row of a grid
	isEdgeEnd     bool

	node    *node // on which the conditions hang that name it last
	place   int   // in the order of the input
	depth   int   // of the repetitions around it
	width   *expr // of a column that is a grid
	namedBy []*condition
	namedAt []*expr // the positions at which they name its elements
}

// maxScaled bounds a real once it is scaled, so that it fits in an int64.
const maxScaled = 9e18

func (f *field) isText() bool { return f.symbols != nil }

func (f *field) is(other *field) bool { return other == f }

func (f *field) scale() float64 { return math.Pow10(f.decimals) }

// rules returns the expressions that decide which values f may have.
func (f *field) rules() []*expr {
	rules := slices.Concat([]*expr{f.low, f.high}, f.excluded)
	for _, s := range f.sums {
		rules = append(rules, s.term, s.bound)
	}
	return rules
}

// isIndexed reports whether the rules differ from one element to the next.
func (f *field) isIndexed() bool {
	return slices.ContainsFunc(f.rules(), func(e *expr) bool { return e.indexed })
}

// decidesLength reports whether the size of an input depends on a choice made for f.
func (f *field) decidesLength() bool { return f.isCount || f.maxLength != nil }

// mustEndLine reports whether only the end of the line can tell where f stops.
func (f *field) mustEndLine() bool {
	return f.maxLength != nil && !f.quoted && (!f.joined || f.length.text == "0")
}

// bounds returns the inclusive range of the held int64.
func (f *field) bounds(values env) (low, high int64) {
	if f.decimals == 0 {
		return f.low.at(values), f.high.at(values)
	}
	scale := f.scale()
	scaled := func(e *expr, inward func(float64) float64) int64 {
		exact := e.eval(values).real * scale
		if rounded := math.Round(exact); math.Abs(exact-rounded) < 1e-3 {
			exact = rounded // 0.07 * 100 is not quite 7
		}
		return int64(max(-maxScaled, min(inward(exact), maxScaled)))
	}
	return scaled(f.low, math.Ceil), scaled(f.high, math.Floor)
}

// lengths returns the inclusive range of an array's length.
func (f *field) lengths(values env) (shortest, longest int64) {
	shortest = f.length.at(values)
	if f.maxLength == nil {
		return shortest, shortest
	}
	return max(shortest, 0), f.maxLength.at(values)
}

// append writes a held value as an input has it.
func (f *field) append(b []byte, n int64) []byte {
	switch {
	case f.isText() && len(f.symbols[n]) == 1:
		return append(b, f.symbols[n][0])
	case f.isText():
		return append(b, f.symbols[n]...)
	case f.decimals == 0:
		return strconv.AppendInt(b, n, 10)
	case n < 0:
		b = append(b, '-')
		n = -n
	}
	scale := int64(math.Pow10(f.decimals))
	return fmt.Appendf(b, "%d.%0*d", n/scale, f.decimals, n%scale)
}
