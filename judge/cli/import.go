package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"cpjudge/judge/importer"
	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/interrupt"
	"cpjudge/judge/internal/ui/present"
)

// An importing is one call of the import command.
type importing struct {
	output, into string
	lang         templateFlag
}

func importCommand() *cobra.Command {
	var im importing
	cmd := &cobra.Command{
		Use:   "import (FILE | URL | DIR | -)... [-o PROBLEM | --into PROBLEM]",
		Short: "Make a problem file from a statement, a folder or a package",
		Long: `Import reads a statement (a saved page, Markdown, pasted text or a URL), a
folder of input and answer pairs, or an ICPC/Kattis, Polygon or Library Checker
package as a folder or a zip. It says what it found and what it could not carry
over, and never replaces a problem. Each source makes a problem of its own.

With --into, a statement adds the input lines, the checker and the notes that a
problem lacks, as one from 'cpjudge listen' does. No case or line is changed.`,
		Example: `  cpjudge import a.html b.html --lang cpp
  xclip -o | cpjudge import - --into sum.txtar
  cpjudge import package.zip -o sum.txtar`,
		Args: argsBetween(1, math.MaxInt),
		RunE: func(cmd *cobra.Command, sources []string) error {
			if im.output != "" && (im.into != "" || len(sources) > 1) {
				return usageError(cmd, errors.New("-o names one new problem, so it takes one source and no --into"))
			}
			if cmd.Flags().Changed("into") && !files.Exists(problemPath(im.into)) {
				return fmt.Errorf("--into: there is no problem %q; -o makes a new one", im.into)
			}
			if err := im.lang.load(); err != nil {
				return err
			}
			var failures []error // one bad page does not hold up the others
			for _, source := range sources {
				if cmd.Context().Err() != nil {
					return cmd.Context().Err()
				}
				failures = append(failures, im.take(cmd.Context(), source))
			}
			return errors.Join(failures...)
		},
	}
	cmd.Flags().StringVarP(&im.output, "output", "o", "",
		"the `PROBLEM` file to write (default: named after the title)")
	cmd.Flags().StringVar(&im.into, "into", "", "add what a statement has to this `PROBLEM`, which exists")
	im.lang.register(cmd)
	return cmd
}

func (im *importing) take(ctx context.Context, source string) error {
	terminal := present.NewTerminal(os.Stdout)
	draft, err := readDraft(ctx, source, terminal)
	terminal.Clear()
	if err != nil {
		return err
	}
	defer draft.Close()
	if im.into != "" {
		report, err := draft.AddTo(ctx, problemPath(im.into))
		if err != nil {
			return err
		}
		terminal.Say(report)
		return im.lang.writeFor(problemPath(im.into))
	}
	path := newProblemPath(cmp.Or(im.output, draft.FileName()))
	if err := draft.SaveContext(ctx, path); err != nil {
		if files.Exists(path) && !files.IsDir(source) && !importer.IsPackage(source) {
			command := shellquote.Join("cpjudge", "import", source, "--into", path)
			err = fmt.Errorf("%w\nto add what it lacks: %s", err, command)
		}
		return err
	}
	terminal.Say("wrote " + path + ": " + strings.Join(draft.Found(), "\n  "))
	terminal.Notes(draft.Notes)
	return im.lang.writeFor(path)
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
