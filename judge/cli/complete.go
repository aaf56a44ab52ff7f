package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"cpjudge/judge/importer"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/build"
)

// completeProblem completes PROBLEM, and after it case names or any file.
func completeProblem(thenCases bool) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		switch {
		case len(args) == 0:
			return []string{"txtar", "zip"}, cobra.ShellCompDirectiveFilterFileExt
		case thenCases:
			return caseNames(cmd.Context(), args[0]), cobra.ShellCompDirectiveNoFileComp
		}
		return nil, cobra.ShellCompDirectiveDefault
	}
}

// completeSubject completes a PROBLEM or a SOURCE, and after it any file.
func completeSubject(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	wanted := []string{"txtar", "zip"}
	endings, _ := build.SourceEndings() // a completion has nowhere to complain
	for _, ending := range endings {
		wanted = append(wanted, strings.TrimPrefix(ending, "."))
	}
	return wanted, cobra.ShellCompDirectiveFilterFileExt
}

// completeCaseFlags completes every flag that names a case, from the problem that the command would take.
func completeCaseFlags(root *cobra.Command) {
	complete := func(cmd *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		given, _ := splitProblem(cmd.Context(), args) // a completion has nowhere to complain
		c, _ := given.choose()
		return caseNames(cmd.Context(), c.problem), cobra.ShellCompDirectiveNoFileComp
	}
	for _, cmd := range root.Commands() {
		for _, flag := range []string{"case", "name"} {
			_ = cmd.RegisterFlagCompletionFunc(flag, complete) // fails where there is no such flag
		}
	}
}

func caseNames(ctx context.Context, arg string) (names []string) {
	if opened, err := load(ctx, arg, importer.Options{Untimed: true, OwnChecker: true}); err == nil {
		defer opened.Close()
		for _, c := range opened.Cases {
			names = append(names, text.Escape(c.Name))
		}
	}
	return names
}
