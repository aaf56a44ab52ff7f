package inputlines

import (
	"fmt"
	"math"
	"slices"
)

// A number is computed both ways: the integer is exact but wraps around, and
// the real tells when it has.
type number struct {
	integer int64
	real    float64
}

func whole(n int64) number { return number{n, float64(n)} }

// clamped is the integer, or the nearest int64 to one that is too large.
func (n number) clamped() int64 {
	switch {
	case n.real > 9e18 && (n.real > 1e19 || n.integer < 0):
		return math.MaxInt64
	case n.real < -9e18 && (n.real < -1e19 || n.integer > 0):
		return math.MinInt64
	}
	return n.integer
}

func (n number) exceeds(m number) bool {
	if a, b := n.clamped(), m.clamped(); a != b || a < math.MaxInt64 {
		return a > b
	}
	return n.real > m.real
}

func (n number) add(m number) number { return number{n.integer + m.integer, n.real + m.real} }
func (n number) sub(m number) number { return number{n.integer - m.integer, n.real - m.real} }
func (n number) mul(m number) number { return number{n.integer * m.integer, n.real * m.real} }

func (n number) div(m number) number {
	if m.real == 0 || m.clamped() == 0 {
		return number{math.MaxInt64, n.real / m.real} // "k:1..1e6/n" sets no bound for n = 0
	}
	return number{n.clamped() / m.clamped(), n.real / m.real}
}

func (n number) pow(m number) number {
	power, base := int64(1), n.integer
	for e := m.clamped(); e > 0; e /= 2 {
		if e%2 == 1 {
			power *= base
		}
		base *= base
	}
	return number{power, math.Pow(n.real, m.real)}
}

func (n number) min(m number) number {
	return number{min(n.clamped(), m.clamped()), min(n.real, m.real)}
}

func (n number) max(m number) number {
	return number{max(n.clamped(), m.clamped()), max(n.real, m.real)}
}

// An expr is a bound, a length or a part of a condition.
type expr struct {
	text     string
	eval     func(env) number
	fields   []*field // those it mentions
	indexed  bool     // it mentions i
	decimals int      // the most that it is written with; 0 for an integer

	subscripts []subscript
	operator   string // that makes it of its operands, for its view
	operands   []*expr
	aggregate  *aggregate // set if it is one, for its view too

	// The rest is for conditions.
	isRule bool              // it is true or false
	unmet  func(env) float64 // how far it is from true, if it can tell
	isText bool
	list   *field  // set if it is only the name of one
	spelt  []int64 // the characters of a text in quotes
}

// positionInList is i.
func positionInList() *expr {
	return &expr{text: "i", eval: func(values env) number { return values[indexSlot].number }, indexed: true}
}

func constant(n int64) *expr {
	return &expr{text: fmt.Sprint(n), eval: func(env) number { return whole(n) }}
}

// isConstant reports whether e can be evaluated without an env.
func (e *expr) isConstant() bool { return len(e.fields) == 0 && !e.indexed }

func (e *expr) at(values env) int64 { return e.eval(values).clamped() }

func (e *expr) mentions(f *field) bool { return e != nil && slices.Contains(e.fields, f) }

// variable returns the field that e consists of, or nil.
func (e *expr) variable() *field {
	if len(e.fields) == 1 && e.text == e.fields[0].name {
		return e.fields[0]
	}
	return nil
}

var operators = map[string]func(a, b number) number{
	"+":   number.add,
	"-":   number.sub,
	"*":   number.mul,
	"/":   number.div,
	"%":   number.mod,
	"^":   number.pow,
	"gcd": number.gcd,
	"min": number.min,
	"max": number.max,
}

// combine applies an operator. A constant result is worked out here, because a
// bound is evaluated for every value of an input.
func combine(a *expr, operator string, b *expr) *expr {
	apply := operators[operator]
	e := &expr{
		text:     a.text + operator + b.text,
		eval:     func(values env) number { return apply(a.eval(values), b.eval(values)) },
		fields:   slices.Concat(a.fields, b.fields),
		indexed:  a.indexed || b.indexed,
		decimals: max(a.decimals, b.decimals),

		subscripts: slices.Concat(a.subscripts, b.subscripts),
		operator:   operator,
		operands:   []*expr{a, b},
	}
	if len(operator) > 1 {
		e.text = fmt.Sprintf("%s(%s,%s)", operator, a.text, b.text)
	}
	if e.isConstant() {
		value := e.eval(nil)
		e.eval = func(env) number { return value }
	}
	return e
}
