package judge

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/run/pool"
)

// streams is the usual way to run: the input on stdin, and the output on stdout.
// As on HackerRank, a program that creates the file $OUTPUT_PATH has its output there instead.
type streams struct {
	couldBeMethod bool // the problem has a signature
}

func (s streams) run(ctx context.Context, w *pool.Worker, l launch) (execution, error) {
	const variable, name = "OUTPUT_PATH=", "OUTPUT_PATH.txt"
	path := filepath.Join(w.Solution.Dir(), name)
	isInherited := func(setting string) bool { return strings.HasPrefix(setting, variable) }
	l.command.Env = append(slices.DeleteFunc(slices.Clone(l.command.Env), isInherited), variable+path)
	ran, err := l.onStdin(ctx, w, l.test.Input)
	if err == nil && files.Exists(path) {
		ran.silence = "it created the file $OUTPUT_PATH and left it empty; its stdout then does not count"
		return namedFiles{output: name}.takeOutput(w, l.program, ran)
	}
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
