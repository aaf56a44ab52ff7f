// Package stress searches for an input on which a solution fails, and shrinks it.
//
// The search (find.go) mixes three kinds of input, and shares its time among them (schedule.go): many quick
// ones, the extremes of the input lines, and large ones that the reference can still manage (reach.go).
// Each is tried in the same way (trial.go): against the reference's answer if there is one, and in any case
// for a crash, a limit, a failed check, and state left over between tests (leftover.go, one_process.go).
// The first failure is shrunk (shrink.go), or if it is a TLE, timed at smaller sizes (growth.go).
//
// Run number k depends only on the seed and on k, and runs are accepted in order, so the outcome does
// not depend on how many go at once. Only a slow program, or a budget of time, lets the clock change that.
package stress

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/inputlines"
	"cpjudge/judge/internal/method/signature"
	"cpjudge/judge/internal/run/observe"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// Options say what to search.
type Options struct {
	Solution judge.Source
	// Reference gives the answers. If nil, the problem's own accepted solution
	// does; and without one, only RE, TLE, MLE and OLE can be found.
	Reference *judge.Source
	// Generator is called with a seed. If nil, the problem's description makes the inputs.
	Generator *judge.Source
	// Case, if set, names a stored case to shrink, and nothing is generated.
	Case     string
	Full     bool // the failure's excerpts are not clipped
	Seed     int64
	Runs     int
	Jobs     int
	Sandbox  bool         // confine the solution and the reference
	Progress func(Result) // told how things stand after each run, never concurrently; may be nil

	For          time.Duration // if not 0, the search ends after this time, even with Runs left
	OnlyExtremes bool          // try every extreme, even after a failure, and nothing else
	Hack         bool          // an input that only another contestant would send counts as a failure, not as a note
	NoChecks     bool          // do not run C, C++ and Rust with checks for overflows and bounds as well
	Group        string        // if set, inputs keep to this group's rules, and are to be saved into it
}

// A Result is what a search found.
type Result struct {
	Verdict   judge.Verdict // AC if no input failed
	Seed      int64
	Runs      int    // how many inputs were judged, up to the first that failed
	Reference string // empty if outputs were not checked
	Case      string // the stored case that was judged, if nothing was generated
	Notes     []string

	Input, Answer []byte           // of the smallest failure; Answer is nil without a reference
	Failure       judge.CaseResult // what the solution did on it
	Warnings      []string         // the compiler's, if an input failed
	FoundSize     problem.Size     // of the input before shrinking
	ShrinkRuns    int
	SaveAs        string // the name for p.Add that keeps the rules it was judged by, or "" if none does

	// Unchecked are the rules that the failing input may break, since the input lines do not have them.
	Unchecked []string

	Extremes []Extreme // those that were tried
	Growth   []Timing  // of a TLE, if its time follows a power of the size
	Coverage string    // if nothing failed, how large the inputs were, in a sentence or two
}

// An Extreme is what the solution did on one input at the bounds.
type Extreme struct {
	Shape    string // such as "n = 200000, all values equal"
	Verdict  judge.Verdict
	CPU      time.Duration
	Memory   problem.Size
	Compared bool // if not, AC means only that it ended well
}

// A search is one call of Search.
type search struct {
	Options
	Result  Result
	problem *problem.Problem // for its own solutions and cases
	spec    spec.Spec
	workers *pool.Pool
	session *judge.Session

	solution, checked, reference, generator *judge.Program
	referenceSource                         judge.Source
	unchecked                               atomic.Pointer[string] // the first reason why the checks could not run

	site     *signature.Signature // set if inputs are to be in the site's notation
	extremes []inputlines.Extreme
	samples  [][]byte // stored inputs to change a little, as the description has them
	hints    inputlines.Hints
	earlier  []problem.Case // what a LeetCode method is given before an input, in the same process
	splits   bool           // the tests of an input can be run apart

	callTypes signature.CallTypes // of a design
	isRandom  atomic.Bool         // the solution has given two results for one input

	referenceReach *reach
	failsSlowly    atomic.Bool  // so the reference is not even asked beyond its reach
	quick          *reach       // of both programs, for an input to count as quick
	startup        atomic.Int64 // the CPU time that the smallest input took
	next           int          // the number of the next random input

	found  trial  // the failure in the Result
	growth string // of its time, in words
}

