package inputlines

import (
	"fmt"
	"slices"
)

// A condition is a rule of a "where" line, or one of those that && joins there. It hangs on the node of
// the last value that it names, so it is checked, or met, before anything comes to depend on that value.
type condition struct {
	text string // of the whole line
	*expr
	aggregates []*aggregate
	symbols    []int64 // the codes of the characters and words that it spells out
}

// distance says how far a condition is from holding, and is 0 if it does.
func (e *expr) distance(values env) float64 {
	switch {
	case e.unmet != nil:
		return e.unmet(values)
	case e.at(values) == 0:
		return 1
	}
	return 0
}

func firstUnmet(conditions []*condition, values env) *condition {
	for _, c := range conditions {
		if c.distance(values) > 0 {
			return c
		}
	}
	return nil
}

func (n *node) isConditional() bool { return n.conditions != nil || n.columns != nil }

// check tests the conditions of n, once it has its value.
func (n *node) check(v value, values env) error {
	n.gather(v, values)
	if c := firstUnmet(n.conditions, values); c != nil {
		return fmt.Errorf("the rule '%s' does not hold", c.text)
	}
	return nil
}

// A column is the values of a field in all the rows of a repetition, as one list for a condition to name.
// It has a field of its own, which is no part of the input.
type column struct {
	*field
	source *field
	hashed bool // each row's string counts as one value
}

// cells returns where the column's values lie in the repetition's value.
func (c column) cells(n *node, v *value) (cells []*int64) {
	walk([]*node{n}, record{*v}, func(s site) {
		switch held := s.value(); {
		case s.node().field != c.source:
		case c.hashed:
			cells = append(cells, new(hashOf(held.array)))
		case c.source.length == nil:
			cells = append(cells, &held.single)
		default:
			for i := range held.array {
				cells = append(cells, &held.array[i])
			}
		}
	})
	return cells
}

// gather binds the columns of a repetition.
func (n *node) gather(v value, values env) {
	for _, c := range n.columns {
		var list []int64
		for _, cell := range c.cells(n, &v) {
			list = append(list, *cell)
		}
		c.setArray(values, list)
	}
}

// scatter is the inverse of gather.
func (n *node) scatter(v *value, values env) {
	for _, c := range n.columns {
		for i, cell := range c.cells(n, v) {
			*cell = values[c.slot].elements[i]
		}
	}
}

// hashOf is FNV-1a, by symbols.
func hashOf[E int64 | rune](symbols []E) (hash int64) {
	for _, s := range symbols {
		hash = (hash ^ (int64(s) + 1)) * 1099511628211
	}
	return hash
}

// codeOf lets symbols of different alphabets be compared. Characters keep their order.
func codeOf(symbol string) int64 {
	if runes := []rune(symbol); len(runes) != 1 {
		return hashOf(runes)
	}
	return int64([]rune(symbol)[0])
}

// number returns a held value as a condition sees it.
func (f *field) number(held int64) number {
	switch {
	case f.isText():
		return whole(f.codes[held])
	case f.decimals > 0:
		return number{held, float64(held) / f.scale()}
	}
	return whole(held)
}

// held is the inverse of number, for integers and symbols.
func (f *field) held(n int64) (held int64, exists bool) {
	if !f.isText() {
		return n, true
	}
	i := slices.Index(f.codes, n)
	return int64(i), i >= 0
}
