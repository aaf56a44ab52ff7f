package constraints

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/method/signature"
)

const (
	each   = "[]"
	length = ".length"
)

// A quantity is a number or a string of the input, or all those that have one place in an array or a row.
type quantity struct {
	key    string
	name   string           // of its field
	group  int              // the argument, or the line, that it belongs to
	scalar signature.Scalar // Int for a length
	depth  int              // how many arrays lie around it

	lows, highs []*expr
	differs     []*expr
	sums        []total
	parity      parity
	choices     []string // the only numbers or words allowed, where they are no range
	alphabet    string
	uniform     bool // a length that is the same in every row

	isElement        bool    // of an array, which a later one can name place by place
	permutes         bool    // an array holds each of its positions once
	fromZero         bool    // and counts them from 0
	sorted, distinct bool    // among the elements of one array
	guesses          []order // those that it may have
	distinctItems    bool    // of the length of an array of rows or strings
}

// A total bounds the sum of an expression over the whole input.
type total struct{ of, most *expr }

type parity string

const (
	even parity = "even"
	odd  parity = "odd"
)

// of returns the condition that e has the parity.
func (p parity) of(e *expr) *expr {
	if p == odd {
		return binary(binary(e, "%", integer(2)), "==", integer(1))
	}
	return binary(binary(e, "%", integer(2)), "==", integer(0))
}

// An order is what may be said of the values of an array or a column together.
type order string

const (
	sorted   order = "sorted"
	distinct order = "distinct"
)

func (q *quantity) has(o order) bool { return o == sorted && q.sorted || o == distinct && q.distinct }

func (q *quantity) isLength() bool { return strings.HasSuffix(q.key, length) }

// owner returns the key of what a length is the length of.
func (q *quantity) owner() string { return strings.TrimSuffix(q.key, length) }

func (q *quantity) isText() bool { return q != nil && q.scalar == signature.String }

func (q *quantity) isNumber() bool { return q.scalar == signature.Int || q.scalar == signature.Double }

func (r *reader) add(q *quantity) {
	// The quantities of one group stay together.
	at := slices.IndexFunc(r.quantities, func(other *quantity) bool { return other.group > q.group })
	if at < 0 {
		at = len(r.quantities)
	}
	r.quantities, r.byKey[q.key] = slices.Insert(r.quantities, at, q), q
}

func (r *reader) filter(wanted func(*quantity) bool) []*quantity {
	var found []*quantity
	for _, q := range r.quantities {
		if wanted(q) {
			found = append(found, q)
		}
	}
	return found
}

// canName reports whether a bound of q can use other: it must come earlier, and have one value by then.
func (r *reader) canName(q, other *quantity) bool {
	return other != nil && other.scalar == signature.Int &&
		slices.Index(r.quantities, other) < slices.Index(r.quantities, q) && r.dialect.canName(q, other)
}

// latest returns the quantity that comes last among some keys, or nil if any is unknown.
func (r *reader) latest(keys []string) *quantity {
	if len(keys) == 0 || slices.ContainsFunc(keys, func(key string) bool { return r.byKey[key] == nil }) {
		return nil
	}
	order := func(key string) int { return slices.Index(r.quantities, r.byKey[key]) }
	return r.byKey[slices.MaxFunc(keys, func(a, b string) int { return order(a) - order(b) })]
}

// canNameAll reports whether q can name each of the keys but its own.
func (r *reader) canNameAll(q *quantity, keys []string) bool {
	return !slices.ContainsFunc(keys, func(key string) bool { return key != q.key && !r.canName(q, r.byKey[key]) })
}
