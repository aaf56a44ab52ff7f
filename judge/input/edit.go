package input

import (
	"cmp"
	"slices"
	"strings"
)

// The shrinker edits a copy of an input freely, and lets repair make it fit again.

func (r record) clone() record {
	clone := slices.Clone(r)
	for i, v := range clone {
		clone[i].array, clone[i].rows = slices.Clone(v.array), slices.Clone(v.rows)
		for j, row := range v.rows {
			clone[i].rows[j] = row.clone()
		}
	}
	return clone
}

// A site is where one node's value lies, with its siblings after it.
type site struct {
	nodes  []*node
	record record
}

func (s site) node() *node   { return s.nodes[0] }
func (s site) value() *value { return &s.record[0] }

// walk visits every field and repetition, in the order of the input. It
// descends after the visit, so that a visit can remove rows.
func walk(nodes []*node, r record, visit func(site)) {
	for i, n := range nodes {
		if n.field != nil || n.count != nil {
			visit(site{nodes[i:], r[i:]})
		}
		for _, row := range r[i].rows {
			walk(n.body, row, visit)
		}
	}
}

// numbers returns the values, in order, of the fields that are chosen.
func (d *Description) numbers(r record, chosen func(*field) bool) []*int64 {
	var numbers []*int64
	walk(d.nodes, r, func(s site) {
		if f := s.node().field; f != nil && chosen(f) {
			if f.length == nil {
				numbers = append(numbers, &s.value().single)
			}
			for i := range s.value().array {
				numbers = append(numbers, &s.value().array[i])
			}
		}
	})
	return numbers
}

// lists returns the places where something can be removed: the values that
// count something, and the arrays whose length is free.
func (d *Description) lists(r record) []site {
	var lists []site
	walk(d.nodes, r, func(s site) {
		if f := s.node().field; f != nil && (f.counts || f.maxLength != nil) {
			lists = append(lists, s)
		}
	})
	return lists
}

func (s site) length() int64 {
	if s.node().field.counts {
		return s.value().single
	}
	return int64(len(s.value().array))
}

// A chunk is the positions from start up to end, counted from 0.
type chunk struct{ start, end int64 }

func (c chunk) holds(i int64) bool { return i >= c.start && i < c.end }

// renumber returns where position i is once the chunk has gone. One inside it moves to the position before.
func (c chunk) renumber(i int64) int64 {
	if c.holds(i) {
		return max(c.start-1, 0)
	}
	if i >= c.end {
		return i - (c.end - c.start)
	}
	return i
}

// cut removes a chunk of n positions from a list that has n, 2n or n-1 elements, or the like.
func cut[E any](list []E, c chunk, n int64) []E {
	length := int64(len(list))
	each, shift := max(length/n, 1), max(n-length, 0)
	start := max(c.start*each-shift, 0)
	return slices.Delete(list, int(min(start, length)), int(min(start+(c.end-c.start)*each, length)))
}

// remove takes a chunk out of everything that the value at s counts.
// With follow, values that look like positions move with what they point at.
func (d *Description) remove(root record, s site, c chunk, follow bool) {
	counter, n := s.node().field, s.length()
	if !counter.counts {
		s.value().array = cut(s.value().array, c, n)
		return
	}
	s.value().single -= c.end - c.start
	latest, ends := map[*field]*value{}, map[*field]bool{}
	for _, before := range d.lists(root) {
		latest[before.node().field] = before.value()
		if before.value() == s.value() {
			break
		}
	}
	walk(s.nodes[1:], s.record[1:], func(later site) {
		f, repetition, v := later.node().field, later.node(), later.value()
		switch {
		case f != nil:
			latest[f] = v
			if f.maxLength == nil && f.length.mentions(counter) {
				v.array = cut(v.array, c, n)
			}
			if follow && !ends[f] && !f.distinct && f.pointsInto(counter) {
				f.renumber(v, c)
			}
		case repetition.graph != nil && repetition.graph.vertices.variable() == counter:
			ends[repetition.body[0].field], ends[repetition.body[1].field] = true, true
			v.rows = repetition.graph.without(n, v.rows, c)
			if edges := latest[repetition.count.variable()]; edges != nil && edges != s.value() {
				edges.single = int64(len(v.rows))
			}
		case repetition.count.mentions(counter):
			v.rows = cut(v.rows, c, n)
		}
	})
}

func (f *field) pointsInto(counter *field) bool {
	return f.decimals == 0 && !f.counts && (f.high.mentions(counter) || f.high.indexed && f.length.mentions(counter))
}

func (f *field) renumber(v *value, c chunk) {
	first := int64(1)
	if f.low.text == "0" || strings.HasSuffix(f.high.text, "-1") && f.low.text != "1" {
		first = 0
	}
	v.single = c.renumber(v.single-first) + first
	for i, position := range v.array {
		v.array[i] = c.renumber(position-first) + first
	}
}

// repair brings each value within its bounds and shortens each list to its length.
// What it cannot mend, such as a list that is too short, fails validation later.
func repair(nodes []*node, r record, values env) {
	for i, n := range nodes {
		v := &r[i]
		switch f := n.field; {
		case f != nil && f.length == nil:
			v.single = f.clamp(v.single, values)
			f.set(values, v.single)
		case f != nil:
			_, longest := f.lengths(values)
			v.array = v.array[:max(0, min(longest, int64(len(v.array))))]
			f.repairArray(v.array, values)
		case n.count != nil:
			v.rows = v.rows[:max(0, min(n.count.at(values), int64(len(v.rows))))]
			_ = values.each(int64(len(v.rows)), func(index int64) error {
				repair(n.body, v.rows[index], values)
				return nil
			})
		}
	}
}

func (f *field) clamp(n int64, values env) int64 {
	low, high := f.bounds(values)
	if f.isText() || low <= high {
		return max(low, min(n, high))
	}
	return n
}

func (f *field) repairArray(array []int64, values env) {
	before := slices.Clone(array)
	_ = values.each(int64(len(array)), func(index int64) error {
		array[index] = f.clamp(array[index], values)
		return nil
	})
	if f.distinct && len(slices.Compact(slices.Sorted(slices.Values(array)))) < len(array) {
		// Ranks keep the order, which is what a permutation is.
		order := make([]int, len(array))
		for i := range order {
			order[i] = i
		}
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(before[a], before[b]) })
		low, high := f.bounds(values)
		first := max(low, min(0, high-int64(len(array))+1))
		for rank, i := range order {
			array[i] = min(first+int64(rank), high)
		}
	}
	if f.sorted {
		slices.Sort(array)
	}
}
