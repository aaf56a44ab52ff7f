package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"cpjudge/judge"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/ui/page"
	"cpjudge/judge/internal/ui/present"
	"cpjudge/judge/problem"
	"cpjudge/judge/stress"
)

// A stressTest is one call of the stress command.
type stressTest struct {
	overrides
	outputs
	build                    buildFlags
	against, generator       string
	seed                     int64
	runs                     int
	jobs                     jobCount
	noSave, sandbox          bool
	stored, group            string
	budget                   duration
	extremes, hack, noChecks bool
	savePossible             bool
}

func stressCommand() *cobra.Command {
	var s stressTest
	cmd := &cobra.Command{
		Use:   "stress [PROBLEM] [SOURCE]",
		Short: "Find the smallest input on which a solution fails",
		Long: `Stress generates inputs until SOURCE fails on one, shrinks it, prints it and
saves it as a case. Ctrl-C keeps the smallest failure so far. Besides small random
inputs, it tries the extremes that the input lines allow, for time and memory too.

Random inputs come from --gen, or else the problem's input lines, or else a file
called PROBLEM.gen.* or gen.*. Answers come from --against, the problem's own accepted
solution, or PROBLEM.brute.* or brute.*. Without answers it finds RE, TLE, MLE, OLE
and state left over between tests. PROBLEM and SOURCE may be left out, as for submit.`,
		Example: `  cpjudge stress sum.cpp
  cpjudge stress sum.txtar sum.cpp --against brute.py --gen gen.py --seed 1`,
		Args:              argsBetween(0, 2),
		ValidArgsFunction: completeSubject,
		RunE: func(cmd *cobra.Command, args []string) error {
			if !cmd.Flags().Changed("seed") {
				s.seed = rand.Int64N(1_000_000)
			}
			if s.runs < 1 {
				return usageError(cmd, errors.New("--runs must be at least 1"))
			}
			if s.budget > 0 && !cmd.Flags().Changed("runs") {
				s.runs = math.MaxInt32
			}
			given, err := parseOneSource(cmd, args)
			if err != nil {
				return err
			}
			c, err := given.choose()
			if err != nil {
				return err
			}
			tell(c.told...)
			return s.run(cmd.Context(), c.problem, c.sources[0])
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&s.against, "against", "", "the `SOURCE` that gives the right answers")
	flags.StringVar(&s.generator, "gen", "", "a `SOURCE` that prints an input, given a seed as its argument")
	flags.Int64Var(&s.seed, "seed", 0, "repeat the search that had seed `N` (default: a random one)")
	flags.IntVar(&s.runs, "runs", 1000, "give up after `N` inputs")
	flags.Var(&s.budget, "for", "search for a time `D`, such as 30s, in place of a number of runs")
	flags.BoolVar(&s.extremes, "extremes", false, "try only the inputs at the bounds, and list them")
	flags.BoolVar(&s.hack, "hack", false, "fail on inputs that collide in hash tables or string hashes, too")
	flags.BoolVar(&s.noChecks, "no-checks", false, "do not also run C, C++ and Rust with overflow and bounds checks")
	flags.BoolVar(&s.noSave, "no-save", false, "do not save the failing input as a case")
	flags.BoolVar(&s.savePossible, "save", false, "save the failing input even if it may break an unchecked rule")
	s.build.register(cmd)
	flags.StringVar(&s.stored, "case", "", "shrink the stored case `NAME`, instead of searching")
	flags.StringVar(&s.group, "group", "", "keep to the bounds of the group `NAME`, and save into it")
	s.registerFull(cmd)
	s.registerHTML(cmd)
	s.json.register(cmd, present.RefusedStressJSON)
	registerSandbox(cmd, &s.sandbox)
	s.jobs.register(cmd)
	s.overrides.register(cmd)
	cmd.MarkFlagsMutuallyExclusive("case", "gen")
	cmd.MarkFlagsMutuallyExclusive("case", "extremes")
	cmd.MarkFlagsMutuallyExclusive("case", "group")
	cmd.MarkFlagsMutuallyExclusive("save", "no-save")
	return cmd
}

func (s *stressTest) run(ctx context.Context, path, solution string) error {
	inputs := []string{path, problemPath(path), solution, s.against, s.generator}
	if err := s.reportFiles().Prepare(slices.DeleteFunc(inputs, func(p string) bool { return p == "" })); err != nil {
		return err
	}
	terminal := s.terminal()
	result, saved := stress.Result{Seed: s.seed}, ""
	p, err := openProblem(path)
	if err == nil {
		defer p.Close()
		result, err = s.search(ctx, p, solution, terminal)
	}
	if terminal.Clear(); s.extremes {
		terminal.Extremes(result.Extremes)
	}
	switch {
	case result.Input != nil: // it stands, even if the shrinking was interrupted
		terminal.Stress(result)
		saved, err = s.save(p, result, terminal)
	case err == nil:
		terminal.Stress(result)
	case ctx.Err() != nil:
		terminal.Say(fmt.Sprintf("no failure in the first %d inputs (--seed %d)", result.Runs, s.seed))
		return err
	}
	if err != nil {
		result.Verdict, result.Failure = judge.JE, judge.CaseResult{Message: err.Error()}
	}
	err = errors.Join(err, s.writePage(func() *page.Page { return page.OfSearch(solution, p, result) }))
	printErr := s.json.print(func(w io.Writer) error { return present.StressJSON(w, result, saved) })
	if err := errors.Join(err, printErr); err != nil {
		return err
	}
	return statusOf(result.Verdict)
}

func (s *stressTest) search(ctx context.Context, p *problem.Problem, solution string,
	terminal *present.Terminal,
) (stress.Result, error) {
	if err := errors.Join(s.apply(p), s.reportFiles().Spare(p)); err != nil {
		return stress.Result{Seed: s.seed}, err
	}
	present.NewTerminal(os.Stderr).Notes(slices.Concat(p.Notes, spec.Of(p).Notes()))
	if err := s.chooseHelpers(ctx, p, solution); err != nil {
		return stress.Result{Seed: s.seed}, err
	}
	opts := stress.Options{
		Solution: s.build.applyTo(source(p, solution)),
		Seed:     s.seed,
		Runs:     s.runs,
		Jobs:     int(s.jobs),
		Sandbox:  s.sandbox,
		Case:     s.stored,
		Full:     s.full,
		Progress: terminal.StressProgress,

		For:          time.Duration(s.budget),
		OnlyExtremes: s.extremes,
		Hack:         s.hack,
		NoChecks:     s.noChecks,
		Group:        s.group,
	}
	if s.against != "" {
		opts.Reference = new(source(p, s.against))
	}
	if s.generator != "" {
		opts.Generator = new(source(p, s.generator))
	}
	terminal.Status("building")
	return stress.Search(ctx, p, opts)
}

// save returns the name of the case that holds the failing input, if one does.
func (s *stressTest) save(p *problem.Problem, r stress.Result, terminal *present.Terminal) (string, error) {
	if s.noSave {
		return "", nil
	}
	if r.Unchecked != nil && !s.savePossible {
		terminal.Say(fmt.Sprintf("not saved: if the input is legal, run this again with --seed %d --save", r.Seed))
		return "", nil
	}
	if r.SaveAs == "" {
		terminal.Say("not saved, since no other name would get the checker and arguments of case " + r.Case)
		return "", nil
	}
	added, err := p.Add(r.SaveAs, r.Input, r.Answer)
	duplicate, isDuplicate := errors.AsType[*problem.DuplicateError](err)
	if isDuplicate && (duplicate.SameAnswer || p.CheckerFor(duplicate.Name).Program != nil) {
		terminal.Say("already saved as case " + duplicate.Name)
		return duplicate.Name, nil
	}
	if err == nil {
		unanswered := ""
		if added.Answer == nil && p.Interactor == nil {
			unanswered = ", with no answer"
		}
		terminal.Say("saved as case " + added.Name + unanswered)
	}
	return added.Name, err
}
