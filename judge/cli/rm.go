package cli

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/spf13/cobra"

	"cpjudge/judge/internal/base/interrupt"
	"cpjudge/judge/internal/ui/present"
	"cpjudge/judge/problem"
)

func rmCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "rm PROBLEM GLOB...",
		Short: "Remove test cases",
		Long: `Rm removes cases by their names, or by globs, which you quote. A glob that matches a folder
takes the cases in it. If any argument matches no stored case, nothing is removed.`,
		Example:           "  cpjudge rm sum.txtar 3 'stress/*'",
		Args:              argsBetween(2, math.MaxInt),
		ValidArgsFunction: completeProblem(true),
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := openProblem(args[0])
			if err != nil {
				return err
			}
			defer p.Close()
			names, err := casesToRemove(p, args[1:])
			if err != nil {
				return fmt.Errorf("%w\nnothing was removed", err)
			}
			// A removal is all or nothing, wherever it is cut short.
			if err := interrupt.Do(cmd.Context(), func() error { return p.Remove(names...) }); err != nil {
				return err
			}
			present.NewTerminal(os.Stdout).Say("removed " + strings.Join(names, ", "))
			return nil
		},
	}
}

// casesToRemove is stricter than Problem.Select, by which a mistyped 1 would take example/1 and stress/1.
func casesToRemove(p *problem.Problem, args []string) ([]string, error) {
	chosen := make(map[string]bool, len(p.Cases))
	for _, c := range p.Cases {
		chosen[c.Name] = false
	}
	for _, arg := range args {
		if _, exact := chosen[arg]; exact {
			chosen[arg] = true
			continue
		}
		if !strings.ContainsAny(arg, "*?[{") {
			return nil, fmt.Errorf("%s: no case is called %q", p.Path, arg)
		}
		if !doublestar.ValidatePattern(arg) {
			return nil, fmt.Errorf("%q is not a valid glob", arg)
		}
		if err := chooseMatches(p, arg, chosen); err != nil {
			return nil, err
		}
	}
	var names []string
	for _, c := range p.Cases {
		if !chosen[c.Name] {
			continue
		}
		if c.IsGenerated() {
			return nil, p.CheckStored(c.Name)
		}
		names = append(names, c.Name)
	}
	return names, nil
}

// chooseMatches chooses the stored cases that a glob matches, and tells of a generated one that stays.
func chooseMatches(p *problem.Problem, glob string, chosen map[string]bool) error {
	within, found, generated := strings.TrimSuffix(glob, "/")+"/*/**", false, ""
	for _, c := range p.Cases {
		switch {
		case !doublestar.MatchUnvalidated(glob, c.Name) && !doublestar.MatchUnvalidated(within, c.Name):
		case c.IsGenerated():
			generated = cmp.Or(generated, c.Name)
		default:
			chosen[c.Name], found = true, true
		}
	}
	switch stays := p.CheckStored(generated); {
	case !found && stays == nil:
		return fmt.Errorf("%s: no case matches %q", p.Path, glob)
	case !found:
		return stays
	case stays != nil:
		present.NewTerminal(os.Stderr).Notes([]string{stays.Error()})
	}
	return nil
}
