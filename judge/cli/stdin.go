package cli

import (
	"bytes"
	"context"
	"fmt"
	"os"

	"cpjudge/judge/internal/base/interrupt"
	"cpjudge/judge/internal/ui/present"
	"cpjudge/judge/problem"
)

// readData reads a file, or stdin for "-".
func readData(ctx context.Context, path, what string) ([]byte, error) {
	typing := path == "-" && present.IsTyping()
	if typing {
		fmt.Fprintf(os.Stderr, "Type or paste the %s, then Ctrl-D on an empty line:\n", what)
	}
	data, err := interrupt.Await(ctx, func() ([]byte, error) { return problem.ReadData(path) })
	const longestTypedLine = 4095 // a terminal drops the rest in silence
	for line := range bytes.Lines(data) {
		if typing && len(line) > longestTypedLine {
			return nil, fmt.Errorf("a line of the %s is too long for the terminal, and may have been cut: "+
				"give it as a file, or through a pipe", what)
		}
	}
	return data, err
}
