package judge

import (
	"cmp"
	"context"
	"errors"
	"os"
	"strings"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/run/proc"
	"cpjudge/judge/internal/spec"
)

// Generate runs a tool with arguments and no input, and returns its output. If it fails, the error is a *Failure.
func (s *Session) Generate(ctx context.Context, tool *Program, args ...string) (output []byte, err error) {
	err = s.runTool(ctx, tool, args, func(box *pool.Box) error {
		stdout, err := box.Stdout()
		output = append([]byte{}, stdout...) // the worker's is about to be written again
		return err
	})
	return output, err
}

// GenerateFiles is Generate for a tool that writes files in its working folder. They are copied to a new folder, dir.
func (s *Session) GenerateFiles(ctx context.Context, tool *Program, dir string, args ...string) error {
	return s.runTool(ctx, tool, args, func(box *pool.Box) error { return os.CopyFS(dir, os.DirFS(box.Dir())) })
}

// runTool calls collect if the tool ends well, while the box still holds what it has made.
func (s *Session) runTool(ctx context.Context, tool *Program, args []string, collect func(*pool.Box) error) error {
	w, err := s.pool.Borrow(ctx)
	if err != nil {
		return err
	}
	defer s.pool.Release(w)
	box := &w.Helper
	if err := furnish(box, tool, nil); err != nil {
		return err
	}
	outcome, err := box.Run(ctx, box.Command(tool.start, args...), spec.Data{})
	if err != nil {
		return err
	}
	if !outcome.OK() {
		return toolFailure(box, tool, args, outcome)
	}
	return collect(box)
}

// generateInto is Generate for output that goes to a file, and never through the judge's memory.
func (s *Session) generateInto(ctx context.Context, path string, tool *Program, args []string) error {
	err := s.runInto(ctx, path, tool, args)
	if !tool.built.Edited() {
		return err
	}
	if tool, err = tool.frozen(); err != nil {
		return err
	}
	return s.runInto(ctx, path, tool, args)
}

func (s *Session) runInto(ctx context.Context, path string, tool *Program, args []string) error {
	w, err := s.pool.Borrow(ctx)
	if err != nil {
		return err
	}
	defer s.pool.Release(w)
	if err := furnish(&w.Helper, tool, nil); err != nil {
		return err
	}
	command := w.Helper.Command(tool.start, args...)
	if command.Stdout, err = os.Create(path); err != nil {
		return err
	}
	outcome, err := w.Helper.Run(ctx, command, spec.Data{})
	if err == nil && !outcome.OK() {
		err = toolFailure(&w.Helper, tool, args, outcome)
	}
	return errors.Join(err, command.Stdout.Close())
}

// toolFailure describes a run that has ended badly.
func toolFailure(box *pool.Box, tool *Program, args []string, outcome proc.Outcome) *Failure {
	return &Failure{strings.TrimSpace(tool.name + " " + text.Escape(strings.Join(args, " "))), CaseResult{
		Verdict:  cmp.Or(limitVerdicts[outcome.Exceeded], RE),
		Message:  outcome.Describe(tool.limits),
		Excerpts: excerpt("stderr", text.LogEnd(tool.stderr(box), logLines)),
	}}
}
