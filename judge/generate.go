package judge

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/run/proc"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/spec/setup"
	"cpjudge/judge/problem"
)

// Generate runs a tool with arguments and no input, and returns its output. If it fails, the error is a *Failure.
func (s *Session) Generate(ctx context.Context, tool *Program, args ...string) (output []byte, err error) {
	err = s.runTool(ctx, tool, args, nil, nil, func(box *pool.Box) error {
		stdout, err := box.Stdout()
		output = append([]byte{}, stdout...) // the worker's is about to be written again
		return cmp.Or(err, misplacedInput(box, tool, len(output)))
	})
	return output, err
}

// GenerateFiles is Generate for a tool that writes files in its working folder. They are copied to a new folder, dir.
func (s *Session) GenerateFiles(ctx context.Context, tool *Program, dir string, args ...string) error {
	copyFiles := func(box *pool.Box) error { return os.CopyFS(dir, os.DirFS(box.Dir())) }
	return s.runTool(ctx, tool, args, nil, nil, copyFiles)
}

// generateInto is Generate for output that goes to a file, and never through the judge's memory.
// If the tool's source was edited meanwhile, it runs a copy of the old text again.
func (s *Session) generateInto(ctx context.Context, path string, tool *Program, args []string) error {
	run := func(tool *Program) error {
		stdout, err := os.Create(path)
		if err != nil {
			return err
		}
		err = s.runTool(ctx, tool, args, nil, stdout, func(box *pool.Box) error {
			return misplacedInput(box, tool, int(spec.Verbatim(problem.Data{Path: path}).Size()))
		})
		return errors.Join(err, stdout.Close())
	}
	if err := run(tool); !tool.built.Edited() {
		return err
	}
	frozen, err := tool.frozen()
	if err != nil {
		return err
	}
	return run(frozen)
}

// misplacedInput refuses a generator that has written a file in place of printing. Otherwise an input may be empty.
func misplacedInput(box *pool.Box, tool *Program, printed int) error {
	if printed > 0 {
		return nil
	}
	entries, err := os.ReadDir(box.Dir())
	for _, e := range entries {
		isSupplied := func(m setup.Member) bool { return strings.HasPrefix(m.Name+"/", e.Name()+"/") }
		if !slices.ContainsFunc(tool.built.Data, isSupplied) {
			message := "it printed nothing, and wrote " + text.Escape(e.Name()) + ": a generator must print the input"
			return &Failure{tool.name, CaseResult{Verdict: WA, Message: message}}
		}
	}
	return err
}

// filter returns what a tool prints for an input.
func (s *Session) filter(ctx context.Context, tool *Program, args []string, input []byte) (output []byte, err error) {
	err = s.runTool(ctx, tool, args, input, nil, func(box *pool.Box) error {
		stdout, err := box.Stdout()
		output = append(output, stdout...)
		return err
	})
	return output, err
}

// runTool runs a tool. Its output goes to stdout, or stays in the box if that is nil.
// If the tool ends well, collect can take from the box what was made.
func (s *Session) runTool(ctx context.Context, tool *Program, args []string, input []byte, stdout *os.File,
	collect func(*pool.Box) error,
) error {
	w, err := s.pool.Borrow(ctx)
	if err != nil {
		return err
	}
	defer s.pool.Release(w)
	box := &w.Helper
	if err := furnish(box, tool, nil); err != nil {
		return err
	}
	command := box.Command(tool.start, args...)
	command.Stdout = cmp.Or(stdout, command.Stdout)
	outcome, err := box.Run(ctx, command, spec.Verbatim(problem.Data{Bytes: input}))
	switch {
	case err != nil:
		return err
	case !outcome.OK():
		return toolFailure(box, tool, args, outcome)
	}
	return collect(box)
}

// toolFailure describes a run that has ended badly.
func toolFailure(box *pool.Box, tool *Program, args []string, outcome proc.Outcome) *Failure {
	return &Failure{strings.TrimSpace(tool.name + " " + text.Escape(strings.Join(args, " "))), CaseResult{
		Verdict:  cmp.Or(limitVerdicts[outcome.Exceeded], RE),
		Message:  outcome.Describe(tool.limits),
		Excerpts: excerpt("stderr", text.LogEnd(tool.stderr(box), logLines)),
	}}
}
