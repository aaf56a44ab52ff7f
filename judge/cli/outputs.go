package cli

import (
	"cmp"
	"io"
	"math"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"cpjudge/judge"
	"cpjudge/judge/internal/ui/page"
	"cpjudge/judge/internal/ui/present"
	"cpjudge/judge/internal/ui/reportfile"
)

// outputs are the flags that choose how results are given.
type outputs struct {
	json             jsonFlag
	verbose, full    bool
	junit, csv, html reportfile.File
}

func (o *outputs) register(cmd *cobra.Command, verboseUsage string) {
	o.junit.Kind = reportfile.JUnit
	cmd.Flags().Var(&o.junit, o.junit.Flag, "also write JUnit XML to `FILE`")
	cmd.Flags().BoolVarP(&o.verbose, "verbose", "v", false, verboseUsage)
	o.registerHTML(cmd)
}

func (o *outputs) registerHTML(cmd *cobra.Command) {
	o.html.Kind = reportfile.HTML
	cmd.Flags().Var(&o.html, o.html.Flag, "also write a page to look at to `FILE`")
}

// writePage writes the page that a function makes, if one was asked for.
func (o *outputs) writePage(newPage func() *page.Page) error {
	if o.html.Path == "" {
		return nil
	}
	p := newPage()
	defer p.Close()
	return o.html.Write(p)
}

func (o *outputs) registerFull(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&o.full, "full", false, "show a failing case's input, answer, output and stderr unclipped")
}

// wholeCases returns how many cases of each verdict are to keep all their data, which is as many as are shown.
func (o *outputs) wholeCases() int {
	switch {
	case !o.full:
		return 0
	case o.verbose:
		return math.MaxInt
	}
	return present.MaxDetailed
}

func (o *outputs) registerCSV(cmd *cobra.Command) {
	o.csv.Kind = reportfile.CSV
	cmd.Flags().Var(&o.csv, o.csv.Flag, "also write a row for each solution to `FILE`")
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

func (o *outputs) reportFiles() reportfile.Set { return reportfile.Asked(&o.junit, &o.csv, &o.html) }

// abandonReports voids the earlier reports of a command that failed.
func abandonReports(cmd *cobra.Command, args []string, cause error) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if f, isReport := flag.Value.(*reportfile.File); isReport {
			f.Path = cmp.Or(f.Path, flagValue(args, flag.Name)) // a bad flag stops the reading of those after it
			f.Abandon(cause)
		}
	})
}

// flagValue finds a flag's last value in a command line that could not be parsed.
func flagValue(args []string, name string) (value string) {
	for i, arg := range args {
		if arg == "--" {
			break
		}
		if joined, ok := strings.CutPrefix(arg, "--"+name+"="); ok {
			value = joined
		} else if arg == "--"+name && i+1 < len(args) {
			value = args[i+1]
		}
	}
	return value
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
