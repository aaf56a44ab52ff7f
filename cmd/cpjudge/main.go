// Command cpjudge is a competitive-programming judge for your own machine.
// This package holds only flags and exit statuses, a file for each subcommand.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"cpjudge/judge/report"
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

func main() { os.Exit(int(execute())) }

func execute() exitStatus {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	// Cleaning up takes moments. If something cannot be cancelled, such as the wait for a lock, a later signal kills.
	context.AfterFunc(ctx, func() { time.AfterFunc(2*time.Second, stop) })
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // under "| head", live to clean up

	err := rootCommand().ExecuteContext(ctx)
	if status, ok := errors.AsType[exitStatus](err); ok || err == nil {
		return status
	}
	if ctx.Err() != nil {
		fmt.Fprintln(os.Stderr, "interrupted")
		return exitInterrupted
	}
	complain(err)
	return exitBroken
}

func complain(err error) { report.NewTerminal(os.Stderr).Say(err.Error()) }

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "cpjudge",
		Short: "A competitive-programming judge for your own machine",
		Long: `cpjudge gives a solution the verdict that the real judge would, with the reason.

A problem is one txtar file: its limits, checker and cases, and a script that can be run.
Exit status: 0 passed; 1 the solution or an expectation failed; 2 bad usage, a bad problem or JE.

The manual: cpjudge help ` + topicList(),
		Example: `  cpjudge new sum.txtar
  cpjudge add sum.txtar
  cpjudge submit sum.txtar sum.cpp
  cpjudge stress sum.txtar sum.cpp --against brute.py`,
		Version:       fullVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	cobra.EnableCommandSorting = false
	root.AddCommand(submitCommand(), runCommand(), newCommand(), addCommand(), showCommand(), rmCommand(),
		stressCommand(), importCommand(), listenCommand(), doctorCommand())
	root.SetHelpCommand(helpCommand())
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
