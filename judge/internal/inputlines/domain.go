package inputlines

import (
	"iter"
	"math"
	"slices"
)

// A parity is what a field asks of the last bit of its values.
type parity int

const (
	anyParity parity = iota
	even
	odd
)

func (p parity) admits(n int64) bool { return p == anyParity || (n&1 == 1) == (p == odd) }

func (p parity) String() string { return [...]string{"even or odd", "even", "odd"}[p] }

// A domain is the values that a field may have at one place in an input. Unless it is
// empty, both of its ends are among them.
type domain struct {
	low, high int64
	parity    parity
	excluded  []int64
}

func (f *field) domain(values env) domain {
	if f.excluded == nil && f.parity == anyParity {
		low, high := f.bounds(values)
		return domain{low: low, high: high}
	}
	return f.domainWithout(f.excluded, values)
}

// sharedDomain leaves out only what no element of an array may be.
func (f *field) sharedDomain(values env) domain {
	shared := slices.DeleteFunc(slices.Clone(f.excluded), func(e *expr) bool { return e.indexed })
	return f.domainWithout(shared, values)
}

func (f *field) domainWithout(excluded []*expr, values env) domain {
	d := domain{parity: f.parity}
	d.low, d.high = f.bounds(values)
	for _, e := range excluded {
		d.excluded = append(d.excluded, e.at(values))
	}
	return d.within(d.low, d.high)
}

func (d domain) isEmpty() bool { return d.low > d.high }

func (d domain) admits(n int64) bool {
	return n >= d.low && n <= d.high && d.parity.admits(n) && !slices.Contains(d.excluded, n)
}

// within returns the part of d from low to high.
func (d domain) within(low, high int64) domain {
	d.low, d.high = max(d.low, low), min(d.high, high)
	for d.low < d.high && !d.admits(d.low) {
		d.low++
	}
	for d.low < d.high && !d.admits(d.high) {
		d.high--
	}
	if !d.admits(d.low) {
		d.low, d.high = 1, 0
	}
	return d
}

// atLeast returns the first value from n up, or else the last of all.
func (d domain) atLeast(n int64) int64 { return d.within(min(n, d.high), d.high).low }

// atMost returns the first value from n down, or else the least of all.
func (d domain) atMost(n int64) int64 { return d.within(d.low, max(n, d.low)).high }

// inward returns n, or else a value beside it, on the side of zero if there is one.
func (d domain) inward(n int64) int64 {
	if n > 0 {
		return d.atMost(n)
	}
	return d.atLeast(n)
}

// simplest returns a value as near zero as any.
func (d domain) simplest() int64 { return d.inward(nearestZero(d.low, d.high)) }

// size returns how many values there are, or the largest int64 if there are more.
func (d domain) size() int64 {
	if d.isEmpty() {
		return 0
	}
	steps := distance(d.low, d.high)
	if d.parity != anyParity {
		steps /= 2
	}
	size := int64(min(steps, math.MaxInt64-1)) + 1
	for i, n := range d.excluded {
		if n > d.low && n < d.high && d.parity.admits(n) && slices.Index(d.excluded, n) == i {
			size--
		}
	}
	return size
}

// outward yields start and then values ever further from it, on both sides, up to the ends.
func (d domain) outward(start int64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		if !yield(start) {
			return
		}
		below, above := start, start
		for radius := int64(1); below > d.low || above < d.high; radius = widen(radius) {
			low, high := around(start, radius, d.low, d.high)
			low, high = d.atMost(low), d.atLeast(high)
			if high > above && !yield(high) || low < below && !yield(low) {
				return
			}
			below, above = low, high
		}
	}
}

// widen takes small steps first, since most ranges lack only a value or two at one end.
func widen(radius int64) int64 {
	switch {
	case radius < 4:
		return radius + 1
	case radius < 1<<8:
		return radius * 2
	case radius < 1<<58:
		return radius * 16
	}
	return math.MaxInt64
}

// furthest returns the last value that is good, on the way from one that is to one that is not.
func (d domain) furthest(good, bad int64, isGood func(int64) bool) int64 {
	for step := uint64(1); distance(good, bad) > 1; step = distance(good, bad) / 2 {
		middle := good + int64(step)
		nearer := d.atMost(middle)
		if bad < good {
			middle = good - int64(step)
			nearer = d.atLeast(middle)
		}
		if isGood(nearer) {
			good = middle
		} else {
			bad = middle
		}
	}
	if bad < good {
		return d.atLeast(good)
	}
	return d.atMost(good)
}
