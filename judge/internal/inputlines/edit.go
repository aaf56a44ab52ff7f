package inputlines

import (
	"slices"
	"strings"
)

func (r record) clone() record {
	clone := slices.Clone(r)
	for i, v := range clone {
		clone[i].array = slices.Clone(v.array)
		clone[i].rows = slices.Clone(v.rows)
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
			walk(n.inner(r[i]), row, visit)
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
// count something, and the arrays and repetitions whose length is free.
func (d *Description) lists(r record) []site {
	var lists []site
	walk(d.nodes, r, func(s site) {
		if f := s.node().field; f != nil && f.decidesLength() || s.node().span != nil {
			lists = append(lists, s)
		}
	})
	return lists
}

func (s site) length() int64 {
	switch {
	case s.node().span != nil:
		return int64(len(s.value().rows))
	case s.node().field.isCount:
		return s.value().single
	}
	return int64(len(s.value().array))
}

// remove takes a chunk out of everything that the value at s counts.
// With movePositions, values that look like positions move with what they point at.
func (d *Description) remove(root record, s site, c chunk, movePositions bool) {
	counter, n := s.node().field, s.length()
	switch {
	case s.node().span != nil:
		s.value().rows = cut(s.value().rows, c, n)
		return
	case counter.isCount:
		s.value().single -= c.size()
	default:
		s.value().array = cut(s.value().array, c, n) // others may have its length
	}
	latest := map[*field]*value{}  // to find the value that counts a graph's edges
	isEdgeEnd := map[*field]bool{} // graph.without renumbers those itself
	for _, before := range d.lists(root) {
		if f := before.node().field; f != nil {
			latest[f] = before.value()
		}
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
			if movePositions && !isEdgeEnd[f] && !f.distinct && f.pointsInto(counter) {
				f.renumber(v, c)
			}
		case repetition.graph != nil && repetition.graph.vertices.variable() == counter:
			isEdgeEnd[repetition.body[0].field] = true
			isEdgeEnd[repetition.body[1].field] = true
			v.rows = repetition.graph.without(n, v.rows, c)
			if edges := latest[repetition.count.variable()]; edges != nil && edges != s.value() {
				edges.single = int64(len(v.rows))
			}
		case repetition.count.mentions(counter):
			v.rows = cut(v.rows, c, n)
		}
	})
}

// pointsInto guesses from its bounds whether f holds positions in what counter counts.
func (f *field) pointsInto(counter *field) bool {
	if f.decimals > 0 || f.isCount || f.high.subscripts != nil {
		return false
	}
	return f.high.mentions(counter) || f.high.indexed && f.length.mentions(counter)
}

// renumber moves the positions in v, guessing from the bounds whether they count
// from 0 or from 1.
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
