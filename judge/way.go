package judge

import (
	"context"
	"slices"
	"time"

	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/run/proc"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/spec/setup"
)

// A way is how a kind of problem gives a program its input and takes its output. Each has a file of its own.
type way interface {
	// run's error is trouble that is not the solution's doing.
	run(ctx context.Context, w *pool.Worker, l launch) (execution, error)
}

// wayFor chooses the way to run a program, and builds what that needs.
func (s *Session) wayFor(ctx context.Context, d spec.Spec, p *Program, test spec.Case) (way, error) {
	switch {
	case test.Interactor != nil:
		interactor, err := s.helper(ctx, d, "interactor", test.Interactor)
		return interaction{interactor}, err
	case p.IsMethod():
		return methodCall{p.built.Plan, exampleAnswer(d, p)}, nil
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
	grace   time.Duration // CPU time beyond the limit before the program is stopped
}

// afresh returns the launch in a folder that holds only what the program is supplied with.
func (l launch) afresh(w *pool.Worker) (launch, error) {
	if err := furnish(&w.Solution, l.program, l.test.Supplies); err != nil {
		return launch{}, err
	}
	l.command = w.Solution.Command(l.program.start, l.test.Args...)
	l.command.Limits.CPU += l.grace
	return l, nil
}

// furnish empties a box, and copies a program's data files and a case's into its folder.
func furnish(box *pool.Box, p *Program, supplies []setup.File) error {
	if err := box.Reset(); err != nil {
		return err
	}
	members := slices.Clip(p.built.Data)
	for _, supplied := range supplies {
		more, err := supplied.Members()
		if err != nil {
			return err
		}
		members = append(members, more...)
	}
	for _, m := range members {
		if err := box.Place(m.Name, m); err != nil {
			return err
		}
	}
	return nil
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
