package cli

import "github.com/spf13/cobra"

// completeProblem completes PROBLEM, and after it case names or any file.
func completeProblem(thenCases bool) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		switch {
		case len(args) == 0:
			return []string{"txtar", "zip"}, cobra.ShellCompDirectiveFilterFileExt
		case thenCases:
			return caseNames(args[0]), cobra.ShellCompDirectiveNoFileComp
		}
		return nil, cobra.ShellCompDirectiveDefault
	}
}

func caseNames(arg string) (names []string) {
	if p, err := openProblem(arg); err == nil {
		defer p.Close()
		for _, c := range p.Cases {
			names = append(names, c.Name)
		}
	}
	return names
}
