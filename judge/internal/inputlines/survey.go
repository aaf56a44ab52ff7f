package inputlines

import (
	"slices"
	"strings"
)

// A survey sorts the fields of a description by the part that they play, for the extremes to be planned from.
type survey struct {
	ceilings env
	tests    *field   // the number of test cases, if those have lengths of their own
	lengths  []*field // all others that decide a length
	singles  []*field // values that are there once in each test case
	lists    []list
	graphs   []*node
	choices  []*node // lines that have forms
	hasSums  bool
}

// A list is a field that has many values: an array, or a column of rows.
type list struct {
	*field
	count      int64  // how many at most
	inDistinct bool   // it is a column of rows that must differ
	previous   *field // on its line
}

func (d *Description) survey() *survey {
	s := &survey{ceilings: d.ceilings(), hasSums: len(d.sums) > 0}
	if i := slices.IndexFunc(d.nodes, (*node).holdsTests); i == 2 && d.hasSubtests() {
		s.tests = d.nodes[0].field
	} else if i == 0 {
		s.tests = d.nodes[0].span
	}
	s.visit(d.nodes, list{count: 1})
	return s
}

// ceilings gives every field its largest value, and every array its greatest length.
func (d *Description) ceilings() env {
	values := d.newEnv()
	for _, f := range d.fields {
		if f.low == nil {
			continue // the span of a repetition
		}
		_, high := f.bounds(values)
		if f.length == nil {
			f.set(values, high)
		} else {
			_, longest := f.lengths(values)
			values[f.slot] = binding{number: whole(longest), typical: high}
		}
	}
	return values
}

// holdsTests reports whether n repeats something that has a length of its own.
func (n *node) holdsTests() bool {
	return n.count != nil &&
		slices.ContainsFunc(n.body, func(inner *node) bool { return inner.field != nil && inner.field.decidesLength() })
}

// visit takes nodes, which lie in the repetitions that outer sums up.
func (s *survey) visit(nodes []*node, outer list) {
	for i, n := range nodes {
		switch {
		case n.field != nil:
			l := outer
			if l.field = n.field; i > 0 {
				l.previous = nodes[i-1].field
			}
			s.add(l)
		case n.forms != nil:
			s.choices = append(s.choices, n)
			for _, form := range n.forms {
				s.visit(form.body, outer)
			}
		case n.count != nil:
			s.visitRows(n, outer)
		}
	}
}

func (s *survey) visitRows(n *node, outer list) {
	counter, count, body := n.count.variable(), n.count.at(s.ceilings), n.body
	if n.span != nil {
		counter = n.span
		_, count = n.span.lengths(s.ceilings)
		s.addLength(n.span)
	}
	if n.graph != nil {
		s.graphs, body = append(s.graphs, n), body[2:]
	}
	if s.tests == nil || counter != s.tests {
		outer.count = whole(outer.count).mul(whole(count)).clamped()
	}
	outer.inDistinct = outer.inDistinct || n.distinct
	s.visit(body, outer)
}

func (s *survey) add(l list) {
	if l.decidesLength() {
		s.addLength(l.field)
	}
	switch {
	case l.isLiteral || l.isCount:
	case l.length != nil:
		l.count = whole(l.count).mul(s.ceilings[l.slot].number).clamped()
		s.lists = append(s.lists, l)
	case l.count > 1:
		s.lists = append(s.lists, l)
	default:
		s.singles = append(s.singles, l.field)
	}
}

func (s *survey) addLength(f *field) {
	if f != s.tests {
		s.lengths = append(s.lengths, f)
	}
}

// sharesProduct reports whether a large f leaves a later length small, as under n·m ≤ 10^6.
func (s *survey) sharesProduct(f *field) bool {
	return slices.ContainsFunc(s.lengths, func(later *field) bool {
		inTerm := func(total *sum) bool { return total.term.mentions(f) && strings.Contains(total.name, "*") }
		return later.high.mentions(f) && strings.Contains(later.high.text, "/"+f.name) ||
			slices.ContainsFunc(later.sums, inTerm)
	})
}

// takes reports whether the values of l can follow a pattern.
func (s *survey) takes(l list, p *pattern) bool {
	choices := l.domain(s.ceilings).size()
	switch {
	case p.unsorted && l.sorted, p.repeats && l.inDistinct:
		return false
	case p == largest || p == smallest:
		return !l.distinct || choices > l.count // a permutation has no choice of values
	case p == different:
		return choices >= l.count && !l.distinct
	case p == middling:
		return choices > 2 && !l.distinct && !l.isText()
	}
	return !p.repeats || !l.distinct
}
