package cli

import (
	"bytes"
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/ui/caseedit"
	"cpjudge/judge/internal/ui/present"
	"cpjudge/judge/problem"
)

func editCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "edit PROBLEM [CASE]",
		Short: "Edit a case, or the whole problem file",
		Long: `Edit opens $VISUAL, or else $EDITOR, on a copy of a case's input and answer, or of
the problem file. It checks the result as add would, and then stores it.

Other changes made meanwhile are kept. An edit that cannot be stored stays in its copy.`,
		Example: `  cpjudge edit sum.txtar example/1
  EDITOR='code --wait' cpjudge edit sum.txtar`,
		Args:              argsBetween(1, 2),
		ValidArgsFunction: completeProblem(true),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 {
				return editFile(cmd.Context(), problemPath(args[0]))
			}
			return editCase(cmd.Context(), args[0], args[1])
		},
	}
}

func editCase(ctx context.Context, path, name string) error {
	p, err := openProblem(path)
	if err != nil {
		return err
	}
	defer p.Close()
	c, err := p.Case(name)
	if err == nil {
		err = p.CheckStored(name)
	}
	if err != nil {
		return err
	}
	original, err := caseedit.Read(p, c)
	if err != nil {
		return err
	}
	return caseedit.InCopy(ctx, "case"+extension, original.Copy(), func(copyPath string, content []byte) error {
		edited, err := original.Edited(copyPath, content)
		if err != nil {
			return err
		}
		if edited.Equal(original) {
			present.NewTerminal(os.Stdout).Say("no change")
			return nil
		}
		return storeCase(ctx, p.Path, original, edited)
	})
}

// storeCase opens the problem again, since its declarations may have changed during the edit.
func storeCase(ctx context.Context, path string, original, edited caseedit.Case) error {
	p, err := openProblem(path)
	if err != nil {
		return err
	}
	defer p.Close()
	conflict := &caseedit.ConflictError{Path: path, Part: "case " + edited.Name}
	if _, err := p.Case(edited.Name); err != nil {
		return conflict
	}
	description, err := spec.ForNewCase(p, edited.Name, nil)
	if err != nil {
		return err
	}
	session, done, err := openSession(description, pool.Options{Jobs: 1})
	if err != nil {
		return err
	}
	defer done()
	if !bytes.Equal(edited.Input, original.Input) {
		if err := session.Validate(ctx, problem.Data{Bytes: edited.Input}); err != nil {
			return fmt.Errorf("the input of case %s: %w", edited.Name, err)
		}
	}
	return replaceCase(ctx, p, session, edited.Name, edited.Answer, func(old problem.Case) ([]byte, []byte, error) {
		now, err := caseedit.Read(p, old)
		if err == nil && !now.Equal(original) && !now.Equal(edited) {
			err = conflict
		}
		return edited.Input, edited.Answer, err
	})
}
