package cli

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"cpjudge/judge/importer"
	"cpjudge/judge/internal/base/interrupt"
	"cpjudge/judge/internal/ui/present"
)

func importCommand() *cobra.Command {
	var (
		output string
		lang   templateFlag
	)
	cmd := &cobra.Command{
		Use:   "import (FILE | URL | DIR | -) [-o PROBLEM]",
		Short: "Make a problem file from a statement, a folder or a package",
		Long: `Import reads a statement (a saved page, Markdown, pasted text or a URL), a
folder of input and answer pairs, or an ICPC/Kattis, Polygon or Library Checker
package as a folder or a zip. It says what it found and what it could not carry
over, and never replaces a problem.`,
		Example: `  cpjudge import saved-page.html --lang cpp
  xclip -o | cpjudge import - -o sum.txtar
  cpjudge import package.zip -o sum.txtar`,
		Args: argsBetween(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := lang.load(); err != nil {
				return err
			}
			terminal := present.NewTerminal(os.Stdout)
			draft, err := readDraft(cmd.Context(), args[0], terminal)
			terminal.Clear()
			if err != nil {
				return err
			}
			defer draft.Close()
			path := newProblemPath(cmp.Or(output, draft.FileName()))
			if err := draft.SaveContext(cmd.Context(), path); err != nil {
				return err
			}
			terminal.Say("wrote " + path + ": " + strings.Join(draft.Found(), "\n  "))
			terminal.Notes(draft.Notes)
			return lang.writeFor(path)
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `PROBLEM` file to write (default: named after the title)")
	lang.register(cmd)
	return cmd
}

func readDraft(ctx context.Context, path string, terminal *present.Terminal) (*importer.Draft, error) {
	if path != "-" {
		return importer.Read(ctx, path, importer.Options{Status: terminal.Status})
	}
	statement, err := readData(ctx, path, "statement")
	if err != nil {
		return nil, err
	}
	return interrupt.Await(ctx, func() (*importer.Draft, error) {
		return importer.ReadText("stdin", bytes.NewReader(statement))
	})
}
