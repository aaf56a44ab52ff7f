package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/present"
)

func showCommand() *cobra.Command {
	var input, answer bool
	cmd := &cobra.Command{
		Use:   "show PROBLEM [CASE]",
		Short: "List a problem's cases, or show one",
		Long: `Show lists the cases, or shows one. With --input or --answer it prints just that,
whole, as a solution or checker gets it.`,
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
			terminal := present.NewTerminal(os.Stdout)
			if len(args) == 1 {
				present.NewTerminal(os.Stderr).Notes(p.Notes)
				return terminal.Cases(p)
			}
			switch c, err := p.Case(args[1]); {
			case err != nil:
				return err
			case input:
				return terminal.Data(c.Input, p.Tidies(c.Name))
			case answer && c.Answer == nil:
				return fmt.Errorf("case %s has no answer", c.Name)
			case answer:
				return terminal.Data(*c.Answer, p.Tidies(c.Name))
			default:
				return terminal.Case(p, c)
			}
		},
	}
	cmd.Flags().BoolVar(&input, "input", false, "print only the case's input")
	cmd.Flags().BoolVar(&answer, "answer", false, "print only the case's answer")
	cmd.MarkFlagsMutuallyExclusive("input", "answer")
	return cmd
}
