package cli

import (
	"cmp"
	"context"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cpjudge/judge"
	"cpjudge/judge/importer"
	"cpjudge/judge/internal/run/observe"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/ui/class"
	"cpjudge/judge/internal/ui/present"
	"cpjudge/judge/problem"
)

// A submission is one call of the submit command.
type submission struct {
	overrides
	outputs
	classFlags
	subject
	build                buildFlags
	given                subject // on the command line
	cases                []string
	jobs                 jobCount
	all, failFast, watch bool
	sandbox, noChecks    bool

	entries []class.Entry     // under --each, in the place of sources
	first   string            // the case to run before the others
	watcher func(path string) // under --watch, told of each file that matters
}

func submitCommand() *cobra.Command {
	var s submission
	cmd := &cobra.Command{
		Use:   "submit [PROBLEM] [SOURCE... | -- COMMAND [ARG...]]",
		Short: "Judge a solution, or several",
		Long: `Submit judges a solution on every case of a problem.

PROBLEM is a txtar file, a folder of input and answer pairs, or a problem package.
SOURCE is a source file, a Go package folder or an executable.
Without PROBLEM, a.py is judged on a.txtar, or on its folder's only problem.
Without SOURCE, the solution that was saved last is (see 'cpjudge help contest').
After three TLEs the remaining cases are skipped.
Several sources get a row each, and the exit status is 0 only if all pass.`,
		Example: `  cpjudge submit
  cpjudge submit sum.cpp
  cpjudge submit sum.txtar sum.cpp --case 'example/*' --debug
  cpjudge submit tests/ --checker 'float abs=1e-6' -- ruby sum.rb
  cpjudge submit sum.txtar sum.py --watch
  cpjudge submit sum.txtar class/*.py --csv marks.csv
  cpjudge submit sum.txtar --each export.zip --sandbox --feedback feedback/`,
		ValidArgsFunction: completeSubject,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if s.given, err = parseSubject(cmd.Context(), args, cmd.ArgsLenAtDash()); err != nil {
				return usageError(cmd, err)
			}
			if cmd.Flags().Changed("each") {
				return s.submitEach(cmd.Context(), cmd)
			}
			if s.watch {
				return s.submitOnEachSave(cmd.Context())
			}
			if err := s.choose(); err != nil {
				return err
			}
			return s.submit(cmd.Context())
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&s.cases, "case", nil, "judge only the cases that match `GLOB` (may be repeated)")
	flags.BoolVar(&s.all, "all", false, "run every case, even after three TLEs or in a group that has failed")
	flags.BoolVar(&s.failFast, "fail-fast", false, "stop at the first failing case")
	flags.BoolVar(&s.watch, "watch", false, "judge again on each save")
	s.build.register(cmd)
	cmd.Flags().BoolVar(&s.noChecks, "no-checks", false, "do not build a C++ method with sanitizers, as LeetCode does")
	s.json.register(cmd, func(w io.Writer, err error) error {
		given, _ := parseSubject(cmd.Context(), flags.Args(), flags.ArgsLenAtDash()) // as read before the error
		return present.RefusedSubmissionJSON(w, given.sources, err)
	})
	registerSandbox(cmd, &s.sandbox)
	s.jobs.register(cmd)
	s.overrides.register(cmd)
	s.outputs.register(cmd, "list every case, and every failure in detail")
	s.registerCSV(cmd)
	s.registerFull(cmd)
	s.classFlags.register(cmd)
	cmd.MarkFlagsMutuallyExclusive("all", "fail-fast")
	return cmd
}

// choose fills in what the command line has left out, and says so.
func (s *submission) choose() error {
	c, err := s.given.choose()
	if err != nil {
		return err
	}
	if c.problem != s.problem {
		s.first = ""
	}
	s.subject = c.subject
	tell(c.told...)
	return nil
}

// names returns what the reports call each solution.
func (s *submission) names() []string {
	if s.command != nil {
		return []string{strings.Join(s.command, " ")}
	}
	names := slices.Clone(s.sources)
	for _, e := range s.entries {
		names = append(names, e.Name)
	}
	return names
}

// inputs returns the paths that no report may take.
func (s *submission) inputs() []string {
	inputs := append([]string{s.problem, problemPath(s.problem)}, s.sources...)
	if s.each != "" {
		inputs = append(inputs, s.each)
	}
	return inputs
}

