// Command chessknight answers ChessKnight queries ("x y n") from standard input.
package main

import (
	"fmt"
	"os"

	"cpjudge/solution/chessknight"
)

func main() {
	if err := chessknight.Run(os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "chessknight:", err)
		os.Exit(1)
	}
}
