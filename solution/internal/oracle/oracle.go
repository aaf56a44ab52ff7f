// Package oracle counts knight walks exactly, for the solutions' tests.
// It shares no code with the solutions.
package oracle

import "math/big"

// Walks calls visit for every start (from 0) and every number of moves up to
// maxMoves, with how many of the 8^moves walks stay on the board.
func Walks(side, maxMoves int, visit func(x, y, moves int, staying *big.Int)) {
	type square struct{ x, y int }
	count := map[square]*big.Int{}
	for i := range side * side {
		count[square{i / side, i % side}] = big.NewInt(1)
	}
	for moves := 0; moves <= maxMoves; moves++ {
		next := map[square]*big.Int{}
		for from, staying := range count {
			visit(from.x, from.y, moves, staying)
			next[from] = new(big.Int)
			for i := range 25 {
				// A knight's jumps are the steps of length √5.
				if dx, dy := i/5-2, i%5-2; dx*dx+dy*dy == 5 {
					if onward, ok := count[square{from.x + dx, from.y + dy}]; ok {
						next[from].Add(next[from], onward)
					}
				}
			}
		}
		count = next
	}
}
