package judge

import (
	"cmp"
	"context"
	"strings"

	"cpjudge/judge/internal/pool"
	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/text"
)

// Generate runs a tool with arguments and no input, and returns its output. If it fails, the error is a *Failure.
func (s *Session) Generate(ctx context.Context, tool *Program, args ...string) (output []byte, err error) {
	w, err := s.pool.Borrow(ctx)
	if err != nil {
		return nil, err
	}
	defer s.pool.Release(w)
	outcome, err := runTool(ctx, &w.Helper, tool, args, spec.Data{})
	if err != nil {
		return nil, err
	}
	if !outcome.OK() {
		return nil, &Failure{tool.name + " " + text.Escape(strings.Join(args, " ")), CaseResult{
			Verdict:  cmp.Or(limitVerdicts[outcome.Exceeded], RE),
			Message:  outcome.Describe(tool.limits),
			Excerpts: excerpt("stderr", text.LogEnd(tool.stderr(&w.Helper), logLines)),
		}}
	}
	output, err = w.Helper.Stdout()
	return append([]byte{}, output...), err // the worker's is about to be written again
}

func runTool(ctx context.Context, box *pool.Box, tool *Program, args []string, stdin spec.Data) (proc.Outcome, error) {
	if err := box.Reset(); err != nil {
		return proc.Outcome{}, err
	}
	return box.Run(ctx, box.Command(tool.start, args...), stdin)
}
