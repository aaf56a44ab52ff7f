package inputlines

// A probe looks ahead, so that the generator does not choose a value that leaves a later range
// empty or a sum spent. It completes the input as cheaply as it can, with one row standing for
// a whole repetition and one element for a whole array. That makes it quick, and now and then wrong:
// it only steers, and every value is still checked when its turn comes.
//
// It writes only to the slots of fields that are yet to be chosen.
type probe struct {
	*generator
	fuel  int    // how many more values it may try
	spent totals // if set, takes what the completion adds to each sum
}

func (g *generator) newProbe() *probe { return &probe{generator: g, fuel: 400} }

// An obstacle is why an input cannot be completed.
type obstacle struct {
	empty bool // some range has no values
	sum   *sum // this sum would pass its bound
}

func (o obstacle) isNone() bool { return o == obstacle{} }

// A spot is where a value is being chosen.
type spot struct {
	field  *field
	rest   []*node // those that follow it in its row
	length int64   // of its array, if it is in one
	later  int64   // how many elements of that follow it
}

// leastSpent returns what one row of n adds to each sum, at the least.
func (g *generator) leastSpent(n *node, count int64) totals {
	if len(g.totals) == 0 || count == 0 {
		return nil
	}
	p := g.newProbe()
	p.spent = make(totals, len(g.totals))
	if !p.rows(n, 1, whole(1)).isNone() {
		return nil
	}
	return p.spent
}

// complete looks for values for nodes, which the input has some number of times.
func (p *probe) complete(nodes []*node, times number) obstacle {
	for i, n := range nodes {
		var o obstacle
		switch f := n.field; {
		case f != nil && f.length == nil && !f.isUsed && f.sums == nil:
			o.empty = f.domain(p.values).isEmpty()
		case f != nil && f.length == nil:
			return p.search(f, f.domain(p.values), func(n int64) obstacle {
				return p.after(spot{field: f, rest: nodes[i+1:]}, n, times)
			})
		case f != nil:
			shortest, longest := f.lengths(p.values)
			return p.search(f, domain{low: max(shortest, 0), high: longest}, func(n int64) obstacle {
				return p.array(f, n, nodes[i+1:], times)
			})
		case n.count != nil:
			o = p.rows(n, n.count.at(p.values), times)
		case n.forms != nil:
			o = p.form(n, times)
		}
		if !o.isNone() {
			return o
		}
	}
	return obstacle{}
}

// search tries values of f, from the simplest outward, until one lets the input be completed.
// It stops at a sum that is passed, since a larger value helps only if the sum's bound depends on it.
func (p *probe) search(f *field, d domain, try func(int64) obstacle) obstacle {
	o := obstacle{empty: true}
	if d.isEmpty() {
		return o
	}
	for n := range d.outward(d.simplest()) {
		if p.fuel--; p.fuel < 0 {
			break
		}
		p.probes++
		o = try(n)
		if o.isNone() || o.sum != nil && !o.sum.bound.mentions(f) || !f.isUsed {
			break
		}
	}
	return o
}

// after completes the input after a value.
func (p *probe) after(at spot, n int64, times number) obstacle {
	f := at.field
	for _, s := range f.sums {
		term := s.termFor(f, n, p.values)
		if at.later > 0 {
			least := s.termFor(f, f.domain(p.values).simplest(), p.values)
			term = term.add(least.max(whole(0)).mul(whole(at.later)))
		}
		if o := p.spend(s, term.mul(times)); !o.isNone() {
			return o
		}
	}
	switch {
	case at.length == 0:
		f.set(p.values, n)
	case f.isSubscripted:
		p.values[f.slot] = binding{number: whole(at.length), typical: n}
	default:
		return obstacle{} // nothing later depends on the element
	}
	return p.complete(at.rest, times)
}

func (p *probe) spend(s *sum, amount number) obstacle {
	if p.spent != nil {
		p.spent[s.slot] = amount.max(whole(0))
	}
	if p.totals[s.slot].add(p.reserved[s.slot]).add(amount).exceeds(s.bound.eval(p.values)) {
		return obstacle{sum: s}
	}
	return obstacle{}
}

// array completes the input from an array of some length on.
func (p *probe) array(f *field, length int64, rest []*node, times number) (o obstacle) {
	p.values[f.slot] = binding{number: whole(length)}
	var first domain
	_ = p.values.each(1, func(int64) error {
		first = f.domain(p.values)
		return nil
	})
	if length > 0 && first.isEmpty() || f.distinct && f.sharedDomain(p.values).size() < length {
		return obstacle{empty: true}
	}
	withElement := func(n int64) obstacle {
		p.values[f.slot].typical = n
		for _, s := range f.sums {
			if o := p.spend(s, s.leastFor(f, n, length, p.values).mul(times)); !o.isNone() {
				return o
			}
		}
		return p.complete(rest, times)
	}
	if !f.isSubscripted || length == 0 {
		return withElement(first.simplest())
	}
	return p.search(f, first, withElement)
}

// leastFor returns what an array adds to the sum if its elements begin at n.
func (s *sum) leastFor(f *field, n, length int64, values env) number {
	if f.isText() {
		return s.termFor(f, length, values)
	}
	if f.distinct && f.parity != anyParity {
		n += length - 1 // the mean
	} else if f.distinct {
		n += length / 2
	}
	return s.termFor(f, n, values).mul(whole(length))
}

func (p *probe) rows(n *node, count int64, times number) (o obstacle) {
	if count < 0 || n.graph != nil && !n.graph.fits(n.graph.vertices.at(p.values), count) {
		return obstacle{empty: true}
	}
	_ = p.values.each(min(count, 1), func(int64) error {
		o = p.complete(n.body, times.mul(whole(count)))
		if o.isNone() && n.distinct && countRows(n.body, p.values, count) < count {
			o.empty = true
		}
		return nil
	})
	return o
}

// form checks that the line has a possible form. It reserves nothing of the sums, since the
// generator may choose a cheaper form.
func (p *probe) form(n *node, times number) (o obstacle) {
	defer func(spent totals) { p.spent = spent }(p.spent)
	p.spent = nil
	for _, form := range n.forms {
		if o = p.complete(form.body, times); o.isNone() {
			break
		}
	}
	return o
}
