package inputlines

import (
	"bytes"
	"math/rand/v2"
	"slices"
)

// Mutate returns a valid input that differs a little from data, if it finds one. A setter chooses samples
// that reach the interesting branches, which chance seldom does, and many bugs lie right beside those.
func (d *Description) Mutate(r *rand.Rand, data []byte, hints Hints) (Input, bool) {
	const tries = 8
	root, err := d.readAnyLayout(data)
	if err != nil {
		return Input{}, false
	}
	original := write(nil, d.nodes, root)
	g := d.newGenerator(r, budget{limit: Unbounded}, hints)
	for range tries {
		mutant := root.clone()
		for edits := 1 + r.IntN(2)*r.IntN(4); edits > 0; edits-- {
			g.mutate(d, mutant)
			d.repair(mutant)
		}
		changed := write(nil, d.nodes, mutant)
		if !bytes.Equal(changed, original) && d.validate(changed, false) == nil {
			return Input{changed, d.measure(mutant)}, true
		}
	}
	return Input{}, false
}

// mutate makes one edit, which may break any rule.
func (g *generator) mutate(d *Description, root record) {
	if lists := d.lists(root); len(lists) > 0 && g.IntN(8) == 0 {
		if list := lists[g.IntN(len(lists))]; list.length() > 0 {
			start := g.Int64N(list.length())
			d.remove(root, list, chunk{start, start + 1}, true)
		}
		return
	}
	// Choosing the field first gives a single number as many edits as a long array.
	fields := slices.DeleteFunc(slices.Clone(d.fields), func(f *field) bool { return !isPlain(f) || f.low == nil })
	if len(fields) == 0 {
		return
	}
	f := fields[g.IntN(len(fields))]
	numbers := d.numbers(root, f.is)
	if len(numbers) == 0 {
		return
	}
	n, other := numbers[g.IntN(len(numbers))], numbers[g.IntN(len(numbers))]
	switch edit := g.IntN(6); {
	case edit == 0:
		*n, *other = *other, *n
	case edit == 1:
		*n = *other
	case edit <= 3 || f.isText():
		low, high := f.bounds(d.ceilings())
		*n = g.notable(min(low, *n), max(high, *n))
		if f.isText() {
			*n = g.between(low, high)
		}
	default:
		*n += []int64{-2, -1, -1, 1, 1, 2}[g.IntN(6)]
	}
}
