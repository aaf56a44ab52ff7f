package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"cpjudge/judge"
	"cpjudge/judge/internal/run/sandbox"
	"cpjudge/judge/internal/ui/present"
)

func doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Try each language, and say what works",
		Long: `Doctor builds and judges a small program in each language, and precompiles the
C++ library. A language that is not installed is no failure; a broken one is.
It also says whether the kernel can give the sandbox.`,
		Example: "  cpjudge doctor",
		Args:    argsBetween(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			terminal := present.NewTerminal(os.Stdout)
			const row = "%-11s %-8s %s"
			var status error
			config, cache, err := judge.Doctor(cmd.Context(), func(c judge.Checkup) {
				state, detail := "ok", c.Version
				switch {
				case c.Tried && c.Err != nil:
					state, detail, status = "broken", c.Version+"\n  "+c.Err.Error(), exitBroken
				case c.Err != nil:
					state, detail = "missing", c.Err.Error()
				case !c.Tried:
					state, detail = "found", c.Version+" (it has no sample to try)"
				}
				terminal.Say(fmt.Sprintf(row, c.Language, state, detail))
			})
			if err != nil {
				return err
			}
			state, detail := "ok", "available, through Landlock and seccomp"
			if err := sandbox.Check(); err != nil {
				state, detail = "missing", err.Error()
			}
			terminal.Say(fmt.Sprintf(row, "sandbox", state, detail))
			terminal.Say(fmt.Sprintf("\nconfiguration: %s\nbuild cache:   %s", config, cache))
			return status
		},
	}
}
