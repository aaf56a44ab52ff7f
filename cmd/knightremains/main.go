// Command knightremains answers Knight Remains queries ("n x y k") from standard input.
package main

import (
	"fmt"
	"os"

	"cpjudge/solution/knightremains"
)

func main() {
	if err := knightremains.Run(os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "knightremains:", err)
		os.Exit(1)
	}
}
