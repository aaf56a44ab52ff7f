// Package script interprets problem files with testscript, which it extends
// with the declarations and with commands such as judge and check.
//
// To run judge scripts from your own tests:
//
//	func TestProblems(t *testing.T) { script.Test(t, "testdata") }
package script

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/run/ordered"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/setter/weak"
	"cpjudge/judge/problem"
)

// A Status is how a script or one of its steps came out. Worse ones are greater.
type Status uint8

// The statuses.
const (
	Skipped Status = iota + 1
	Passed
	Failed // an expectation was not met
	Broken // the script, its problem or the judge is at fault
)

func (s Status) String() string { return []string{"", "skipped", "passed", "failed", "broken"}[s] }

// MarshalText gives the status's name.
func (s Status) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// A Report is the outcome of one script. All its text but Path is safe to print.
type Report struct {
	Path   string
	Status Status
	Steps  []Step
	Notes  []string
	Log    string // testscript's, if Options.Verbose
	// Warnings tell of weak tests. They change the Status only with Options.Strict.
	Warnings []string
}

// A Step is a judge, check or validate line that ran, or any other line that failed.
type Step struct {
	Line    int // 0 for the script as a whole, and in a package
	Status  Status
	Source  string        // what was judged or checked
	Want    string        // the verdict that a judge line expects
	Result  *judge.Result // set if a source was judged
	Message string        // why it did not pass, beginning "file:line: "
	Details []string
	// Unchecked says that the source was judged, but that not all of its label could be checked.
	Unchecked bool
	// Warnings depend on the machine, so they change no Status.
	Warnings []string

	timing   *timing // of an accepted or a too slow solution
	findings []weak.Finding
}

// Options adjust Run.
type Options struct {
	Jobs      int
	KeepGoing bool // go on after a failed line
	Strict    bool // fail if the tests are weak
	Verbose   bool
	Progress  func(judge.Progress) // may be nil
	Step      func(Step)           // told of each step as it ends; may be nil
}

// Run executes the whole of a problem's script, which no one has declared yet.
// A script that judges and checks nothing is Broken.
func Run(ctx context.Context, p *problem.Problem, opts Options) Report {
	workers, err := pool.New(pool.Options{Jobs: opts.Jobs, Shared: true})
	if err != nil {
		return Report{Path: p.Path, Status: Broken, Steps: []Step{{Status: Broken, Message: text.Escape(err.Error())}}}
	}
	defer workers.Close()
	queue := workers.NewQueue()
	var report Report
	Start(ctx, workers, queue, p, opts, func(finished Report) { report = finished })
	queue.Wait()
	return report
}

// Start is like [Run], but lets several scripts share the workers. It returns when the last line
// has been read, and the queue calls done after the scripts that were started earlier are done.
//
// Deprecated: It is for cpjudge's own use, and takes types that no other module can make. Use [Run].
func Start(ctx context.Context, workers *pool.Pool, queue *ordered.Queue, p *problem.Problem, opts Options,
	done func(Report),
) {
	r := newRecorder(ctx, p.Path, workers, queue, opts)
	in := newInterpreter(p, r, running, p.Script())
	if in.lint() {
		in.reviews = true
		in.interpret(func(line) bool { return true })
	}
	if !in.skipped {
		in.validate(0) // for what was declared after the last judge line
	}
	queue.Then(func() {
		report := r.report(in.skipped, p.Notes)
		if opts.Verbose {
			report.Log = in.log.through(r.stoppedAt)
		}
		done(report)
	})
}

// Declare executes only the declarations at the top of a problem's script,
// and notes which sources it expects to be accepted. It runs no program.
func Declare(p *problem.Problem) error {
	r := newRecorder(context.Background(), p.Path, nil, ordered.NewQueue(1), Options{})
	defer r.cancel()
	in := newInterpreter(p, r, declaring, p.Script())
	endsTop := func(l line) bool { return l.command != "" && l.command != "waive" && !l.declares() }
	top := slices.IndexFunc(in.lines, endsTop)
	if top < 0 {
		top = len(in.lines)
	}
	p.Notes = append(p.Notes, strandedDeclarations(p.Path, in.lines[top:])...)
	if in.lint() {
		// A judge line with a condition or a variable in it may depend on lines that are not run.
		in.interpret(func(l line) bool {
			return l.number <= top || l.command == "judge" && l.conditions == "" && !strings.Contains(l.text, "$")
		})
	}
	return r.err()
}

// strandedDeclarations warns of declarations that seem to apply to the whole problem,
// but that Declare never reaches because another kind of line comes first.
func strandedDeclarations(path string, rest []line) []string {
	const format = "%s:%d: only 'cpjudge run' uses this %s line, because it comes after line %d; move it to the top"
	var notes []string
	judged := false
	for _, l := range rest {
		judged = judged || l.acts()
		if l.declares() && !judged || l.command == "cases" { // cases that are left out matter wherever they stand
			notes = append(notes, fmt.Sprintf(format, path, l.number, l.command, rest[0].number))
		}
	}
	return notes
}

// Override executes one more declaration, whose paths are relative to the working folder.
func Override(p *problem.Problem, declaration string) error {
	r := newRecorder(context.Background(), "", nil, ordered.NewQueue(1), Options{})
	defer r.cancel()
	in := newInterpreter(p, r, overriding, declaration)
	if len(in.lines) != 1 || !in.lines[0].declares() {
		return fmt.Errorf("%q is not one declaration", declaration)
	}
	if in.lines[0].command == "input" && p.Input != nil {
		// The line adds to a description that a snapshot may hold.
		copied, err := copyOf(p.Input)
		if err != nil {
			return err
		}
		p.Input = copied
	}
	in.interpret(func(line) bool { return true })
	return r.err()
}
