package inputlines

import (
	"cmp"
	"fmt"
	"slices"
)

// element chooses one number or symbol.
func (g *generator) element(at spot) (int64, error) {
	f := at.field
	state := g.state(f)
	if err := f.checkSubscripts(g.values); err != nil {
		return 0, fmt.Errorf("%w: %w", errImpossible, err)
	}
	d := f.domain(g.values)
	if d.isEmpty() {
		low, high := f.bounds(g.values)
		return 0, fmt.Errorf("%w: %s has no value from %d to %d", errImpossible, f.name, low, high)
	}
	draw := func(low, high int64) int64 {
		switch {
		case g.odometer != nil:
			return g.odometer.read(low, high)
		case f.isCount:
			return g.length(f, low, high)
		}
		return g.number(f, state, low, high)
	}
	if f.isText() {
		return draw(d.low, d.high), g.reserve(1)
	}
	n := g.choose(at, d, draw)
	if err := g.totals.add(f, n, g.values); err != nil {
		return 0, fmt.Errorf("%w: %w", errImpossible, err)
	}
	return n, g.reserve(1)
}

// length chooses a value that the size of the input depends on.
func (g *generator) length(f *field, low, high int64) int64 {
	if g.odometer != nil {
		return g.odometer.read(low, high)
	}
	if g.plan != nil {
		return g.plannedLength(f, low, high)
	}
	reach := g.otherLengths
	if f == g.mainLength {
		reach = g.limit.Length
	}
	n := low + int64(min(uint64(min(reach, maxValues)), distance(low, high)))
	// Small inputs vary in length; large ones are there to be the largest.
	vary := g.IntN(3) > 0
	if vary && g.limit.Length >= maxValues {
		vary = g.IntN(3) == 0
	}
	switch {
	case !vary:
		return n
	case g.IntN(4) == 0:
		return g.notable(low+(n-low)/8, n)
	}
	return g.between(low, n)
}

func (g *generator) plannedLength(f *field, low, high int64) int64 {
	high = low + int64(min(uint64(min(g.limit.Length, maxValues)), distance(low, high)))
	if most, capped := g.caps[f]; capped {
		high = max(low, min(high, most))
	}
	if g.redrawing {
		return g.between(low, high)
	}
	return cmp.Or(g.plan.lengths[f], largest).draw(g, f, low, high)
}

// arrayLength chooses the length of an array or a string, if that is free. It may be that of a word.
func (g *generator) arrayLength(f *field, rest []*node, word []int64) (int64, error) {
	shortest, longest := f.lengths(g.values)
	if shortest < 0 || shortest > longest {
		return 0, fmt.Errorf("%w: %s has no possible length", errImpossible, f.name)
	}
	if f.maxLength == nil {
		return shortest, nil
	}
	lengths := domain{low: shortest, high: longest}
	obstacleTo := func(n int64) obstacle { return g.newProbe().array(f, n, rest, whole(1)) }
	if len(g.totals) > 0 {
		lengths = affordable(lengths, func(n int64) bool { return obstacleTo(n).sum == nil })
	}
	drawn := g.length(f, lengths.low, lengths.high)
	if word != nil && g.IntN(2) == 0 {
		drawn = lengths.inward(int64(len(word)))
	}
	return nearestFit(lengths, drawn, obstacleTo), nil
}

func (g *generator) array(f *field, rest []*node) ([]int64, error) {
	g.state(f) // while the list before it is still the latest
	word := g.hintedWord(f)
	length, err := g.arrayLength(f, rest, word)
	if err != nil {
		return nil, err
	}
	if length > g.room {
		return nil, errTooLarge
	}
	if f.isText() {
		if err := g.totals.add(f, length, g.values); err != nil {
			return nil, fmt.Errorf("%w: %w", errImpossible, err)
		}
	}
	before := slices.Clone(g.totals)
	array, err := g.elements(f, rest, length)
	if err == nil && f.distinct && length > 0 {
		err = g.makeDistinct(f, array, before)
	}
	if word != nil && len(word) <= len(array) {
		copy(array[g.IntN(len(array)-len(word)+1):], word)
	}
	if order := g.orderOf(f); order != asDrawn {
		if slices.Sort(array); order == descending {
			slices.Reverse(array)
		}
	}
	if g.endArray(array); err == nil && f.sums != nil && !f.isText() {
		err = g.recount(f, array, before)
	}
	return array, err
}

// elements draws the values of an array, each by itself.
func (g *generator) elements(f *field, rest []*node, length int64) ([]int64, error) {
	defer func(around position) { g.at = around }(g.at)
	g.at.columns = length
	g.beginArray()
	array := make([]int64, length)
	// Most arrays have nothing but their bounds to keep to, and the longest inputs are mostly arrays.
	isFree := !f.isIndexed() && !f.isSubscripted && f.subscripts == nil && (f.sums == nil || f.isText())
	if d := f.domain(g.values); isFree && !d.isEmpty() && g.odometer == nil {
		state := g.state(f)
		for g.at.column = range length {
			n := g.number(f, state, d.low, d.high)
			if d.parity != anyParity || d.excluded != nil {
				n = g.admitted(d, n)
			}
			array[g.at.column] = n
		}
		return array, g.reserve(length)
	}
	return array, g.values.each(length, func(index int64) (err error) {
		g.at.column = index
		array[index], err = g.element(spot{field: f, rest: rest, length: length, later: length - index - 1})
		return err
	})
}

func (g *generator) orderOf(f *field) order {
	switch p := g.state(f).pattern; {
	case f.sorted:
		return ascending
	case f.isIndexed() || g.odometer != nil:
		return asDrawn
	case p != nil:
		return p.order
	case g.IntN(6) == 0:
		return []order{ascending, descending}[g.IntN(2)]
	}
	return asDrawn
}

// recount adds up an array again, once its values have been moved or reordered.
func (g *generator) recount(f *field, array []int64, before totals) error {
	copy(g.totals, before)
	return g.values.each(int64(len(array)), func(index int64) error {
		if err := g.totals.add(f, array[index], g.values); err != nil {
			return fmt.Errorf("%w: %w", errImpossible, err)
		}
		return nil
	})
}
