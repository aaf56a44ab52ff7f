package inputlines

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// A Size bounds a generated input, as far as its description allows.
type Size struct {
	Length    int64 // how far a length may go above its least
	Magnitude int64 // how far a number may go from the one nearest zero
}

// Unbounded leaves all to the description.
var Unbounded = Size{math.MaxInt64, math.MaxInt64}

// An Input is a valid input, with how large it is.
type Input struct {
	Data []byte
	Extent
}

// An Extent tells how large an input is.
type Extent struct {
	Size
	Lengths []Dimension // of all that can vary, in the order of the input
	Numbers []Dimension // the other integers, but for those in arrays
}

// A Dimension is the value of one field that is furthest from zero, or its greatest length.
type Dimension struct {
	Name  string
	Value int64
}

func (d Dimension) String() string { return fmt.Sprintf("%s = %d", d.Name, d.Value) }

// Greatest returns the dimension that is furthest from zero, or the zero Dimension if there is none.
func Greatest(dimensions []Dimension) Dimension {
	if len(dimensions) == 0 {
		return Dimension{}
	}
	return slices.MaxFunc(dimensions, func(a, b Dimension) int {
		return cmp.Compare(distance(a.Value, 0), distance(b.Value, 0))
	})
}

// Dimensions returns the first few lengths, or the numbers of an input that has no lengths.
func (e Extent) Dimensions() []Dimension {
	const most = 4
	if len(e.Lengths) == 0 {
		return e.Numbers[:min(len(e.Numbers), most)]
	}
	return e.Lengths[:min(len(e.Lengths), most)]
}

func (e Extent) String() string {
	var words []string
	for _, d := range e.Dimensions() {
		words = append(words, d.String())
	}
	return strings.Join(words, ", ")
}

// Measure returns how large data is, which must be valid.
func (d *Description) Measure(data []byte) (Extent, error) {
	d = d.loosest()
	root, err := d.readAnyLayout(data)
	if err != nil {
		return Extent{}, err
	}
	return d.measure(root), nil
}

func (d *Description) measure(root record) Extent {
	r := ruler{values: d.newEnv(), greatest: make([]*int64, 1+len(d.fields))}
	r.record(d.nodes, root)
	e := Extent{Size: r.size}
	for _, f := range d.fields {
		switch n := r.greatest[f.slot]; {
		case n == nil:
		case f.decidesLength():
			e.Lengths = append(e.Lengths, Dimension{f.lengthName(), *n})
		default:
			e.Numbers = append(e.Numbers, Dimension{f.name, *n})
		}
	}
	return e
}

// lengthName is what a message calls the length that f decides.
func (f *field) lengthName() string {
	switch {
	case f.low == nil:
		return "repetitions"
	case f.maxLength != nil:
		return "len(" + f.name + ")"
	}
	return f.name
}

// A ruler is one walk that measures an input.
type ruler struct {
	values   env
	size     Size
	greatest []*int64 // by slot
}

func (r *ruler) record(nodes []*node, rec record) {
	for i, n := range nodes {
		v := &rec[i]
		switch f := n.field; {
		case f != nil && f.length == nil:
			r.single(f, v.single)
			f.set(r.values, v.single)
		case f != nil:
			r.freeLength(f, len(v.array))
			if !f.isText() && len(v.array) > 0 {
				r.magnitude(f, slices.Min(v.array))
				r.magnitude(f, slices.Max(v.array))
			}
			f.setArray(r.values, v.array)
		case n.span != nil:
			r.freeLength(n.span, len(v.rows))
		}
		for _, row := range v.rows {
			r.record(n.inner(*v), row)
		}
	}
}

func (r *ruler) single(f *field, n int64) {
	switch {
	case f.isText():
		return
	case f.isCount:
		r.size.Length = max(r.size.Length, n-f.domain(r.values).low)
	default:
		r.magnitude(f, n)
	}
	if f.decimals == 0 {
		r.note(f, n)
	}
}

func (r *ruler) freeLength(f *field, length int) {
	if f.maxLength != nil {
		shortest, _ := f.lengths(r.values)
		r.size.Length = max(r.size.Length, int64(length)-shortest)
		r.note(f, int64(length))
	}
}

func (r *ruler) magnitude(f *field, n int64) {
	if distance(n, 0) > uint64(r.size.Magnitude) { // or else the bounds need not be worked out
		away := distance(n, nearestZero(f.bounds(r.values)))
		r.size.Magnitude = max(r.size.Magnitude, int64(min(away, math.MaxInt64)))
	}
}

func (r *ruler) note(f *field, n int64) {
	if r.greatest[f.slot] == nil {
		r.greatest[f.slot] = new(int64)
	}
	if greatest := r.greatest[f.slot]; distance(n, 0) > distance(*greatest, 0) {
		*greatest = n
	}
}
