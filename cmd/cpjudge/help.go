package main

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

//go:embed docs
var manual embed.FS

func topics() (names []string) {
	pages, _ := manual.ReadDir("docs") // it is embedded
	for _, page := range pages {
		names = append(names, strings.TrimSuffix(page.Name(), ".md"))
	}
	return names
}

func topicList() string { return strings.Join(topics(), " | ") }

func helpCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "help [COMMAND | TOPIC]",
		Short: "Explain a command, or show a page of the manual",
		ValidArgsFunction: func(cmd *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
			names := topics()
			for _, c := range cmd.Root().Commands() {
				if !c.Hidden && !slices.Contains(names, c.Name()) {
					names = append(names, c.Name())
				}
			}
			return names, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			page, pageErr := manual.ReadFile("docs/" + strings.Join(args, " ") + ".md")
			command, _, commandErr := cmd.Root().Find(args)
			if pageErr != nil && commandErr != nil {
				return fmt.Errorf("no command or topic is called %q; the topics are %s", strings.Join(args, " "), topicList())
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
