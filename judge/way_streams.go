package judge

import (
	"context"
	"fmt"
	"os"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/run/pool"
)

// streams is the usual way to run: the input on stdin, and the output on stdout.
type streams struct {
	couldBeMethod bool // the problem has a signature
}

func (s streams) run(ctx context.Context, w *pool.Worker, l launch) (execution, error) {
	ran, err := l.onStdin(ctx, w, l.test.Input)
	if err != nil || len(ran.output.bytes()) > 0 {
		return ran, err
	}
	if len(l.program.built.Data)+len(l.test.Supplies) == 0 { // or else not every file is its own
		ran.silence = strayOutput(w.Solution.Dir())
	}
	if ran.silence == "" && s.couldBeMethod {
		ran.silence = "it was run as a whole program: " +
			"only a source without an entry point is called as a method"
	}
	return ran, nil
}

// strayOutput tells of a file that a program which printed nothing has written instead.
func strayOutput(dir string) string {
	entries, _ := os.ReadDir(dir) // a note is not worth failing for
	for _, e := range entries {
		if info, err := e.Info(); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
			return fmt.Sprintf("it wrote the file %s: if the problem asks for that, declare \"files output=%[1]s\"",
				text.Escape(e.Name()))
		}
	}
	return ""
}
