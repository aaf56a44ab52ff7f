package cli

import (
	"context"
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"cpjudge/judge/importer"
	"cpjudge/judge/internal/run/ordered"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/ui/page"
	"cpjudge/judge/internal/ui/present"
	"cpjudge/judge/problem"
	"cpjudge/judge/script"
)

// A scriptRun is one call of the run command.
type scriptRun struct {
	outputs
	limits             overrides // of packages
	jobs               jobCount
	sandbox, keepGoing bool
	strict             bool

	workers  *pool.Pool
	queue    *ordered.Queue
	terminal *present.Terminal
	reports  []script.Report
}

func runCommand() *cobra.Command {
	var r scriptRun
	cmd := &cobra.Command{
		Use:   "run [SCRIPT | DIR | PACKAGE]...",
		Short: "Run judge scripts, or check problem packages",
		Long: `Run executes whole problem files, testscript's own commands included: the
given ones, or every .txtar file in a folder and below it (by default, this one).
It gives a problem package, or each one in a folder, a setter's whole check:
validators, examples, answers, labels and time margins ('cpjudge help packages').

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
	cmd.Flags().BoolVar(&r.keepGoing, "keep-going", false, "go on after a failed expectation, and report them all")
	cmd.Flags().BoolVar(&r.strict, "strict", false, "fail if the tests are weak, and do not only warn")
	cmd.Flags().StringVar(&r.limits.time, "time", "", "judge packages under the CPU time limit `D`, such as 2s")
	registerSandbox(cmd, &r.sandbox)
	r.jobs.register(cmd)
	r.register(cmd, "show each script's log")
	r.json.register(cmd, present.RefusedRunJSON)
	return cmd
}

func (r *scriptRun) run(ctx context.Context, args []string) error {
	var targets []target
	for _, arg := range args {
		targets = append(targets, targetsOf(arg)...)
	}
	if err := r.reportFiles().Prepare(scriptInputs(args, targets)); err != nil {
		return err
	}
	workers, err := pool.New(pool.Options{Jobs: int(r.jobs), Shared: true, Sandbox: r.sandbox})
	if err != nil {
		return err
	}
	defer workers.Close()
	r.workers, r.queue, r.terminal = workers, workers.NewQueue(), r.outputs.terminal()
	for _, t := range targets {
		r.start(ctx, t)
	}
	r.queue.Wait()
	r.terminal.Clear()
	if err := ctx.Err(); err != nil {
		return err
	}

	if err := r.writeJUnit(); err != nil {
		r.refuse(ctx, r.junit.Path, err)
	}
	if err := r.writePage(func() *page.Page { return page.OfScripts(r.reports) }); err != nil {
		r.refuse(ctx, r.html.Path, err)
	}
	switch {
	case isContest(args, targets):
		r.terminal.Contest(r.reports)
	case len(r.reports) == 1 && targets[0].isPackage:
		r.terminal.Package(r.reports[0])
	default:
		r.terminal.Scripts(r.reports)
	}
	if err := r.json.print(func(w io.Writer) error { return present.ScriptsJSON(w, r.reports) }); err != nil {
		return err
	}
	switch present.Overall(r.reports) {
	case script.Failed:
		return exitFailed
	case script.Broken:
		return exitBroken
	}
	return nil
}

func (r *scriptRun) writeJUnit() error {
	if r.junit.Path == "" {
		return nil
	}
	document := present.NewScriptsJUnit(r.reports)
	defer document.Close()
	return r.junit.Write(document)
}

// start starts a target. The queue reports on it later.
func (r *scriptRun) start(ctx context.Context, t target) {
	switch {
	case ctx.Err() != nil:
	case t.err != nil:
		r.refuse(ctx, t.path, t.err)
	case t.isPackage:
		r.startPackage(ctx, t.path)
	case r.limits.time != "":
		r.refuse(ctx, t.path, errors.New(t.path+": --time is for packages; a script has its own limit lines"))
	default:
		r.startScript(ctx, t.path)
	}
}

func (r *scriptRun) startScript(ctx context.Context, path string) {
	r.queue.Then(func() { r.begin(ctx, path) })
	p, err := problem.Open(path)
	if err != nil {
		r.refuse(ctx, path, err)
		return
	}
	if err := r.reportFiles().Spare(p); err != nil {
		p.Close()
		r.refuse(ctx, path, err)
		return
	}
	script.Start(ctx, r.workers, r.queue, p, r.options(ctx), func(report script.Report) {
		p.Close()
		r.finish(ctx, report)
	})
}

func (r *scriptRun) startPackage(ctx context.Context, path string) {
	r.queue.Wait() // reading a package can run its programs
	r.begin(ctx, path)
	p, err := load(ctx, path, importer.Options{Untimed: true, Status: r.terminal.Status})
	if err != nil {
		r.refuse(ctx, path, err)
		return
	}
	if err := r.limits.apply(p.Problem); err != nil {
		p.Close()
		r.refuse(ctx, path, err)
		return
	}
	plan := p.draft.Plan()
	if r.limits.time != "" {
		plan.Inference = nil
	}
	opts := r.options(ctx)
	opts.KeepGoing = true // for the whole table
	script.StartPackage(ctx, r.workers, r.queue, p.Problem, p.labels, plan, opts, func(report script.Report) {
		p.Close()
		r.finish(ctx, report)
	})
}

// After an interrupt, what the queue still holds was cut short, and is not reported.

func (r *scriptRun) options(ctx context.Context) script.Options {
	return script.Options{
		Jobs:      r.workers.Jobs(),
		Verbose:   r.verbose,
		KeepGoing: r.keepGoing,
		Strict:    r.strict,
		Progress:  r.terminal.Progress,
		Step: func(s script.Step) {
			if ctx.Err() == nil {
				r.terminal.Step(s)
			}
		},
	}
}

func (r *scriptRun) begin(ctx context.Context, path string) {
	if ctx.Err() == nil {
		r.terminal.BeginScript(path)
	}
}

func (r *scriptRun) finish(ctx context.Context, report script.Report) {
	if ctx.Err() == nil {
		r.reports = append(r.reports, report)
		r.terminal.Clear()
		r.terminal.EndScript(report, present.NewTerminal(os.Stderr))
	}
}

// refuse reports, in its turn, on what could not be opened.
func (r *scriptRun) refuse(ctx context.Context, path string, err error) {
	step := script.Step{Status: script.Broken, Message: err.Error()}
	r.queue.Then(func() { r.finish(ctx, script.Report{Path: path, Status: script.Broken, Steps: []script.Step{step}}) })
}
