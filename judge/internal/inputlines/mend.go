package inputlines

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// maxMendingWork ends the search for each element of a long list, once it has taken about a second.
const maxMendingWork = 20_000_000

// A mender changes the values of an input, as little as it can, until conditions hold. It steers by their distance.
type mender struct {
	*rand.Rand
	values env
	work   int // about how many values it has looked at
	// follows prefers to change an earlier value, as the L of sum(a)==L, and so to leave an edit of the last as it is.
	follows bool
}

// mend meets the conditions of the last of some nodes. The others are those before it in its row,
// which it may change too, if no bound or length depends on them.
func (m *mender) mend(nodes []*node, r record) error {
	n, v := nodes[len(nodes)-1], &r[len(nodes)-1]
	n.gather(*v, m.values)
	if firstUnmet(n.conditions, m.values) == nil {
		return nil
	}
	var reached []*condition
	var changeable []int
	for i, earlier := range slices.Backward(nodes) {
		reached = append(reached, earlier.conditions...)
		if f := earlier.field; earlier == n || earlier.columns != nil || f != nil && !f.isUsed && f.sums == nil {
			changeable = append(changeable, i)
		}
	}
	if m.follows {
		changeable = append(changeable[1:], changeable[0])
	}
	for round := 0; ; round++ {
		c := firstUnmet(reached, m.values)
		if c == nil {
			return nil
		}
		if round == 2+2*len(reached) { // meeting one may undo another
			return fmt.Errorf("%w: the rule '%s' could not be met", errImpossible, c.text)
		}
		for _, i := range changeable {
			if c.distance(m.values) > 0 {
				m.change(nodes[i], &r[i], c, reached)
			}
		}
	}
}

// change works on the value of one node, if c names it.
func (m *mender) change(n *node, v *value, c *condition, reached []*condition) {
	switch f := n.field; {
	case f == nil:
		for _, col := range n.columns {
			if c.mentions(col.field) && !col.hashed && !col.source.isCount && c.distance(m.values) > 0 {
				m.changeList(col.field, col.source, c, reached)
				n.scatter(v, m.values)
				repair([]*node{{count: n.count, body: n.body, span: n.span, forms: n.forms}}, record{*v}, m)
				n.gather(*v, m.values)
			}
		}
	case !c.mentions(f) || f.isEdgeEnd:
	case f.length != nil:
		m.changeList(f, f, c, reached)
		v.array = m.values[f.slot].elements
		f.repairArray(v.array, m.values)
	default:
		isOther := func(c *condition) bool { return !c.mentions(f) }
		v.single = m.changeSingle(f, slices.DeleteFunc(slices.Clone(reached), isOther))
	}
}

func (m *mender) changeSingle(f *field, conditions []*condition) int64 {
	start := m.values[f.slot].integer
	var related []int64
	for _, c := range conditions {
		for _, other := range c.fields {
			n := m.values[other.slot].number
			related = append(related, n.integer, n.gcd(whole(start)).integer)
		}
		for _, a := range c.aggregates {
			if !slices.Contains(a.body.fields, f) && !a.counted.mentions(f) && a.arguments == nil {
				m.values[a.slot] = binding{number: a.eval(m.values), isAssumed: true} // spares a pass for each try
				defer func() { m.values[a.slot].isAssumed = false }()
			}
		}
	}
	return m.search(f.domain(m.values), start, m.costOf(conditions...), related, func(n int64) (distance float64) {
		f.set(m.values, n)
		for _, c := range conditions {
			distance += c.distance(m.values)
		}
		return distance
	})
}

// costOf returns about how many values it takes to work out some conditions.
func (m *mender) costOf(conditions ...*condition) int {
	cost := 1
	for _, c := range conditions {
		for _, a := range c.aggregates {
			if !m.values[a.slot].isAssumed && a.lists != nil {
				cost += len(m.values[a.lists[0].slot].elements)
			}
		}
	}
	return cost
}

// search returns the value of d for which distance is least, as far as it can find, and calls distance with that last.
// It goes downhill from start. Where there is no slope, as for a prime, it tries the neighbours, and then others.
func (m *mender) search(d domain, start int64, cost int, others []int64, distance func(int64) float64) int64 {
	const primeGap, mostWork, longList = 1500, 4_000_000, 1000
	best, least, tries := start, distance(start), 100+mostWork/cost
	try := func(n number) (better bool) {
		if tries--; least == 0 || tries < 0 || d.isEmpty() || cost > longList && m.work > maxMendingWork {
			return false
		}
		m.work += cost
		value := d.inward(max(d.low, min(n.clamped(), d.high)))
		if found := distance(value); found < least {
			best, least, better = value, found, true
		}
		return better
	}
	descend := func() {
		for improved := true; improved; {
			improved = false
			for _, sign := range []number{whole(-1), whole(1)} {
				improved = try(whole(best).add(sign.mul(whole(int64(min(least, 1<<62)))))) || improved
				for step := sign; try(whole(best).add(step)); step = step.add(step) {
					improved = true
				}
			}
		}
	}
	descend()
	for offset := int64(1); least > 0 && offset <= min(primeGap/int64(cost), d.size()); offset++ {
		try(whole(start).sub(whole(offset)))
		try(whole(start).add(whole(offset)))
	}
	root := math.Floor(math.Sqrt(math.Abs(float64(start))))
	others = append(others, int64(root)*int64(root), 1<<math.Ilogb(max(math.Abs(float64(start)), 1)), d.low, d.high)
	for i := 0; least > 0 && i < len(others)+8; i++ {
		if i < len(others) {
			try(whole(others[i]))
		} else if try(whole(scaled(m.Int64N(1<<30), 1<<30, d.low, max(d.low, d.high)))) {
			descend()
		}
	}
	distance(best)
	return best
}
