package input

import "math"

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
	equal                   // all the same
	mixed                   // each in another style, or equal to an earlier value
	styleCount
)

func (g *generator) number(f *field, h *habit, low, high int64) int64 {
	origin := simplest(low, high)
	if !f.isText() {
		low, high = around(origin, g.limit.Magnitude, low, high)
	}
	s := h.style
	if s == equal && h.first != nil {
		return max(low, min(*h.first, high))
	}
	if s == mixed || s == equal {
		s = style(g.IntN(int(equal) + 1))
	}
	var n int64
	switch s {
	case small, smallToo:
		n = g.between(around(origin, g.window, low, high))
	case uniform:
		n = g.between(low, high)
	case logUniform:
		bits := g.IntN(1 + int(math.Log2(float64(distance(low, high))+1)))
		n = g.between(around(origin, 1<<min(bits+1, 62), low, high))
	case extreme:
		n = g.between(around([]int64{low, high, low, high, origin}[g.IntN(5)], g.Int64N(2), low, high))
	case highest:
		n = g.between(around(high, g.window-1, low, high))
	case lowest:
		n = g.between(around(low, g.window-1, low, high))
	default:
		n = max(low, min(g.recent[g.IntN(int(min(g.window, int64(len(g.recent)))))], high))
	}
	if h.first == nil {
		h.first = new(n)
	}
	copy(g.recent[1:], g.recent[:])
	g.recent[0] = n
	if !f.isText() {
		g.reached.Magnitude = max(g.reached.Magnitude, int64(min(distance(n, origin), math.MaxInt64)))
	}
	return n
}

func (g *generator) between(low, high int64) int64 {
	if span := distance(low, high); span < math.MaxUint64 {
		return low + int64(g.Uint64N(span+1))
	}
	return int64(g.Uint64())
}

// simplest returns the value of a range that is nearest zero.
func simplest(low, high int64) int64 { return max(low, min(0, high)) }

func distance(a, b int64) uint64 { return uint64(max(a, b)) - uint64(min(a, b)) }

// around narrows a range to within radius of a value in it.
func around(centre, radius, low, high int64) (int64, int64) {
	if radius == math.MaxInt64 {
		return low, high
	}
	return centre - int64(min(uint64(radius), distance(centre, low))), centre + int64(min(uint64(radius), distance(centre, high)))
}
