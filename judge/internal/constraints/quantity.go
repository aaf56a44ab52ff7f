package constraints

import (
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge/internal/signature"
)

const (
	each   = "[]"
	length = ".length"
)

// A quantity is a number or a string of the input, or all those that have one place in an argument.
type quantity struct {
	key    string
	name   string // of its field
	param  int
	scalar signature.Scalar // Int for a length
	depth  int              // how many arrays lie around it

	lows, highs []*expr
	sum         *expr    // bounds the sum over the whole argument
	choices     []string // the only numbers allowed, where they are no range
	alphabet    string
	uniform     bool // a length that is the same in every row

	sorted, distinct bool // among the elements of one array
	distinctItems    bool // of the length of an array of rows or strings
}

func (q *quantity) isLength() bool { return strings.HasSuffix(q.key, length) }

// owner returns the key of what a length is the length of.
func (q *quantity) owner() string { return strings.TrimSuffix(q.key, length) }

func (q *quantity) isText() bool { return q.scalar == signature.String }

func (q *quantity) isNumber() bool { return q.scalar == signature.Int || q.scalar == signature.Double }

// row returns the key of the row in which q has a place of its own, or "".
func (q *quantity) row() string {
	if strings.HasSuffix(q.key, "]") && !strings.HasSuffix(q.key, each) {
		return q.key[:strings.LastIndex(q.key, "[")]
	}
	return ""
}

// declare adds the quantities of an argument.
func (r *reader) declare(index int, p signature.Param) {
	scalar, depth := p.Type.Scalar, p.Type.Depth
	switch scalar {
	case signature.ListNode, signature.TreeNode:
		scalar, depth = signature.Int, depth+1
	case signature.Long:
		scalar = signature.Int
	case signature.Char:
		scalar = signature.String
	}
	key, name := p.Name, p.Name
	for level := range depth {
		r.add(&quantity{key: key + length, name: name + "_length", param: index, scalar: signature.Int, depth: level})
		key, name = key+each, name+"_row"
	}
	if scalar == signature.String {
		name = "len(" + p.Name + ")"
		r.add(&quantity{key: key + length, name: name, param: index, scalar: signature.Int, depth: depth})
	}
	r.add(&quantity{key: key, name: p.Name, param: index, scalar: scalar, depth: depth})
}

func (r *reader) add(q *quantity) {
	// The quantities of one argument stay together.
	at := slices.IndexFunc(r.quantities, func(other *quantity) bool { return other.param > q.param })
	if at < 0 {
		at = len(r.quantities)
	}
	r.quantities, r.byKey[q.key] = slices.Insert(r.quantities, at, q), q
}

// maxPlaces is the longest row whose places may each have bounds of their own.
const maxPlaces = 8

// place returns the quantity for one place in each row of numbers, or nil.
func (r *reader) place(row string, index int) *quantity {
	all := r.byKey[row+each]
	if all == nil || all.depth != 2 || !all.isNumber() || index >= maxPlaces {
		return nil
	}
	key := func(i int) string { return fmt.Sprintf("%s[%d]", row, i) }
	for i := range index + 1 {
		if r.byKey[key(i)] == nil {
			name := fmt.Sprintf("%s_%d", all.name, i)
			r.add(&quantity{key: key(i), name: name, param: all.param, scalar: all.scalar, depth: all.depth})
		}
	}
	return r.byKey[key(index)]
}

func (r *reader) places(row string) []*quantity {
	return r.filter(func(q *quantity) bool { return q.row() == row })
}

func (r *reader) filter(wanted func(*quantity) bool) []*quantity {
	return slices.DeleteFunc(slices.Clone(r.quantities), func(q *quantity) bool { return !wanted(q) })
}

// leaf returns the numbers or strings that an argument is made of.
func (r *reader) leaf(param int) *quantity {
	return r.filter(func(q *quantity) bool { return q.param == param && !q.isLength() })[0]
}

// linked returns the keys of the lists and trees.
func (r *reader) linked() []string {
	var keys []string
	for _, p := range r.Params {
		if p.Type.IsLinked() {
			keys = append(keys, p.Name+strings.Repeat(each, p.Type.Depth))
		}
	}
	return keys
}

// canName reports whether a bound of q can use other: it must come earlier, and have one value by then.
func (r *reader) canName(q, other *quantity) bool {
	if other == nil || other.scalar != signature.Int ||
		slices.Index(r.quantities, other) >= slices.Index(r.quantities, q) {
		return false
	}
	return other.depth == 0 || other.uniform && other.depth == 1 || q.row() != "" && q.row() == other.row()
}

// exampleValues returns what the examples have at a depth inside an argument.
func (r *reader) exampleValues(param, depth int) []signature.Value {
	var values []signature.Value
	for _, args := range r.Examples {
		values = append(values, args[param])
	}
	for range depth {
		var items []signature.Value
		for _, v := range values {
			items = append(items, v.Items...)
		}
		values = items
	}
	return values
}
