package inputlines

import (
	"math"
	"slices"
)

// Hints are the constants of a program or a statement. A bug often lies at one of them, or just beside it.
type Hints struct {
	Numbers []int64
	Words   []string
}

// notable draws a value that programs tend to treat specially, or its neighbour.
// If it finds none in the range, it draws any.
func (g *generator) notable(low, high int64) int64 {
	const tries = 8
	bits := math.Log2(max(math.Abs(float64(low)), math.Abs(float64(high)), 2))
	for range tries {
		size := min(math.Exp2(g.Float64()*bits), 1<<62)
		var n int64
		switch kind := g.IntN(8); {
		case kind < 4 && g.hints.Numbers != nil:
			n = g.hints.Numbers[g.IntN(len(g.hints.Numbers))]
			n *= max(1, g.Int64N(12)-8) // a modulus matters at its multiples too
		case kind < 5:
			n = whole(2).pow(whole(int64(math.Round(math.Log2(size))))).clamped()
		case kind == 5:
			n = whole(10).pow(whole(int64(math.Log10(size)))).clamped()
		default:
			n = whole(int64(math.Sqrt(size))).pow(whole(2)).clamped()
		}
		n += []int64{-1, 0, 0, 1}[g.IntN(4)]
		if low < 0 && g.IntN(2) == 0 {
			n = -n
		}
		if n >= low && n <= high {
			return n
		}
	}
	return g.between(low, high)
}

// hintedWord returns, now and then, a word of the hints as a string of f.
func (g *generator) hintedWord(f *field) []int64 {
	if g.hints.Words == nil || !f.joined || f.distinct || g.odometer != nil || g.IntN(3) > 0 {
		return nil
	}
	var word []int64
	for _, r := range g.hints.Words[g.IntN(len(g.hints.Words))] {
		symbol := slices.Index(f.symbols, string(r))
		if symbol < 0 {
			return nil
		}
		word = append(word, int64(symbol))
	}
	return word
}
