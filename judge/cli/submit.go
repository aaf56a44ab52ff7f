package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"cpjudge/judge"
	"cpjudge/judge/importer"
	"cpjudge/judge/internal/pool"
	"cpjudge/judge/internal/present"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// A submission is one call of the submit command.
type submission struct {
	overrides
	outputs
	problem, source, language   string
	command, cases              []string
	jobs                        jobCount
	all, failFast, watch, debug bool

	first   string            // the case to run before the others
	watcher func(path string) // under --watch, told of each file that matters
}

func submitCommand() *cobra.Command {
	var s submission
	cmd := &cobra.Command{
		Use:   "submit PROBLEM (SOURCE | -- COMMAND [ARG...])",
		Short: "Judge a solution",
		Long: `Submit judges a solution on every case of a problem.

PROBLEM is a txtar file, a folder of input and answer pairs, or a problem package.
SOURCE is a source file, a Go package folder or an executable.
After three TLEs the remaining cases are skipped.`,
		Example: `  cpjudge submit sum.txtar sum.cpp
  cpjudge submit sum.txtar sum.cpp --case 'example/*' --debug
  cpjudge submit tests/ --checker 'float abs=1e-6' -- ruby sum.rb
  cpjudge submit sum.txtar sum.py --watch`,
		ValidArgsFunction: completeProblem(false),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch dash := cmd.ArgsLenAtDash(); {
			case dash == 1 && len(args) > 1:
				s.problem, s.command = args[0], args[1:]
			case dash <= 0 && len(args) == 2:
				s.problem, s.source = args[0], args[1]
			default:
				return usageError(cmd, errors.New("want a PROBLEM, and then a SOURCE or -- COMMAND"))
			}
			if s.watch {
				return s.submitOnEachSave(cmd.Context())
			}
			result, err := s.submit(cmd.Context())
			if err != nil {
				return err
			}
			return statusOf(result.Verdict)
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&s.cases, "case", nil, "judge only the cases that match `GLOB` (may be repeated)")
	flags.BoolVar(&s.all, "all", false, "run every case, even after three TLEs")
	flags.BoolVar(&s.failFast, "fail-fast", false, "stop at the first failing case")
	flags.BoolVar(&s.watch, "watch", false, "judge again on each save")
	flags.BoolVar(&s.debug, "debug", false, "build C, C++ or Rust with run-time checks, so that an RE names its line")
	flags.StringVar(&s.language, "lang", "", "the source's language `NAME`, such as pypy, whatever its extension")
	s.json.register(cmd, present.RefusedSubmissionJSON)
	s.jobs.register(cmd)
	s.overrides.register(cmd)
	s.outputs.register(cmd, "list every case, and every failure in detail")
	cmd.MarkFlagsMutuallyExclusive("all", "fail-fast")
	_ = cmd.RegisterFlagCompletionFunc("case", completeProblem(true)) // fails only for a flag that does not exist
	return cmd
}

// submit judges once, and reports in every form that was asked for.
func (s *submission) submit(ctx context.Context) (judge.Result, error) {
	terminal := s.terminal()
	result, err := s.judge(ctx, terminal)
	terminal.Clear()
	if ctx.Err() != nil {
		return result, ctx.Err()
	}
	if err != nil {
		result = present.Refused(err)
	}
	junitErr := s.writeJUnit(func(w io.Writer) error { return present.SubmissionJUnit(w, s.problem, result) })
	if junitErr != nil && err == nil {
		result, err = present.Refused(junitErr), junitErr
	}
	if err == nil {
		terminal.Submission(result)
	}
	printErr := s.json.print(func(w io.Writer) error { return present.SubmissionJSON(w, result) })
	return result, errors.Join(err, printErr)
}

func (s *submission) judge(ctx context.Context, terminal *present.Terminal) (judge.Result, error) {
	opened, err := load(ctx, s.problem, importer.Options{Untimed: s.time != "", Status: terminal.Status})
	if err != nil {
		return judge.Result{}, err
	}
	defer opened.Close()
	p := opened.Problem
	if err := s.apply(p); err != nil {
		return judge.Result{}, err
	}
	terminal.Clear()
	present.NewTerminal(os.Stderr).Notes(p.Notes)
	if s.watcher != nil {
		for _, path := range p.Sources() {
			s.watcher(path)
		}
	}

	opts, err := s.options(p)
	if err != nil {
		return judge.Result{}, err
	}
	opts.Progress = terminal.Progress
	src := judge.Source{Command: s.command}
	if s.command == nil {
		src = source(p, s.source)
	}
	src.Language, src.Debug = s.language, s.debug
	if src.Name == "" { // else it is in the problem file
		src.Watch = s.watcher
	}
	workers, err := pool.New(pool.Options{Jobs: int(s.jobs)})
	if err != nil {
		return judge.Result{}, err
	}
	defer workers.Close()
	session := judge.OpenIn(workers, spec.Of(p))
	defer session.Close()
	return session.Submit(ctx, src, opts)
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
