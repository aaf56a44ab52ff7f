// Package chessknight solves TopCoder's ChessKnight: the probability that a
// knight making n uniformly random jumps never leaves an 8×8 board.
package chessknight

import (
	"io"
	"math"
	"strconv"
	"strings"
	"sync"

	"cpjudge/solution/internal/query"
	"cpjudge/solution/internal/walk"
)

const (
	side     = 8
	maxJumps = 100
)

var board = sync.OnceValue(func() walk.Table { return walk.New(side, maxJumps) })

// ChessKnight is the class that the problem asks for.
type ChessKnight struct{}

// Probability returns the chance that a knight starting on (x, y) is still on
// the board after n jumps, for x and y in 1..8 and n in 1..100.
//
// Outside those constraints, a start off the board gives 0, n = 0 gives 1 for
// a start on it, and any other n gives NaN.
func (ChessKnight) Probability(x, y, n int) float64 {
	if n < 0 || n > maxJumps {
		return math.NaN()
	}
	return board().Chance(x-1, y-1, n)
}

// Run answers each query "x y n" in stdin with a line on stdout, in the fewest
// digits that read back as the same float64. It stops at the first query that
// is malformed or outside the constraints, with an error that names it.
func Run(stdin io.Reader, stdout io.Writer) error {
	params := []query.Param{
		{Name: "x", Min: 1, Max: side},
		{Name: "y", Min: 1, Max: side},
		{Name: "n", Min: 1, Max: maxJumps},
	}
	return query.Serve(stdin, stdout, params, func(v []int) string {
		answer := strconv.FormatFloat(ChessKnight{}.Probability(v[0], v[1], v[2]), 'f', -1, 64)
		if !strings.Contains(answer, ".") {
			answer += ".0" // as the statement writes a certainty
		}
		return answer
	})
}
