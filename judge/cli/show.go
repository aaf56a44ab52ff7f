package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/ui/present"
	"cpjudge/judge/problem"
)

func showCommand() *cobra.Command {
	var input, answer bool
	cmd := &cobra.Command{
		Use:   "show PROBLEM [CASE]",
		Short: "List a problem's cases, or show one",
		Long: `Show lists the cases, or shows one. With --input or --answer it prints just that,
whole, as a solution or checker gets it. A generated case is made only to be shown by itself.`,
		Example: `  cpjudge show sum.txtar
  cpjudge show sum.txtar example/1 --input | ./a.out`,
		Args:              argsBetween(1, 2),
		ValidArgsFunction: completeProblem(true),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 && (input || answer) {
				return usageError(cmd, errors.New("--input and --answer need a CASE"))
			}
			p, err := openProblem(args[0])
			if err != nil {
				return err
			}
			defer p.Close()
			if len(args) == 1 {
				return listCases(*p)
			}
			c, err := p.Case(args[1])
			if err != nil {
				return err
			}
			show := func(c problem.Case) error { return showCase(p, c, input, answer) }
			return withData(cmd.Context(), p, c, input, show)
		},
	}
	cmd.Flags().BoolVar(&input, "input", false, "print only the case's input")
	cmd.Flags().BoolVar(&answer, "answer", false, "print only the case's answer")
	cmd.MarkFlagsMutuallyExclusive("input", "answer")
	return cmd
}

// listCases runs no generator.
func listCases(p problem.Problem) error {
	d := spec.Of(&p)
	present.NewTerminal(os.Stderr).Notes(slices.Concat(p.Notes, d.Notes()))
	p.Cases = d.Listed()
	return present.NewTerminal(os.Stdout).Cases(&p)
}

func showCase(p *problem.Problem, c problem.Case, onlyInput, onlyAnswer bool) error {
	terminal := present.NewTerminal(os.Stdout)
	switch {
	case onlyInput:
		return terminal.Data(c.Input, p.Tidies(c.Name))
	case onlyAnswer && c.Answer == nil:
		return fmt.Errorf("case %s has no answer", c.Name)
	case onlyAnswer:
		return terminal.Data(*c.Answer, p.Tidies(c.Name))
	}
	return terminal.Case(p, c)
}
