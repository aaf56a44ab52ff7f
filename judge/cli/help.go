package cli

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

func topics(manual fs.FS) (names []string) {
	pages, _ := fs.ReadDir(manual, "docs") // it is embedded
	for _, page := range pages {
		names = append(names, strings.TrimSuffix(page.Name(), ".md"))
	}
	return names
}

func topicList(manual fs.FS) string { return strings.Join(topics(manual), " | ") }

func helpCommand(manual fs.FS) *cobra.Command {
	return &cobra.Command{
		Use:   "help [COMMAND | TOPIC]",
		Short: "Explain a command, or show a page of the manual",
		ValidArgsFunction: func(cmd *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
			names := topics(manual)
			for _, c := range cmd.Root().Commands() {
				if !c.Hidden && !slices.Contains(names, c.Name()) {
					names = append(names, c.Name())
				}
			}
			return names, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			page, pageErr := fs.ReadFile(manual, "docs/"+strings.Join(args, " ")+".md")
			command, _, commandErr := cmd.Root().Find(args)
			if pageErr != nil && commandErr != nil {
				return fmt.Errorf("no command or topic is called %q; the topics are %s",
					strings.Join(args, " "), topicList(manual))
			}
			if commandErr == nil { // "stress" is both
				command.InitDefaultHelpFlag()
				command.InitDefaultVersionFlag()
				if err := command.Help(); err != nil || pageErr != nil {
					return err
				}
				page = append([]byte("\n"), page...)
			}
			_, err := cmd.OutOrStdout().Write(page)
			return err
		},
	}
}
