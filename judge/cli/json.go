package cli

import (
	"io"
	"os"
	"slices"
	"strconv"

	"github.com/spf13/cobra"
)

// A jsonFlag is --json, which promises one object on stdout however the command ends.
type jsonFlag struct {
	on      bool
	printed bool
	// refusal writes the command's object for an error that left it nothing to report.
	refusal func(w io.Writer, err error) error
}

func (j *jsonFlag) register(cmd *cobra.Command, refusal func(io.Writer, error) error) {
	j.refusal = refusal
	cmd.Flags().VarPF(j, "json", "", "print one JSON object instead of the report").NoOptDefVal = "true"
}

func (j *jsonFlag) Set(value string) (err error) {
	j.on, err = strconv.ParseBool(value)
	return err
}

func (j *jsonFlag) String() string { return strconv.FormatBool(j.on) }
func (*jsonFlag) Type() string     { return "bool" }
func (*jsonFlag) IsBoolFlag() bool { return true }

// print writes the object, if one was asked for.
func (j *jsonFlag) print(write func(io.Writer) error) error {
	if !j.on {
		return nil
	}
	j.printed = true
	return write(os.Stdout)
}

// printRefusal keeps the promise for a command that failed before it had printed its object.
func printRefusal(cmd *cobra.Command, args []string, cause error) {
	flag := cmd.Flags().Lookup("json")
	if flag == nil {
		return
	}
	j := flag.Value.(*jsonFlag)
	// A bad flag stops the reading of those after it.
	if end := slices.Index(args, "--"); end >= 0 {
		args = args[:end]
	}
	if !j.printed && (j.on || slices.Contains(args, "--json") || slices.Contains(args, "--json=true")) {
		_ = j.refusal(os.Stdout, cause) // the cause is the error to tell
	}
}
