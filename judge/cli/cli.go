// Package cli is the cpjudge command: its flags and exit statuses, with a file
// for each subcommand. It is below judge so that it can use the internal packages.
package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/ui/present"
)

const version = "1.0.0"

// An exitStatus is returned as an error once everything has been said.
type exitStatus int

const (
	exitFailed      exitStatus = 1 // the solution, or a script's expectation
	exitBroken      exitStatus = 2 // the usage, the problem or the judge
	exitInterrupted exitStatus = 130
)

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

// Main runs the command line in os.Args, and returns the exit status.
// The manual is a file system with a Markdown file for each topic in the folder docs.
func Main(manual fs.FS) int {
	ctx, stop := interruptible()
	defer stop()
	cmd, err := rootCommand(manual).ExecuteContextC(ctx)
	if status, ok := errors.AsType[exitStatus](err); ok || err == nil {
		return int(status)
	}
	if ctx.Err() != nil {
		fmt.Fprintln(os.Stderr, "interrupted")
		return int(exitInterrupted)
	}
	abandonReports(cmd, os.Args[1:], err)
	printRefusal(cmd, os.Args[1:], err)
	complain(err)
	return int(exitBroken)
}

func complain(err error) { present.NewTerminal(os.Stderr).Say(files.Explain(err).Error()) }

func rootCommand(manual fs.FS) *cobra.Command {
	root := &cobra.Command{
		Use:   "cpjudge",
		Short: "A competitive-programming judge for your own machine",
		Long: `cpjudge gives a solution the verdict that the real judge would, with the reason.

A problem is one txtar file: its limits, checker and cases, and a script that can be run.
Exit status: 0 passed; 1 the solution or an expectation failed; 2 bad usage, a bad problem or JE.

The manual: cpjudge help ` + topicList(manual),
		Example: `  cpjudge import page.html --lang cpp
  cpjudge submit
  cpjudge stress --against brute.py`,
		Version:       fullVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	cobra.EnableCommandSorting = false
	root.AddCommand(submitCommand(), tryCommand(), stressCommand(), runCommand(),
		newCommand(), startCommand(), addCommand(), showCommand(), editCommand(), rmCommand(),
		importCommand(), exportCommand(), listenCommand(), bundleCommand(), doctorCommand())
	addAliases(root)
	completeCaseFlags(root)
	root.SetHelpCommand(helpCommand(manual))
	root.SetFlagErrorFunc(usageError)
	return root
}

func fullVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return fmt.Sprintf("%s (%.12s)", version, setting.Value)
			}
		}
	}
	return version
}

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w\nusage: %s\nsee '%s --help'", err, cmd.UseLine(), cmd.CommandPath())
}

// argsBetween is cobra.RangeArgs with the usage line in its error.
func argsBetween(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return usageError(cmd, errors.New("too few arguments"))
		case len(args) > most:
			return usageError(cmd, fmt.Errorf("unexpected argument %q", args[most]))
		}
		return nil
	}
}
