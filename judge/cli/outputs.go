package cli

import (
	"bytes"
	"io"
	"os"

	"github.com/spf13/cobra"

	"cpjudge/judge"
	"cpjudge/judge/internal/present"
)

// outputs are the flags that choose how results are given.
type outputs struct {
	json    jsonFlag
	verbose bool
	junit   string
}

func (o *outputs) register(cmd *cobra.Command, verboseUsage string) {
	cmd.Flags().StringVar(&o.junit, "junit", "", "also write JUnit XML to `FILE`")
	cmd.Flags().BoolVarP(&o.verbose, "verbose", "v", false, verboseUsage)
}

// terminal returns where the report for a person goes, which under --json is nowhere.
func (o *outputs) terminal() *present.Terminal {
	if o.json.on {
		return present.NewTerminal(io.Discard)
	}
	t := present.NewTerminal(os.Stdout)
	t.Verbose = o.verbose
	return t
}

func (o *outputs) writeJUnit(write func(io.Writer) error) error {
	if o.junit == "" {
		return nil
	}
	var document bytes.Buffer
	if err := write(&document); err != nil {
		return err
	}
	return os.WriteFile(o.junit, document.Bytes(), 0o666)
}

func statusOf(v judge.Verdict) error {
	switch {
	case v == judge.AC:
		return nil
	case v.Rejects():
		return exitFailed
	}
	return exitBroken
}
