package inputlines

import (
	"fmt"
	"slices"
)

// makeDistinct moves each value as little as it can, so that the style still shows.
// It is given the totals from before the array.
func (g *generator) makeDistinct(f *field, array []int64, before totals) error {
	d := f.sharedDomain(g.values)
	if d.size() < int64(len(array)) {
		return fmt.Errorf("%w: %s needs %d distinct values from %d to %d",
			errImpossible, f.name, len(array), d.low, d.high)
	}
	slices.Sort(array)
	d.spread(array)
	for !f.isText() && !g.leavesEnough(f, array, before) {
		// Spreading has raised the sum, so draw the values nearer to the least.
		halved := make([]int64, len(array))
		for i, n := range array {
			halved[i] = d.atMost(d.low + int64(distance(d.low, n)/2))
		}
		if d.spread(halved); slices.Equal(halved, array) {
			break
		}
		copy(array, halved)
	}
	g.Shuffle(len(array), func(i, j int) { array[i], array[j] = array[j], array[i] })
	if !f.avoidExcluded(array, g.values) {
		return fmt.Errorf("%w: the distinct values of %s cannot all differ from what they must", errImpossible, f.name)
	}
	return nil
}

// leavesEnough reports whether an array leaves of its sums what the rest of the input needs.
func (g *generator) leavesEnough(f *field, array []int64, before totals) bool {
	for _, s := range f.sums {
		total := before[s.slot].add(g.reserved[s.slot])
		for _, n := range array {
			total = total.add(s.termFor(f, n, g.values))
		}
		if total.exceeds(s.bound.eval(g.values)) {
			return false
		}
	}
	return true
}

// spread makes sorted values distinct values of d, which must have enough of them.
func (d domain) spread(sorted []int64) {
	ceiling := d.high
	for i, n := range slices.Backward(sorted) {
		sorted[i] = d.atMost(min(n, ceiling))
		if i > 0 {
			ceiling = d.atMost(ceiling - 1)
		}
	}
	for i := 1; i < len(sorted); i++ {
		sorted[i] = max(sorted[i], d.atLeast(sorted[i-1]+1))
	}
}

// avoidExcluded mends the elements of a distinct array that their position excludes, as in
// a permutation with !=i. It reports whether it could.
func (f *field) avoidExcluded(array []int64, values env) bool {
	if !f.isIndexed() {
		return true
	}
	defer func(outer number) { values[indexSlot].number = outer }(values[indexSlot].number)
	domainAt := func(index int) domain {
		values[indexSlot].number = whole(int64(index + 1))
		return f.domain(values)
	}
	mend := func(i int, d domain) bool {
		for step := 1; step < len(array); step++ {
			if j := (i + step) % len(array); d.admits(array[j]) && domainAt(j).admits(array[i]) {
				array[i], array[j] = array[j], array[i]
				return true
			}
		}
		for n := range d.outward(d.inward(array[i])) {
			if !slices.Contains(array, n) {
				array[i] = n
				return true
			}
		}
		return false
	}
	for i := range array {
		if d := domainAt(i); !d.admits(array[i]) && (d.isEmpty() || !mend(i, d)) {
			return false
		}
	}
	return true
}
