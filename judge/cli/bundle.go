package cli

import (
	"os"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/ui/present"
	"cpjudge/judge/problem"
)

func bundleCommand() *cobra.Command {
	var r build.Request
	cmd := &cobra.Command{
		Use:   "bundle SOURCE",
		Short: "Print a C or C++ source with your own headers inlined",
		Long: `Bundle prints one source that is ready to send, and nothing else on stdout.
Your own headers are those beside the source, and those in the folders of -I and of
the configuration's include_paths. One under #ifdef LOCAL is left out, and may be missing.`,
		Example: "  cpjudge bundle a.cpp > send.cpp",
		Args:    argsBetween(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			builder, err := build.New()
			if err != nil {
				return err
			}
			r.Path, r.Name = args[0], args[0]
			code, notes, err := builder.Bundle(r)
			if err != nil {
				return err
			}
			present.NewTerminal(os.Stderr).Notes(notes)
			return present.NewTerminal(os.Stdout).Data(problem.Data{Bytes: []byte(code)}, false)
		},
	}
	cmd.Flags().StringVar(&r.Language, "lang", "", "the source's language `NAME`, whatever its extension")
	cmd.Flags().Var((*extraFlags)(&r.Flags), "flags", "search the folders that `FLAGS` name, such as '-I lib'")
	return cmd
}
