package cli

import (
	"os"

	"github.com/spf13/cobra"

	"cpjudge/judge/importer"
	"cpjudge/judge/internal/ui/present"
)

func listenCommand() *cobra.Command {
	var (
		port  uint16
		fetch bool
		dir   string
		lang  templateFlag
	)
	cmd := &cobra.Command{
		Use:   "listen",
		Short: "Receive problems from the Competitive Companion extension",
		Long: `Listen writes a problem file for each problem that the Competitive Companion
browser extension sends, whole contests too. It listens on loopback only.`,
		Example: "  cpjudge listen --dir round-912 --lang cpp",
		Args:    argsBetween(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := lang.load(); err != nil {
				return err
			}
			chosen := importer.AnyCompanionPort
			if cmd.Flags().Changed("port") {
				chosen = int(port)
			}
			stored := func(path string) {
				if err := lang.writeFor(path); err != nil {
					complain(err) // the rest of the contest is still to come
				}
			}
			listen := importer.ListenAndThen
			if fetch {
				listen = importer.ListenAndFetch
			}
			return listen(cmd.Context(), chosen, dir, present.NewTerminal(os.Stdout).Say, stored)
		},
	}
	cmd.Flags().Uint16Var(&port, "port", 0,
		"listen on port `N` (default: 27121, or the next free one that the extension knows)")
	cmd.Flags().StringVar(&dir, "dir", ".", "write the problems into `DIR`")
	cmd.Flags().BoolVar(&fetch, "fetch", false,
		"ask once for each problem's page, and add its input lines, checker and notes")
	lang.register(cmd)
	return cmd
}
