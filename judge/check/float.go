package check

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"strings"

	"cpjudge/judge/internal/base/text"
)

// A tolerance decides whether two numbers are close enough.
type tolerance struct {
	abs, rel  bound
	strict    bool // an error equal to the tolerance fails
	exactInts bool
	binary    bool // compare as float64s, not as the decimals that were written

	// These are for lastDigitsPass.
	allowed      errorTable // for any answer
	allowedLarge errorTable // for an answer of at least 1 in size
	maxWhole     int        // the most digits before the point for which the tables hold
}

// A bound is one tolerance as written. The zero bound allows no error.
type bound struct {
	text  string
	value float64
}

// set parses s into b. The name is for messages.
func (b *bound) set(name, s string) error {
	if b.text != "" {
		return fmt.Errorf("the %s tolerance is given twice", name)
	}
	if strings.Contains(s, ",") {
		return fmt.Errorf("the %s tolerance %q has a comma: write decimals with a point", name, s)
	}
	number := []byte(s)
	*b = bound{text: s, value: nearest(number)}
	if !isNumber(number) || b.value < 0 || math.IsInf(b.value, 0) || exactly(number) == nil {
		return fmt.Errorf("the %s tolerance %q is not a number from 0 up, such as 1e-6", name, s)
	}
	return nil
}

func (b bound) exact() *big.Rat { return exactly([]byte(cmp.Or(b.text, "0"))) }

// covers reports whether the tolerance applies to a token of the answer.
func (t *tolerance) covers(want []byte) bool {
	if t.binary {
		return isNumber(want) && !math.IsInf(nearest(want), 0)
	}
	return isNumber(want) && (!t.exactInts || !isInteger(want))
}

// passes reports whether two numbers are close enough.
func (t *tolerance) passes(got, want []byte) bool {
	g, w := nearest(got), nearest(want)
	miss := math.Abs(g - w)
	limit := max(t.abs.value, t.rel.value*math.Abs(w))
	if t.binary {
		return miss <= limit
	}
	// Rounding can sway only a close call. Deciding the others in float64 is 13
	// times as fast as in fractions (float-exponent).
	roundingError := 1e-15*(math.Abs(g)+math.Abs(w)+limit) + 1e-300
	if math.Abs(miss-limit) > roundingError {
		return miss < limit
	}
	exactGot, exactWant := exactly(got), exactly(want)
	if exactGot == nil || exactWant == nil {
		return miss <= limit
	}
	exactMiss := exactGot.Sub(exactGot, exactWant)
	exactMiss.Abs(exactMiss)
	if t.within(exactMiss, t.abs.exact()) {
		return true
	}
	size := exactWant.Abs(exactWant)
	return t.within(exactMiss, size.Mul(size, t.rel.exact()))
}

// within lets equal numbers pass even a strict limit of zero.
func (t *tolerance) within(miss, limit *big.Rat) bool {
	if t.strict && miss.Sign() != 0 {
		return miss.Cmp(limit) < 0
	}
	return miss.Cmp(limit) <= 0
}

// noteInteger warns when the token at output[at] passed for an integer that it
// does not equal.
func (t *tolerance) noteInteger(got, want, output []byte, at int) string {
	if t.binary || !isInteger(want) {
		return ""
	}
	// A real is excused if it is as close to the integer as a float64 can be.
	if !isInteger(got) && nearest(got) == nearest(want) || sameValue(got, want) {
		return ""
	}
	return fmt.Sprintf("the tolerance let %s pass for the integer %s on line %d; "+
		"exact-ints would refuse it", quote(got, 0), quote(want, 0), text.LineOf(output, at))
}

// describeMiss sets the error of a failed number against each tolerance.
func (t *tolerance) describeMiss(got, want []byte) string {
	miss := math.Abs(nearest(got) - nearest(want))
	if g, w := exactly(got), exactly(want); g != nil && w != nil {
		miss, _ = g.Abs(g.Sub(g, w)).Float64()
	}
	const format = "%s error %.3g against tolerance %s"
	var parts []string
	if t.abs.text != "" {
		parts = append(parts, fmt.Sprintf(format, "absolute", miss, t.abs.text))
	}
	if t.rel.text != "" {
		relative := miss / math.Abs(nearest(want))
		parts = append(parts, fmt.Sprintf(format, "relative", relative, t.rel.text))
	}
	return strings.Join(parts, ", ")
}
