// Package knightremains solves Knight Remains: the percentage, rounded down,
// of random k-step knight walks that never leave an n×n board.
package knightremains

import (
	"io"
	"math"
	"strconv"
	"sync"

	"cpjudge/solution/internal/query"
	"cpjudge/solution/internal/walk"
)

const (
	maxSide  = 25
	maxSteps = 100
)

// boards holds a table for each side, built when a query first needs it.
var boards [maxSide + 1]struct {
	once  sync.Once
	table walk.Table
}

// Solve returns the percentage chance, rounded down, that a knight starting on
// (x, y), counted from 0, stays on an n×n board for k steps. A start off the
// board gives 0.
//
// For n outside 1..25 or k outside 0..100 it returns -1: flooring a float64 is
// proved exact, by trying every input, only within those constraints.
func Solve(n, x, y, k int) int {
	if n < 1 || n > maxSide || k < 0 || k > maxSteps {
		return -1
	}
	board := &boards[n]
	board.once.Do(func() { board.table = walk.New(n, maxSteps) })
	return int(100 * board.table.Chance(x, y, k))
}

// Run answers each query "n x y k" in stdin with a line on stdout. It stops at
// the first query that is malformed or outside the constraints, with an error
// that names it.
func Run(stdin io.Reader, stdout io.Writer) error {
	params := []query.Param{
		{Name: "n", Min: 1, Max: maxSide},
		{Name: "x", Min: math.MinInt, Max: math.MaxInt},
		{Name: "y", Min: math.MinInt, Max: math.MaxInt},
		{Name: "k", Min: 0, Max: maxSteps},
	}
	return query.Serve(stdin, stdout, params, func(v []int) string {
		return strconv.Itoa(Solve(v[0], v[1], v[2], v[3]))
	})
}
