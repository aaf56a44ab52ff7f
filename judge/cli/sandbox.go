package cli

import "github.com/spf13/cobra"

func registerSandbox(cmd *cobra.Command, on *bool) {
	cmd.Flags().BoolVar(on, "sandbox", false, "confine solutions and their compilers (see 'cpjudge help sandbox')")
}
