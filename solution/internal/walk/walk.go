// Package walk computes how likely a knight that moves at random is to stay on a board.
package walk

var jumps = [8][2]int{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}

// A Table holds the chance of staying on one board, for every start and number of moves.
type Table struct {
	side   int
	chance []float64
}

// New fills the table of a side×side board for up to maxMoves moves,
// in O(side² × maxMoves).
//
// It works backwards, so that one pass serves every start: the chance of
// surviving m moves is the mean, over the eight jumps, of surviving m-1 from there.
func New(side, maxMoves int) Table {
	t := Table{side: side, chance: make([]float64, 0, side*side*(maxMoves+1))}
	for range side * side {
		t.chance = append(t.chance, 1)
	}
	for moves := range maxMoves {
		for x := range side {
			for y := range side {
				sum := 0.0
				for _, jump := range jumps {
					sum += t.Chance(x+jump[0], y+jump[1], moves)
				}
				t.chance = append(t.chance, sum/float64(len(jumps)))
			}
		}
	}
	return t
}

// Chance is the probability that a knight starting on (x, y), counted from 0,
// never leaves the board in that many moves. It is 0 for a start off the board.
func (t Table) Chance(x, y, moves int) float64 {
	if x < 0 || x >= t.side || y < 0 || y >= t.side {
		return 0
	}
	return t.chance[(moves*t.side+x)*t.side+y]
}
