package judge

import (
	"context"

	"cpjudge/judge/internal/pool"
	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/spec"
)

// A way is how a kind of problem gives a program its input and takes its output. Each has a file of its own.
type way interface {
	// run's error is trouble that is not the solution's doing.
	run(ctx context.Context, w *pool.Worker, l launch) (execution, error)
}

// wayFor chooses the way to run a program, and builds what that needs.
func (s *Session) wayFor(ctx context.Context, d spec.Spec, p *Program) (way, error) {
	switch {
	case d.Interactor != nil:
		interactor, err := s.helper(ctx, d, "interactor", d.Interactor)
		return interaction{interactor}, err
	case p.built.Plan != nil:
		return newMethodCall(d, p.built.Plan), nil
	case d.InputFile != "" || d.OutputFile != "":
		return namedFiles{input: d.InputFile, output: d.OutputFile}, nil
	}
	return streams{couldBeMethod: d.Signature != nil}, nil
}

// A launch is a solution that is ready to run on a case, in the worker's Solution box.
type launch struct {
	program *Program
	command proc.Command
	test    spec.Case
}

// An execution is what a way brings back. Its bytes last while the worker is borrowed.
type execution struct {
	outcome proc.Outcome
	output  output
	printed []byte   // on stdout, where that is not the output
	settled *finding // the verdict, unless it is for the checker to give
	silence string   // what could explain an output that is empty
}

// onStdin runs the solution on stdin, and takes its stdout for the output. Most ways begin so.
func (l launch) onStdin(ctx context.Context, w *pool.Worker, stdin spec.Data) (execution, error) {
	outcome, err := w.Solution.Run(ctx, l.command, stdin)
	if err != nil {
		return execution{}, err
	}
	stdout, err := w.Solution.Stdout()
	if err != nil {
		return execution{}, err
	}
	fault := faultOf(l.program, outcome, &w.Solution)
	return execution{outcome: outcome, output: plainText(stdout), settled: fault}, nil
}
