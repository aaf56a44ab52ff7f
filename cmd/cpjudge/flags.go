package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"cpjudge/judge"
	"cpjudge/judge/problem"
	"cpjudge/judge/report"
	"cpjudge/judge/script"
)

// overrides are the flags that stand in for a problem's declarations.
type overrides struct{ time, memory, checker string }

func (o *overrides) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&o.time, "time", "", "CPU time limit `D`, such as 2s or 500ms")
	cmd.Flags().StringVar(&o.memory, "memory", "", "memory limit `S`, such as 256MiB")
	cmd.Flags().StringVar(&o.checker, "checker", "", "checker `SPEC`, such as 'float abs=1e-6'")
}

func (o overrides) apply(p *problem.Problem) error {
	quote := func(s string) string { return "'" + strings.ReplaceAll(s, "'", "''") + "'" }
	for _, flag := range []struct{ name, value, declaration string }{
		{"time", o.time, "limit time=" + quote(o.time)},
		{"memory", o.memory, "limit memory=" + quote(o.memory)},
		{"checker", o.checker, "checker " + o.checker},
	} {
		if flag.value != "" {
			if err := script.Override(p, flag.declaration); err != nil {
				return fmt.Errorf("--%s: %w", flag.name, err)
			}
		}
	}
	return nil
}

// jobCount is the value of -j.
type jobCount int

func (j *jobCount) register(cmd *cobra.Command) {
	cmd.Flags().VarP(j, "jobs", "j", "run `N` at once (default: one for each core)")
}

func (j *jobCount) Set(s string) error {
	const most = 1024
	n, err := strconv.Atoi(s)
	*j = jobCount(n)
	if err != nil || n < 1 || n > most {
		return fmt.Errorf("want a number from 1 to %d", most)
	}
	return nil
}

func (j *jobCount) String() string { return strconv.Itoa(int(*j)) }
func (*jobCount) Type() string     { return "N" }

// outputs are the flags that choose how results are given.
type outputs struct {
	json, verbose bool
	junit         string
}

func (o *outputs) register(cmd *cobra.Command, verboseUsage string) {
	cmd.Flags().BoolVar(&o.json, "json", false, "print one JSON object instead of the report")
	cmd.Flags().StringVar(&o.junit, "junit", "", "also write JUnit XML to `FILE`")
	cmd.Flags().BoolVarP(&o.verbose, "verbose", "v", false, verboseUsage)
}

// terminal returns where the report for a person goes, which under --json is nowhere.
func (o outputs) terminal() *report.Terminal {
	if o.json {
		return report.NewTerminal(io.Discard)
	}
	t := report.NewTerminal(os.Stdout)
	t.Verbose = o.verbose
	return t
}

func (o outputs) writeJUnit(write func(io.Writer) error) error {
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

// completeProblem completes PROBLEM, and after it case names or any file.
func completeProblem(thenCases bool) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		switch {
		case len(args) == 0:
			return []string{"txtar", "zip"}, cobra.ShellCompDirectiveFilterFileExt
		case thenCases:
			return caseNames(args[0]), cobra.ShellCompDirectiveNoFileComp
		}
		return nil, cobra.ShellCompDirectiveDefault
	}
}

func caseNames(arg string) (names []string) {
	if p, err := openProblem(arg); err == nil {
		defer p.Close()
		for _, c := range p.Cases {
			names = append(names, c.Name)
		}
	}
	return names
}
