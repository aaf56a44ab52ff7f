package inputlines

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// repair brings each value within its bounds, shortens each list to its length, and meets the conditions.
// What it cannot mend, such as a list that is too short, fails validation later.
func (d *Description) repair(root record) {
	repair(d.nodes, root, &mender{Rand: rand.New(rand.NewPCG(1, 1)), values: d.newEnv(), follows: true})
}

func repair(nodes []*node, r record, m *mender) {
	for i, n := range nodes {
		v := &r[i]
		switch f := n.field; {
		case f != nil && f.length == nil:
			v.single = f.clamp(v.single, m.values)
			f.set(m.values, v.single)
		case f != nil:
			_, longest := f.lengths(m.values)
			v.array = v.array[:max(0, min(longest, int64(len(v.array))))]
			f.repairArray(v.array, m.values)
			f.setArray(m.values, v.array)
		case n.forms != nil:
			repair(n.inner(*v), v.rows[0], m)
		case n.count != nil:
			if n.span == nil {
				v.rows = v.rows[:max(0, min(n.count.at(m.values), int64(len(v.rows))))]
			}
			_ = m.values.each(int64(len(v.rows)), func(index int64) error {
				repair(n.body, v.rows[index], m)
				return nil
			})
		}
		if n.isConditional() {
			_ = m.mend(nodes[:i+1], r)
		}
	}
}

func (f *field) clamp(n int64, values env) int64 {
	if d := f.domain(values); !d.isEmpty() {
		return d.inward(n)
	}
	return n
}

// repairArray clamps the elements, and then restores what clamping may have broken.
func (f *field) repairArray(array []int64, values env) {
	if f.distinct {
		f.repairDistinct(array, values)
	} else {
		_ = values.each(int64(len(array)), func(index int64) error {
			array[index] = f.clamp(array[index], values)
			return nil
		})
	}
	if f.sorted {
		slices.Sort(array)
	}
}

func (f *field) repairDistinct(array []int64, values env) {
	d := f.sharedDomain(values)
	if d.size() < int64(len(array)) {
		return
	}
	before := slices.Clone(array)
	for i, n := range array {
		array[i] = d.inward(n)
	}
	if hasDuplicates(array) {
		// Ranks keep the order, which is what a permutation is.
		order := make([]int, len(array))
		for i := range order {
			order[i] = i
		}
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(before[a], before[b]) })
		ranks := slices.Repeat([]int64{d.simplest()}, len(array))
		d.spread(ranks)
		for rank, i := range order {
			array[i] = ranks[rank]
		}
	}
	f.avoidExcluded(array, values)
}

func hasDuplicates(array []int64) bool {
	sorted := slices.Sorted(slices.Values(array))
	return len(slices.Compact(sorted)) < len(array)
}
