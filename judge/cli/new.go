package cli

import (
	_ "embed"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/ui/present"
	"cpjudge/judge/problem"
)

//go:embed starter.txt
var starter []byte

func newCommand() *cobra.Command {
	var lang templateFlag
	cmd := &cobra.Command{
		Use:     "new PROBLEM",
		Short:   "Write a starter problem file",
		Long:    "New writes a problem file whose comments show what can be declared. It never replaces one.",
		Example: "  cpjudge new sum.txtar --lang cpp",
		Args:    argsBetween(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := lang.load(); err != nil {
				return err
			}
			path := newProblemPath(args[0])
			if err := problem.Create(path, starter, nil); err != nil {
				return err
			}
			present.NewTerminal(os.Stdout).Say(fmt.Sprintf("wrote %s; add a case with: cpjudge add %[1]s", path))
			return lang.writeFor(path)
		},
	}
	lang.register(cmd)
	return cmd
}