// Search runs until an input fails or Runs have passed. If ctx is cancelled,
// it returns the error with the best Result so far. Any other error means that
// the problem, the reference or the generator is at fault.
//
// Inputs are judged by the rules of the next case that p.Add would put under "stress/" in the Group,
// or by those of Case.
func Search(ctx context.Context, p *problem.Problem, opts Options) (Result, error) {
	const inputLines = 40 // the input is the point of the search
	s := &search{Options: opts, problem: p, Result: Result{Seed: opts.Seed}}
	start, err := s.beginning()
	if err != nil {
		return s.Result, err
	}
	s.referenceReach, s.quick = newReach(s.spec.Limits.Time), newReach(slowRun)
	if s.For > 0 {
		s.quick.time /= 5 // the clock has its say in any case
	}
	shown := observe.Options{InputLines: inputLines}
	if opts.Full {
		shown.WholeCases = 1
	}
	ctx = observe.With(ctx, shown)
	done, err := s.open()
	if err != nil {
		return s.Result, err
	}
	defer done()
	err = s.run(ctx, start)
	return s.Result, err
}

// open starts the workers and the session, which done closes.
func (s *search) open() (done func(), err error) {
	if s.workers, err = pool.New(pool.Options{Jobs: s.Jobs, Sandbox: s.Sandbox}); err != nil {
		return nil, err
	}
	s.session = judge.OpenIn(s.workers, s.spec)
	return func() {
		s.session.Close()
		s.workers.Close()
	}, nil
}

// aimAt takes the rules of the next case of a kind, such as "stress/", in the Group. It returns that case's folder.
func (s *search) aimAt(kind string) (folder string, err error) {
	if folder, err = spec.Of(s.problem).FolderIn(s.Group, kind); err == nil {
		s.spec, err = spec.ForNewCase(s.problem, folder, nil)
	}
	return folder, err
}

// beginning sets the rules to judge by. It returns the way to a first failure, if the problem has what that needs.
func (s *search) beginning() (start func(context.Context) error, err error) {
	start = s.find
	if s.Case == "" {
		s.Result.SaveAs, err = s.aimAt("stress/")
	} else {
		start, err = s.fromStored()
	}
	const advice = "%s does not describe its input: add input lines (see 'cpjudge help stress'), or %s\n" +
		"to take them from its statement: cpjudge import PAGE --into %[1]s\n" +
		"for an array in each of t tests, 'cpjudge edit' it to have:\n" +
		"  input t:1..100\n  input repeat t\n  input n:1..1000\n  input a[n]:1..1e9"
	switch {
	case err != nil || s.spec.Input != nil:
	case s.OnlyExtremes:
		err = fmt.Errorf(advice, s.spec.Name, "leave out --extremes")
	case s.Case == "" && s.Generator == nil && draftOf(s.problem) != "":
		err = fmt.Errorf("%s has only a draft of its input lines:\n%s"+
			"finish them with 'cpjudge edit', and take away their '#'; or give a generator with --gen",
			s.spec.Name, draftOf(s.problem))
	case s.Case == "" && s.Generator == nil:
		err = fmt.Errorf(advice, s.spec.Name, "give a generator with --gen")
	case s.Case != "" && len(s.spec.Validators) == 0:
		err = fmt.Errorf(advice, s.spec.Name, "a validator, so that a shrunk input is known to be valid")
	}
	return start, err
}

func (s *search) run(ctx context.Context, start func(context.Context) error) error {
	if err := s.build(ctx); err != nil || s.Result.Verdict == judge.CE {
		return err
	}
	defer s.noteUnchecked()
	if err := s.chooseNotation(s.solution, s.reference); err != nil {
		return err
	}
	if err := start(ctx); err != nil || s.Result.Input == nil {
		return err
	}
	if err := s.refuseRandom(ctx); err != nil {
		return err
	}
	s.Result.Warnings = s.solution.Warnings()
	defer func() {
		s.answerLast(ctx)
		s.explain(ctx)
		isGiven := s.generator != nil && s.found.remake == nil || s.Case != ""
		if !isGiven || problem.Size(len(s.Result.Input)) != s.Result.FoundSize {
			s.Result.Unchecked = s.uncheckedRules()
		}
	}()
	return s.shrinkInTime(ctx)
}

func (s *search) uncheckedRules() []string {
	if s.spec.Input == nil {
		return nil
	}
	return s.spec.Input.Unchecked()
}

var draftLine = lazy.Regexp(`(?m)^# (?:input |Note: the input lines are only a draft).*\n`)

// draftOf returns the input lines that import has left in comments, with its note of what they lack.
func draftOf(p *problem.Problem) string {
	return strings.Join(draftLine().FindAllString(p.Script(), -1), "")
}
