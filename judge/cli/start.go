package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/ui/present"
	"cpjudge/judge/internal/ui/template"
	"cpjudge/judge/problem"
	"cpjudge/judge/script"
)

var roles = map[string]template.Role{
	"checker": template.Checker, "interactor": template.Interactor, "brute": template.Brute,
	"generator": template.Generator, "gen": template.Generator,
}

func startCommand() *cobra.Command {
	var lang templateFlag
	cmd := &cobra.Command{
		Use:   "start (checker | interactor | generator | brute) PROBLEM",
		Short: "Write the start of a checker, an interactor, a generator or a brute force",
		Long: `Start writes a source beside the problem, such as a.checker.py, and declares it if it
is a checker or an interactor. It never replaces a file. With input lines or a signature,
the source reads the input into named variables, or a generator draws and prints them.

Until you finish it, a checker accepts only the stored answer, and an interactor or a
brute force fails.`,
		Example: "  cpjudge start checker a\n  cpjudge start brute a --lang cpp",
		Args:    argsBetween(2, 2),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 0 {
				return slices.Sorted(maps.Keys(roles)), cobra.ShellCompDirectiveNoFileComp
			}
			return []string{extension[1:]}, cobra.ShellCompDirectiveFilterFileExt
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			role, known := roles[args[0]]
			if !known || lang.name == "" {
				return usageError(cmd, fmt.Errorf("there is no start for %q in %q", args[0], lang.name))
			}
			if err := lang.load(); err != nil {
				return err
			}
			return writeStart(lang.template, role, args[1])
		},
	}
	cmd.Flags().StringVar(&lang.name, "lang", "python", "write it in the language `NAME`: python or cpp")
	return cmd
}

func writeStart(t *template.Template, role template.Role, arg string) error {
	p, err := openProblem(arg)
	if err != nil {
		return err
	}
	defer p.Close()
	code, notes, err := t.Start(role, p)
	if err != nil {
		return err
	}
	path := strings.TrimSuffix(p.Path, extension) + "." + string(role) + t.Extension
	if err := files.Create(path, bytes.NewReader(code)); errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists, and is left as it is", path)
	} else if err != nil {
		return err
	}
	said := "wrote " + path
	if role == template.Checker || role == template.Interactor {
		err = script.Amend(p.Path, func(p *problem.Problem) ([]string, error) {
			line, err := declaration(role, p, filepath.Base(path))
			said += ", and added to " + p.Path + ": " + line
			return []string{line}, err
		})
	}
	if err != nil {
		return errors.Join(err, os.Remove(path))
	}
	terminal := present.NewTerminal(os.Stdout)
	terminal.Say(said)
	terminal.Notes(notes)
	return nil
}

// declaration returns the line for a new checker or interactor, unless it would put one of the user's out of use.
func declaration(role template.Role, p *problem.Problem, name string) (string, error) {
	line, isTaken := spec.Line("interactor", name), p.Interactor != nil
	if role == template.Checker {
		line = spec.Line("checker", "program", name)
		isOwn := func(c problem.Checker) bool { return c.Program != nil || c.Only != "" }
		isTaken = slices.ContainsFunc(p.Checkers, isOwn)
	}
	if isTaken {
		return "", fmt.Errorf("%s has its own %s already: to start another, remove that line", p.Path, role)
	}
	return line, nil
}
