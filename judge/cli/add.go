package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/interrupt"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/ui/caseedit"
	"cpjudge/judge/internal/ui/present"
	"cpjudge/judge/problem"
)

// An addition is one call of the add command.
type addition struct {
	name, input, answer, from, group string
	replace, extremes                bool
}

func addCommand() *cobra.Command {
	var a addition
	cmd := &cobra.Command{
		Use:   "add PROBLEM",
		Short: "Add a test case",
		Long: `Add stores one case. The input comes from a file or stdin, and the answer from a
file or a trusted solution. In a terminal, add asks for what it is not given.

It refuses an input that the problem's description or validator does not allow.

With --extremes it stores the inputs at the bounds that stress tries, with answers
from --from or the problem's own accepted solution.`,
		Example: `  cpjudge add sum.txtar
  cpjudge add sum.txtar --input big.in --answer big.ans --name big
  echo 2 3 | cpjudge add sum.txtar --from brute.py
  cpjudge add sum.txtar --name big --replace --input big.in --from brute.py
  cpjudge add sum.txtar --extremes --group small`,
		Args:              argsBetween(1, 1),
		ValidArgsFunction: completeProblem(false),
		RunE:              func(cmd *cobra.Command, args []string) error { return a.add(cmd.Context(), args[0]) },
	}
	cmd.Flags().StringVar(&a.name, "name", "", "the case's `NAME` (default: the next free number)")
	cmd.Flags().StringVar(&a.input, "input", "-", "read the input from `FILE`, or - for stdin")
	cmd.Flags().StringVar(&a.answer, "answer", "", "read the answer from `FILE`")
	cmd.Flags().StringVar(&a.from, "from", "", "get the answer by running `SOURCE`")
	cmd.Flags().BoolVar(&a.replace, "replace", false, "replace the case called NAME, if there is one")
	cmd.Flags().BoolVar(&a.extremes, "extremes", false, "add the inputs at the bounds, under extreme/")
	cmd.Flags().StringVar(&a.group, "group", "", "add the extremes of the group `NAME`, under NAME/extreme/")
	cmd.MarkFlagsMutuallyExclusive("answer", "from")
	for _, ofOneCase := range []string{"name", "input", "answer", "replace"} {
		cmd.MarkFlagsMutuallyExclusive("extremes", ofOneCase)
	}
	return cmd
}

func (a addition) add(ctx context.Context, path string) error {
	if a.extremes {
		return a.addExtremes(ctx, path)
	}
	if a.group != "" {
		return errors.New("--group goes with --extremes; for one case, use --name GROUP/")
	}
	if a.input == "-" && a.answer == "-" && !present.IsTyping() {
		return errors.New("stdin cannot give both the input and the answer")
	}
	if a.replace && (a.name == "" || strings.HasSuffix(a.name, "/")) {
		return errors.New("--replace needs the --name of a case")
	}
	p, err := openProblem(path)
	if err != nil {
		return err
	}
	defer p.Close()
	if err := p.CheckStored(a.name); err != nil {
		return fmt.Errorf("%w\nnothing was added", err)
	}

	input, err := readData(ctx, a.input, "input")
	if err != nil {
		return err
	}
	if len(input) == 0 && a.input == "-" {
		return errors.New("the input is empty, so nothing was added; for a case without input, use --input /dev/null")
	}
	description, err := spec.ForNewCase(p, a.name, input)
	if err != nil {
		return err
	}
	session, done, err := openSession(description, pool.Options{Jobs: 1})
	if err != nil {
		return err
	}
	defer done()
	if err := session.Validate(ctx, problem.Data{Bytes: input}); err != nil {
		if a.input == "-" {
			a.input = "the input"
		}
		return fmt.Errorf("%s: %w\nnothing was added", a.input, err)
	}
	answer, err := a.getAnswer(ctx, p, session, input)
	if err != nil {
		return fmt.Errorf("%w\nnothing was added", err)
	}

	terminal := present.NewTerminal(os.Stdout)
	if _, err := p.Case(a.name); a.replace && err == nil {
		return replaceCase(ctx, p, session, a.name, answer, func(old problem.Case) ([]byte, []byte, error) {
			if answer != nil {
				return input, answer, nil
			}
			was, err := caseedit.Read(p, old)
			return input, was.AnswerTo(input), err
		})
	}
	added, err := interrupt.Await(ctx, func() (problem.Case, error) { return p.Add(a.name, input, answer) })
	if duplicate, ok := errors.AsType[*problem.DuplicateError](err); ok && duplicate.SameAnswer {
		terminal.Say("duplicate: " + duplicate.Error() + "; nothing was added")
		return nil
	}
	if err != nil {
		return err
	}
	terminal.Say(fmt.Sprintf("added case %s (%s)", added.Name, p.Where(added)))
	noteAnswer(ctx, p, session, added, answer)
	return nil
}

// replaceCase stores what change makes of a case. The answer is the new one, if it is known.
func replaceCase(ctx context.Context, p *problem.Problem, session *judge.Session, name string, answer []byte,
	change func(old problem.Case) (input, answer []byte, err error),
) error {
	replaced, err := interrupt.Await(ctx, func() (problem.Case, error) { return p.Replace(name, change) })
	if err != nil {
		return err
	}
	present.NewTerminal(os.Stdout).Say(fmt.Sprintf("replaced case %s (%s)", name, p.Where(replaced)))
	noteAnswer(ctx, p, session, replaced, answer)
	return nil
}

// noteAnswer warns of a case that has been stored with no answer, or with one that its checker cannot read.
func noteAnswer(ctx context.Context, p *problem.Problem, session *judge.Session, added problem.Case, answer []byte) {
	terminal := present.NewTerminal(os.Stdout)
	if added.Answer == nil && p.Interactor == nil && spec.Of(p).ReferenceFor(added) == nil {
		terminal.Notes([]string{"it has no answer, so it will be UNJUDGED; " +
			"to give it one, add the same input with --answer or --from"})
	} else if checker := p.CheckerFor(added.Name); answer != nil && checker.Program == nil && p.Signature == nil {
		if _, err := session.Check(ctx, nil, answer); err != nil {
			terminal.Notes([]string{"it will be JE: " + err.Error()})
		}
	}
}

// getAnswer returns nil for a case that is to have none.
func (a addition) getAnswer(ctx context.Context, p *problem.Problem, session *judge.Session,
	input []byte,
) ([]byte, error) {
	switch {
	case a.from != "":
		trusted, err := session.Build(ctx, source(p, a.from))
		if err != nil {
			return nil, err
		}
		present.NewTerminal(os.Stderr).Notes(trusted.Guesses())
		return session.Solve(ctx, trusted, input)
	case a.answer != "":
		return readData(ctx, a.answer, "answer")
	case present.IsTyping() && p.Interactor == nil:
		if answer, err := readData(ctx, "-", "answer"); err != nil || len(answer) > 0 {
			return answer, err
		}
	}
	return nil, nil
}
