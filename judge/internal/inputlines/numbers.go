package inputlines

import (
	"math"
	"math/bits"
)

// A style is a way to choose numbers that tends to find one kind of bug.
type style int

const (
	small      style = iota // close to zero, where values collide
	smallToo                // (twice as often)
	uniform                 // anywhere
	logUniform              // of every order of magnitude
	extreme                 // on a bound or beside it
	highest                 // close to the upper bound, where sums overflow
	lowest                  // close to the lower bound
	notable                 // a constant, a square or a power, or its neighbour
	related                 // the sum, difference or product of earlier values, or nearly
	equal                   // all the same
	mixed                   // each in another style, or equal to an earlier value
	styleCount
)

func (g *generator) randomStyle() style { return style(g.IntN(int(styleCount))) }

// randomPattern returns nil for most inputs.
func (g *generator) randomPattern() *pattern {
	if g.IntN(5) > 0 {
		return nil
	}
	return patterns[g.IntN(len(patterns))]
}

// number chooses a value in the field's pattern or style, and remembers it for later ones.
func (g *generator) number(f *field, state *fieldState, low, high int64) int64 {
	origin := nearestZero(low, high)
	if !f.isText() {
		low, high = around(origin, g.limit.Magnitude, low, high)
	}
	if state.pattern != nil && !g.redrawing && (g.plan != nil || g.at.count() > 1) {
		return state.pattern.draw(g, f, low, high)
	}
	s := state.style
	if s == equal && state.first != nil {
		return max(low, min(*state.first, high))
	}
	if s == mixed || s == equal {
		s = style(g.IntN(int(equal) + 1))
	}
	n := g.draw(s, origin, low, high)
	if state.first == nil {
		state.first = new(n)
	}
	g.recent[g.drawn%len(g.recent)] = n
	g.drawn++
	return n
}

// earlier returns one of the last few values.
func (g *generator) earlier() int64 {
	if g.drawn == 0 {
		return 0
	}
	back := 1 + g.IntN(min(int(g.smallRange), len(g.recent), g.drawn))
	return g.recent[(g.drawn-back)%len(g.recent)]
}

// draw chooses one value in a style. Here the equal style repeats a recent value.
func (g *generator) draw(s style, origin, low, high int64) int64 {
	switch s {
	case small, smallToo:
		return g.between(around(origin, g.smallRange, low, high))
	case uniform:
		return g.between(low, high)
	case logUniform:
		digits := 1 + g.IntN(max(bits.Len64(distance(low, high)), 1))
		return g.between(around(origin, 1<<min(digits, 62), low, high))
	case extreme:
		centres := []int64{low, high, low, high, origin}
		centre := centres[g.IntN(len(centres))]
		radius := g.Int64N(2)
		return g.between(around(centre, radius, low, high))
	case highest:
		return g.between(around(high, g.smallRange-1, low, high))
	case lowest:
		return g.between(around(low, g.smallRange-1, low, high))
	case notable:
		return g.notable(low, high)
	case related:
		a, b, nudge := g.earlier(), g.earlier(), []int64{-1, 0, 0, 0, 1}[g.IntN(5)]
		if n := []int64{a, a + b, a - b, a * b, a * (2 + g.Int64N(3)), a / 2}[g.IntN(6)] + nudge; n > low && n <= high {
			return n
		}
		return g.draw(logUniform, origin, low, high)
	}
	return max(low, min(g.earlier(), high))
}

// between draws uniformly from an inclusive range, which may be all of int64.
func (g *generator) between(low, high int64) int64 {
	if span := distance(low, high); span < math.MaxUint64 {
		return low + int64(g.Uint64N(span+1))
	}
	return int64(g.Uint64())
}

// nearestZero returns the value of a range that is nearest zero.
func nearestZero(low, high int64) int64 { return max(low, min(0, high)) }

// distance is unsigned, because two int64s can be further apart than an int64 holds.
func distance(a, b int64) uint64 { return uint64(max(a, b)) - uint64(min(a, b)) }

// around narrows a range to within radius of a value in it.
func around(centre, radius, low, high int64) (int64, int64) {
	if radius == math.MaxInt64 {
		return low, high
	}
	below := min(uint64(radius), distance(centre, low))
	above := min(uint64(radius), distance(centre, high))
	return centre - int64(below), centre + int64(above)
}