// submit judges once, and reports in every form that was asked for. Its error may be an exitStatus.
func (s *submission) submit(ctx context.Context) error {
	if err := s.reportFiles().Prepare(s.inputs()); err != nil {
		return err
	}
	report := s.newReport()
	defer report.close()
	err := s.judgeAll(ctx, report)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		for _, name := range s.names() {
			report.add(name, judge.Result{}, err)
		}
	}
	s.first = cmp.Or(report.firstFailure, s.first)
	return report.finish()
}

// judgeAll adds each solution's result to the report. An error means that none could be judged.
func (s *submission) judgeAll(ctx context.Context, report *submitReport) error {
	reading := importer.Options{Untimed: s.time != "", OwnChecker: s.checker != "", Status: report.live.Status}
	opened, err := load(ctx, s.problem, reading)
	if err != nil {
		return err
	}
	defer opened.Close()
	p := opened.Problem
	if err := s.apply(p); err != nil {
		return err
	}
	solutions := s.solutions(p)
	if s.watcher != nil {
		for _, path := range p.Sources() {
			s.watcher(path)
		}
	}
	if err := s.reportFiles().Spare(p); err != nil {
		return err
	}
	opts, err := s.options(p)
	if err != nil {
		return err
	}
	workers, err := pool.New(pool.Options{
		Jobs: int(s.jobs), Shared: len(solutions) > 1, Sandbox: s.sandbox, Secrets: []string{s.each, s.feedback},
	})
	if err != nil {
		return err
	}
	defer workers.Close()

	description, queue := spec.Of(p), workers.NewQueue()
	ctx = observe.With(ctx, observe.Options{
		WholeCases: s.wholeCases(), WholeSamples: s.feedback != "", Watch: outsideArchive(p, s.watcher),
	})
	if len(solutions) > 1 { // one would rather be built first, in case it does not compile
		shared := judge.OpenIn(workers, description)
		defer shared.Close()
		opts.Progress = report.progress
		if opts.Cases, err = shared.Make(ctx, opts); err != nil {
			return err
		}
	}
	if report.feedback, err = s.newFeedback(); err != nil {
		return err
	}
	if s.entries != nil && !workers.Sandboxed() {
		report.live.Clear()
		present.NewTerminal(os.Stderr).Notes([]string{runsAsYou})
	}
	report.begin(p, opts.Cases)
	for i, src := range solutions {
		if ctx.Err() != nil {
			break
		}
		queue.Go(func(show func(func())) func() {
			session := judge.OpenIn(workers, description)
			defer session.Close()
			opts := opts
			opts.Progress = func(p judge.Progress) { show(func() { report.progress(p) }) }
			var (
				result judge.Result
				err    error
			)
			if s.entries != nil {
				result, err = s.entries[i].Judge(ctx, session, workers.Builder().Config, src, opts)
			} else {
				result, err = session.Submit(ctx, src, opts)
			}
			return func() {
				if ctx.Err() == nil { // or else it was cut short
					report.add(src.String(), result, err)
				}
			}
		})
	}
	queue.Wait()
	return nil
}

// solutions returns what there is to judge, in the order given.
func (s *submission) solutions(p *problem.Problem) []judge.Source {
	var solutions []judge.Source
	if s.command != nil {
		solutions = append(solutions, judge.Source{Command: s.command})
	}
	for _, arg := range s.sources {
		solutions = append(solutions, source(p, arg))
	}
	for _, e := range s.entries {
		solutions = append(solutions, judge.Source{Name: e.Name})
	}
	for i := range solutions {
		src := &solutions[i]
		*src = s.build.applyTo(*src)
		src.NoChecks = s.noChecks
		if src.Name == "" { // else it is in the problem file, or one of its Sources
			src.Watch = s.watcher
		}
	}
	return solutions
}

func (s *submission) options(p *problem.Problem) (opts judge.Options, err error) {
	opts = judge.Options{Cases: p.Cases, Jobs: int(s.jobs)}
	if s.cases != nil {
		opts.Cases, err = p.Select(s.cases...)
	}
	if i := slices.IndexFunc(opts.Cases, func(c problem.Case) bool { return c.Name == s.first }); i > 0 {
		opts.Cases = slices.Concat(opts.Cases[i:i+1], opts.Cases[:i], opts.Cases[i+1:])
	}
	switch {
	case s.all:
		opts.Skip = judge.Never
	case s.failFast:
		opts.Skip = judge.AfterFirstFailure
	}
	return opts, err
}
