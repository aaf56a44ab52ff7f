package inputlines

// countRows returns how many different rows nodes allow, but no more than enough.
// Where it cannot tell quickly, it guesses high.
func countRows(nodes []*node, values env, enough int64) int64 {
	c := rowCounter{values: values, enough: enough, fuel: 2000}
	return c.count(nodes)
}

type rowCounter struct {
	values env
	enough int64
	fuel   int // how many more values it may go through one by one
}

func (c *rowCounter) count(nodes []*node) int64 {
	if len(nodes) == 0 {
		return 1
	}
	n, rest := nodes[0], nodes[1:]
	switch f := n.field; {
	case f != nil && f.length == nil && f.isUsed:
		return c.eachValue(f, rest)
	case f != nil && f.length == nil:
		return c.limit(whole(f.domain(c.values).size()).mul(whole(c.count(rest))))
	case f != nil && !f.isUsed && !f.isIndexed():
		return c.limit(whole(c.arrays(f)).mul(whole(c.count(rest))))
	case f != nil || n.count != nil:
		return c.enough
	case n.forms != nil:
		var total number
		for _, form := range n.forms {
			total = total.add(whole(c.count(form.body)))
		}
		return c.limit(total.mul(whole(c.count(rest))))
	}
	return c.count(rest)
}

func (c *rowCounter) limit(n number) int64 { return min(n.clamped(), c.enough) }

// eachValue adds up the rows for each value of f, since the rest depends on it.
func (c *rowCounter) eachValue(f *field, rest []*node) (total int64) {
	d := f.domain(c.values)
	for n, left := d.low, d.size(); left > 0 && total < c.enough; n, left = d.atLeast(n+1), left-1 {
		if c.fuel--; c.fuel < 0 {
			return c.enough
		}
		f.set(c.values, n)
		total = c.limit(whole(total).add(whole(c.count(rest))))
	}
	return total
}

// arrays counts the arrays or strings that f may be, as if they need not be sorted or distinct.
func (c *rowCounter) arrays(f *field) (total int64) {
	const plenty = 64 // so many lengths give enough rows, if there are two symbols
	symbols := whole(f.domain(c.values).size())
	shortest, longest := f.lengths(c.values)
	if longest-shortest > plenty {
		return c.enough
	}
	for extra := range longest - shortest + 1 {
		total = c.limit(whole(total).add(symbols.pow(whole(shortest + extra))))
	}
	return total
}
