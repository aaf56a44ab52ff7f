package main

import (
	"cmp"
	"context"
	"io"
	"os"

	"github.com/spf13/cobra"

	"cpjudge/judge/importer"
	"cpjudge/judge/problem"
	"cpjudge/judge/report"
	"cpjudge/judge/script"
)

type scriptRun struct {
	outputs
	jobs     jobCount
	terminal *report.Terminal
	reports  []script.Report
}

func runCommand() *cobra.Command {
	var r scriptRun
	cmd := &cobra.Command{
		Use:   "run [SCRIPT | DIR | PACKAGE]...",
		Short: "Run judge scripts",
		Long: `Run executes whole problem files, testscript's own commands included: the
given ones, or every .txtar file in a folder and below it (by default, this one).
For a problem package it judges every submission against its label.

A script can run any command. Trust it as you would a Makefile.`,
		Example: `  cpjudge run testdata
  cpjudge run sum.txtar -v
  cpjudge run package.zip --junit report.xml`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				args = []string{"."}
			}
			return r.run(cmd.Context(), args)
		},
	}
	r.jobs.register(cmd)
	r.register(cmd, "show each script's log")
	return cmd
}

func (r *scriptRun) run(ctx context.Context, args []string) error {
	r.terminal = r.outputs.terminal()
	for _, arg := range args {
		paths, err := []string{arg}, error(nil)
		if !importer.IsPackage(arg) {
			paths, err = script.Find(problemPath(arg))
		}
		if err != nil {
			r.finish(brokenReport(arg, err))
		}
		for _, path := range paths {
			r.terminal.BeginScript(path)
			report := r.runOne(ctx, path)
			r.terminal.Clear()
			if ctx.Err() != nil {
				return ctx.Err()
			}
			r.finish(report)
		}
	}
	if err := r.writeJUnit(func(w io.Writer) error { return report.ScriptsJUnit(w, r.reports) }); err != nil {
		r.finish(brokenReport(r.junit, err))
	}
	r.terminal.Scripts(r.reports)
	var err error
	if r.json {
		err = report.ScriptsJSON(os.Stdout, r.reports)
	}
	return cmp.Or(err, map[script.Status]error{script.Failed: exitFailed, script.Broken: exitBroken}[report.Overall(r.reports)])
}

func (r *scriptRun) runOne(ctx context.Context, path string) script.Report {
	opts := script.Options{Jobs: int(r.jobs), Verbose: r.verbose, Progress: r.terminal.Progress, Step: r.terminal.Step}
	if importer.IsPackage(path) {
		p, done, err := openImported(ctx, path, false, r.terminal)
		if err != nil {
			return brokenReport(path, err)
		}
		defer done()
		opts.KeepGoing = true // for the whole table
		return script.Run(ctx, p, opts)
	}
	p, err := problem.Open(path)
	if err != nil {
		return brokenReport(path, err)
	}
	defer p.Close()
	return script.Run(ctx, p, opts)
}

func brokenReport(path string, err error) script.Report {
	return script.Report{Path: path, Status: script.Broken, Steps: []script.Step{{Status: script.Broken, Message: err.Error()}}}
}

func (r *scriptRun) finish(finished script.Report) {
	r.reports = append(r.reports, finished)
	r.terminal.EndScript(finished, report.NewTerminal(os.Stderr))
}
