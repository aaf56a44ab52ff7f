package inputlines

import (
	"math"
	"math/bits"
)

// A position is where a value lies among the others of its field: in an array, in a column
// of rows, or in a grid. A test case starts afresh.
type position struct{ row, rows, column, columns int64 }

var alone = position{rows: 1, columns: 1}

func (p position) index() int64 { return p.row*p.columns + p.column }
func (p position) count() int64 { return p.rows * p.columns }

// A pattern gives the values of a field a shape as a whole, where a style draws each by itself.
type pattern struct {
	words     string
	textWords string // in place of words for strings and grids, with FIRST and LAST for those symbols
	draw      func(g *generator, f *field, low, high int64) int64
	order     order // that the values are left in, whatever the rules do to them
	repeats   bool  // it needs equal values
	unsorted  bool  // it makes no sense in a sorted array
}

// An order is how an array is sorted once it has been drawn.
type order int

const (
	asDrawn order = iota
	ascending
	descending
)

var (
	random = &pattern{words: "random values", textWords: "random characters",
		draw: func(g *generator, _ *field, low, high int64) int64 { return g.between(low, high) }}
	largest = &pattern{words: "all values largest", textWords: "only LAST", repeats: true,
		draw: func(_ *generator, _ *field, _, high int64) int64 { return high }}
	smallest = &pattern{words: "all values smallest", textWords: "only FIRST", repeats: true,
		draw: func(_ *generator, _ *field, low, _ int64) int64 { return low }}
	middling = &pattern{words: "all values equal", repeats: true,
		draw: func(_ *generator, _ *field, low, high int64) int64 { return scaled(1, 3, low, high) }}
	rising = &pattern{words: "rising values", textWords: "rising characters", order: ascending,
		draw: func(g *generator, _ *field, low, high int64) int64 {
			return scaled(g.at.index(), g.at.count(), low, high)
		}}
	falling = &pattern{words: "falling values", textWords: "falling characters", order: descending, unsorted: true,
		draw: func(g *generator, _ *field, low, high int64) int64 {
			return scaled(g.at.count()-1-g.at.index(), g.at.count(), low, high)
		}}
	different = &pattern{words: "all values different",
		draw: func(g *generator, f *field, low, high int64) int64 {
			return scaled(g.shuffledIndex(f), g.at.count(), low, high)
		}}
	everyValue = &pattern{words: "every value once",
		draw: func(g *generator, f *field, low, high int64) int64 { return wrapped(g.shuffledIndex(f), low, high) }}
	alternating = &pattern{words: "smallest and largest values alternating", textWords: "FIRST and LAST alternating",
		repeats: true, unsorted: true,
		draw: func(g *generator, _ *field, low, high int64) int64 {
			return []int64{low, high}[(g.at.row+g.at.column)%2]
		}}
	periodic = &pattern{words: "periodic values", textWords: "periodic characters", repeats: true, unsorted: true,
		draw: func(g *generator, _ *field, low, high int64) int64 { return wrapped(g.at.index()%3, low, high) }}
	nearlySmallest = &pattern{words: "nearly all values smallest", textWords: "nearly all FIRST", repeats: true,
		draw: func(g *generator, _ *field, low, high int64) int64 { return g.mostly(low, low, high) }}
	nearlyLargest = &pattern{words: "nearly all values largest", textWords: "nearly all LAST", repeats: true,
		draw: func(g *generator, _ *field, low, high int64) int64 { return g.mostly(high, low, high) }}
)

// patterns are for any list. Those that most often break a solution come first.
var patterns = []*pattern{
	largest, random, smallest, falling, rising, middling, different, everyValue,
	alternating, periodic, nearlySmallest, nearlyLargest,
}

// scaled returns number index of count values that are spread evenly from low to high.
func scaled(index, count, low, high int64) int64 {
	upper, lower := bits.Mul64(distance(low, high), uint64(index))
	offset, _ := bits.Div64(upper, lower, uint64(max(count-1, 1)))
	return low + int64(offset)
}

// wrapped counts up from low, and starts again after high.
func wrapped(steps, low, high int64) int64 {
	if span := distance(low, high); span < math.MaxInt64 {
		steps %= int64(span) + 1
	}
	return low + steps
}

// shuffledIndex gives each position of a list another one.
func (g *generator) shuffledIndex(f *field) int64 {
	state := g.states[f.slot]
	if g.at.index() == 0 || int64(len(state.shuffle)) != g.at.count() {
		state.shuffle = g.Perm(int(g.at.count()))
	}
	return int64(state.shuffle[g.at.index()])
}

// mostly returns usual, but for a few values of a list.
func (g *generator) mostly(usual, low, high int64) int64 {
	if g.Int64N(min(2+g.at.count()/4, 50)) == 0 {
		return g.between(low, high)
	}
	return usual
}
