package judge

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/run/proc"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// namedFiles puts a file in the program's folder in place of stdin, of stdout or of both.
type namedFiles struct {
	input, output string // empty for the standard stream
}

func (n namedFiles) run(ctx context.Context, w *pool.Worker, l launch) (execution, error) {
	stdin := l.test.Input
	if n.input != "" {
		if err := w.Solution.Place(n.input, l.test.Input); err != nil {
			return execution{}, err
		}
		stdin = spec.Data{}
	}
	ran, err := l.onStdin(ctx, w, stdin)
	if err != nil || n.output == "" {
		return ran, err
	}
	return n.takeOutput(w, l.program, ran)
}

func (n namedFiles) takeOutput(w *pool.Worker, p *Program, ran execution) (execution, error) {
	path := filepath.Join(w.Solution.Dir(), n.output)
	info, err := os.Lstat(path) // a link could lead to the answer
	switch {
	case err == nil && info.Size() > int64(p.limits.Output):
		// A program may survive the signal, and then fail in its own way.
		ran.outcome.Exceeded = proc.Output
		ran.settled = faultOf(p, ran.outcome, &w.Solution)
	case files.DiskFull(w.Solution.Dir()):
		return execution{}, fmt.Errorf("no space is left for the output file, in %s", os.TempDir())
	case ran.settled != nil:
	case err != nil || !info.Mode().IsRegular():
		message := "the output must go to the file " + text.Escape(n.output) + ", which was not written"
		ran.settled = &finding{verdict: WA, message: message}
	default:
		written, err := spec.Verbatim(problem.Data{Path: path}).Bytes(&w.File)
		ran.printed, ran.output = ran.output.bytes(), plainText(written)
		return ran, err
	}
	return ran, nil
}
