package cli

import (
	"math"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/interrupt"
	"cpjudge/judge/internal/present"
)

func rmCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "rm PROBLEM CASE...",
		Short:             "Remove test cases",
		Long:              "Rm removes cases by their exact names: all of them or, if one is not there, none.",
		Example:           "  cpjudge rm sum.txtar 3 stress/1",
		Args:              argsBetween(2, math.MaxInt),
		ValidArgsFunction: completeProblem(true),
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := openProblem(args[0])
			if err != nil {
				return err
			}
			defer p.Close()
			// A removal is all or nothing, wherever it is cut short.
			if err := interrupt.Do(cmd.Context(), func() error { return p.Remove(args[1:]...) }); err != nil {
				return err
			}
			present.NewTerminal(os.Stdout).Say("removed " + strings.Join(args[1:], ", "))
			return nil
		},
	}
}
