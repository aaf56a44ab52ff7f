package cli

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/ui/present"
	"cpjudge/judge/problem"
)

// outputs are the flags that choose how results are given.
type outputs struct {
	json          jsonFlag
	verbose, full bool
	junit, csv    reportFile
}

func (o *outputs) register(cmd *cobra.Command, verboseUsage string) {
	o.junit.reportKind = junitReport
	cmd.Flags().Var(&o.junit, o.junit.flag, "also write JUnit XML to `FILE`")
	cmd.Flags().BoolVarP(&o.verbose, "verbose", "v", false, verboseUsage)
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
	o.csv.reportKind = csvReport
	cmd.Flags().Var(&o.csv, o.csv.flag, "also write a row for each solution to `FILE`")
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

// reportFiles returns those that were asked for.
func (o *outputs) reportFiles() []*reportFile {
	return slices.DeleteFunc([]*reportFile{&o.junit, &o.csv}, func(f *reportFile) bool { return f.path == "" })
}

// prepareFiles refuses, before anything is judged, a report that must not or cannot be written.
// The inputs are the files, and the folders of cases or sources, that the command is to read.
func (o *outputs) prepareFiles(inputs []string) error {
	reports := o.reportFiles()
	for _, f := range reports {
		f.inputs = inputs
	}
	places := make([]place, len(reports))
	for i, f := range reports {
		var err error
		if places[i], err = f.check(); err != nil {
			return f.wrap(err)
		}
	}
	if len(places) == 2 && places[0].collidesWith(places[1]) {
		return errors.New("--junit and --csv need a FILE each")
	}
	for i, f := range reports {
		if err := f.prepare(places[i]); err != nil {
			return f.wrap(err)
		}
	}
	return nil
}

func (at place) collidesWith(other place) bool {
	a, b := at.path, other.path
	return at.occupant != stream && (a == b || files.Same(a, b) || isBelow(a, b) || isBelow(b, a))
}

// spareProblem refuses a report that is one of a problem's files under another name, as an empty answer can be.
func (o *outputs) spareProblem(p *problem.Problem) error {
	for _, f := range o.reportFiles() {
		info, err := os.Stat(f.path)
		if err != nil || info.Size() > 0 || isStream(f.path) {
			continue
		}
		paths := p.Sources()
		for _, c := range p.Cases {
			paths = append(paths, c.Input.Path)
			if c.Answer != nil {
				paths = append(paths, c.Answer.Path)
			}
		}
		if i := slices.IndexFunc(paths, func(path string) bool { return files.Same(path, f.path) }); i >= 0 {
			f.inputs = append(slices.Clip(f.inputs), paths[i]) // so that not even this error is written there
			return f.wrap(fmt.Errorf("it would take the place of %s, which is to be read", paths[i]))
		}
	}
	return nil
}

// voidReports keeps earlier reports from outliving a command that failed before it had written its own.
func voidReports(cmd *cobra.Command, args []string, cause error) {
	for _, kind := range []reportKind{junitReport, csvReport} {
		flag := cmd.Flags().Lookup(kind.flag)
		if flag == nil {
			continue
		}
		f := flag.Value.(*reportFile)
		if f.path == "" {
			f.path = flagValue(args, kind.flag) // a bad flag stops the reading of those after it
		}
		if f.path == "" || f.written {
			continue
		}
		if at, err := f.check(); err == nil && at.occupant == earlierReport {
			_ = f.void(at.path, cause) // the cause is the error to tell
		}
	}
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
