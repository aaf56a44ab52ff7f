package inputlines

import (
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
	if vary {
		n = g.between(low, n)
	}
	g.reached.Length = max(g.reached.Length, n-low)
	return n
}

// arrayLength chooses the length of an array or a string, if that is free.
func (g *generator) arrayLength(f *field, rest []*node) (int64, error) {
	shortest, longest := f.lengths(g.values)
	if shortest < 0 || shortest > longest {
		return 0, fmt.Errorf("%w: %s has no possible length", errImpossible, f.name)
	}
	if f.maxLength == nil {
		return shortest, nil
	}
	if f.isText() && f.sums != nil {
		g.state(f) // the style is drawn first
	}
	lengths := domain{low: shortest, high: longest}
	obstacleTo := func(n int64) obstacle { return g.newProbe().array(f, n, rest, whole(1)) }
	if len(g.totals) > 0 {
		lengths = affordable(lengths, func(n int64) bool { return obstacleTo(n).sum == nil })
	}
	drawn := g.length(f, lengths.low, lengths.high)
	return nearestFit(lengths, drawn, obstacleTo), nil
}

func (g *generator) array(f *field, rest []*node) ([]int64, error) {
	length, err := g.arrayLength(f, rest)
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
	array := make([]int64, length)
	err = g.values.each(length, func(index int64) (err error) {
		array[index], err = g.element(spot{field: f, rest: rest, length: length, later: length - index - 1})
		return err
	})
	if err == nil && f.distinct && length > 0 {
		err = g.makeDistinct(f, array, before)
	}
	// One array in 12 rises, and one falls.
	order := g.IntN(12)
	if f.sorted || order < 2 && !f.isIndexed() && g.odometer == nil {
		slices.Sort(array)
		if order == 0 && !f.sorted {
			slices.Reverse(array)
		}
	}
	if err == nil && f.sums != nil && !f.isText() {
		err = g.recount(f, array, before)
	}
	return array, err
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
