package cli

import (
	"context"
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"cpjudge/judge"
	"cpjudge/judge/importer"
	"cpjudge/judge/internal/format/draft"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/ui/present"
	"cpjudge/judge/problem"
)

// A trial is one call of the try command.
type trial struct {
	overrides
	build              buildFlags
	input              string
	noProblem, sandbox bool
	interactive        bool
}

func tryCommand() *cobra.Command {
	var t trial
	cmd := &cobra.Command{
		Use:   "try [PROBLEM] [SOURCE]",
		Short: "Run a solution once, on an input that needs no answer",
		Long: `Try builds a solution and runs it once under the problem's limits, or the default
ones if there is no problem. The input is typed, piped or in a file.
In an interactive problem you play the interactor, line by line.

Only the solution's output goes to stdout. Its stderr, time and memory go to stderr.
The exit status is 0 if it ended well, and 1 if not.
PROBLEM and SOURCE may be left out, as for submit.`,
		Example: `  cpjudge try sum.cpp
  echo 2 3 | cpjudge try
  cpjudge try sum.txtar sum.cpp --input big.in --debug > big.out`,
		Args:              argsBetween(0, 2),
		ValidArgsFunction: completeSubject,
		RunE: func(cmd *cobra.Command, args []string) error {
			given, err := parseOneSource(cmd, args)
			if err != nil {
				return err
			}
			if t.noProblem && (given.problem != "" || given.lacksSolution()) {
				return usageError(cmd, errors.New("--no-problem needs a SOURCE, and nothing else"))
			}
			opened, solution, err := t.open(cmd.Context(), given)
			if err != nil {
				return err
			}
			defer opened.Close()
			return t.try(cmd.Context(), opened.Problem, solution)
		},
	}
	cmd.Flags().StringVar(&t.input, "input", "-", "read the input from `FILE`, or - for stdin")
	cmd.Flags().BoolVar(&t.noProblem, "no-problem", false, "use the default limits, whatever problems are near")
	cmd.Flags().BoolVar(&t.interactive, "interactive", false, "talk to it line by line, whatever the problem says")
	t.build.register(cmd)
	t.registerLimits(cmd)
	registerSandbox(cmd, &t.sandbox)
	return cmd
}

// open returns the problem, or an empty one if there is none, and the solution. The caller must Close it.
func (t *trial) open(ctx context.Context, given subject) (opened loaded, solution string, err error) {
	c := choice{subject: given}
	if !t.noProblem {
		if c, err = given.choose(); err != nil && !errors.Is(err, errNoProblem) {
			return loaded{}, "", err
		}
	}
	tell(c.told...)
	if c.problem == "" {
		tell("problem: none, so it runs as a whole program, under the default limits")
		opened.Problem, err = problem.New("no problem", nil, nil)
	} else {
		opened, err = load(ctx, c.problem, importer.Options{Untimed: t.time != "", OwnChecker: true})
	}
	return opened, c.sources[0], err
}

func (t *trial) try(ctx context.Context, p *problem.Problem, solution string) error {
	if err := t.apply(p); err != nil {
		return err
	}
	session, done, err := openSession(spec.Of(p), pool.Options{Jobs: 1, Sandbox: t.sandbox})
	if err != nil {
		return err
	}
	defer done()

	terminal := present.NewTerminal(os.Stderr)
	terminal.Status("building") // first, so that nobody types for a program that does not compile
	program, err := session.Build(ctx, t.build.applyTo(source(p, solution)))
	terminal.Clear()
	if ce, ok := errors.AsType[*judge.Failure](err); ok {
		terminal.Submission(judge.Result{Verdict: ce.Verdict, Message: ce.Message, Excerpts: ce.Excerpts})
		return exitFailed
	}
	if err != nil {
		return err
	}
	terminal.Notes(program.Guesses())
	run := t.runOnce
	if t.interactive || p.Interactor != nil || strings.Contains(p.Script(), draft.NoteLine(draft.InteractiveNote)) {
		run = t.play
	}
	ran, err := run(ctx, session, program)
	if err != nil {
		return err
	}
	if ran.Verdict == judge.JE {
		return errors.New(ran.Message)
	}
	if len(ran.Output) > 0 {
		err = present.NewTerminal(os.Stdout).Data(problem.Data{Bytes: ran.Output}, false)
	}
	terminal.Trial(ran)
	if err != nil {
		return err
	}
	return statusOf(ran.Verdict)
}

func (t *trial) runOnce(ctx context.Context, session *judge.Session, program *judge.Program) (judge.Trial, error) {
	input, err := readData(ctx, t.input, "input") // all of it, so that no clock runs while a person types
	if err != nil {
		return judge.Trial{}, err
	}
	return session.Try(ctx, program, input)
}

func (t *trial) play(ctx context.Context, session *judge.Session, program *judge.Program) (_ judge.Trial, err error) {
	replies := os.Stdin
	if t.input != "-" {
		if replies, err = os.Open(t.input); err != nil {
			return judge.Trial{}, err
		}
		defer replies.Close()
	}
	tell("interactive: you are the interactor, and each line goes to the solution at once; Ctrl-D ends its input")
	return session.Play(ctx, program, replies, shownOutput{present.NewTerminal(os.Stdout)})
}

// shownOutput shows a solution's output as it comes.
type shownOutput struct{ terminal *present.Terminal }

func (s shownOutput) Write(data []byte) (int, error) {
	return len(data), s.terminal.Data(problem.Data{Bytes: data}, false)
}
