package inputlines

// trusted is how many values in a row must fit as drawn for a field to do without probes, which would double
// the cost of a long list of queries. A row that then meets a dead end is drawn again, with them.
const trusted = 100

// choose draws a value of d that leaves the rest of the input possible, if it can find one.
func (g *generator) choose(at spot, d domain, draw func(low, high int64) int64) int64 {
	matters := at.field.sums != nil || at.field.isUsed && (at.length == 0 || at.field.isSubscripted)
	state := g.state(at.field)
	if state.fitted > trusted && at.field.sums == nil && !at.field.isCount && at.length == 0 && !g.redrawing {
		matters = false
	}
	obstacleTo := func(n int64) obstacle { return g.newProbe().after(at, n, whole(1)) }
	if ceiling, known := g.plainCeiling(at, d); known && ceiling >= d.low {
		d, matters = d.within(d.low, ceiling), false
	} else if matters && len(g.totals) > 0 {
		d = affordable(d, func(n int64) bool { return obstacleTo(n).sum == nil })
	}
	drawn := g.admitted(d, draw(d.low, d.high))
	if !matters {
		return drawn
	}
	fit := nearestFit(d, drawn, obstacleTo)
	if state.fitted++; fit != drawn {
		state.fitted = 0
	}
	return fit
}

// admitted returns n, or a value beside it if d leaves n out.
func (g *generator) admitted(d domain, n int64) int64 {
	if d.admits(n) {
		return n
	}
	return []int64{d.atMost(n), d.atLeast(n)}[g.IntN(2)]
}

// plainCeiling works out the most that an element may be, where only sums of the
// elements themselves limit it. That spares a long array some 30 probes for each.
func (g *generator) plainCeiling(at spot, d domain) (ceiling int64, known bool) {
	f := at.field
	if at.length == 0 || f.isSubscripted || f.sums == nil {
		return 0, false
	}
	later := whole(max(d.low, 0)).mul(whole(at.later))
	ceiling = d.high
	for _, s := range f.sums {
		if s.name != f.name {
			return 0, false
		}
		left := s.bound.eval(g.values).sub(g.totals[s.slot]).sub(g.reserved[s.slot]).sub(later)
		ceiling = min(ceiling, left.clamped())
	}
	return ceiling, true
}

// nearestFit moves a value that leads to a dead end as little as it can.
func nearestFit(d domain, drawn int64, obstacleTo func(int64) obstacle) int64 {
	fits := func(n int64) bool { return obstacleTo(n).isNone() }
	if fits(drawn) {
		return drawn
	}
	for n := range d.outward(drawn) {
		if n != drawn && fits(n) {
			return d.furthest(n, drawn, fits)
		}
	}
	return drawn // the probe may be wrong, and the values to come will tell
}

// affordable narrows d to the values around its simplest that pass no sum.
func affordable(d domain, isAffordable func(int64) bool) domain {
	low, high := d.low, d.high
	start := d.simplest()
	if !isAffordable(start) {
		if start = low; !isAffordable(start) {
			return d
		}
	}
	if high != start && !isAffordable(high) {
		high = d.furthest(start, high, isAffordable)
	}
	if low != start && !isAffordable(low) {
		low = d.furthest(start, low, isAffordable)
	}
	return d.within(low, high)
}
