// Package script interprets problem files with testscript, which it extends
// with the declarations and with the commands judge and check.
//
// To run judge scripts from your own tests:
//
//	func TestProblems(t *testing.T) { script.Test(t, "testdata") }
package script

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge"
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
}

// A Step is a judge or check line that ran, or any other line that failed.
type Step struct {
	Line    int // 0 for the script as a whole
	Status  Status
	Source  string        // what was judged or checked
	Want    string        // the verdict that a judge line expects
	Result  *judge.Result // set if a source was judged
	Message string        // why it did not pass, beginning "file:line: "
	Details []string
}

// Options adjust Run.
type Options struct {
	Jobs      int
	KeepGoing bool // go on after a failed line
	Verbose   bool
	Progress  func(judge.Progress) // may be nil
	Step      func(Step)           // told of each step as it ends; may be nil
}

// Run executes the whole of a problem's script, which no one has declared yet.
// A script that judges and checks nothing is Broken.
func Run(ctx context.Context, p *problem.Problem, opts Options) Report {
	in := newInterpreter(ctx, p, opts)
	if in.lint() {
		in.interpret(func(line) bool { return true })
	}
	if in.worst() < Failed && in.checks > 0 && !in.skipped {
		if err := in.validate(); err != nil {
			in.record(Step{Status: Broken, Message: err.Error()})
		}
	}
	r := Report{Path: p.Path, Status: in.worst(), Notes: escapeAll(p.Notes), Log: in.log}
	switch {
	case r.Status >= Failed:
	case in.checks > 0:
		r.Status = Passed
	case in.skipped:
		r.Status = Skipped
	default:
		r.Status = Broken
		in.record(Step{Status: Broken, Message: p.Path + ": nothing was judged or checked: add a line such as \"judge solution.cpp\""})
	}
	r.Steps = in.steps
	return r
}

// Declare executes only the declarations at the top of a problem's script,
// and notes which sources it expects to be accepted. It runs no program.
func Declare(p *problem.Problem) error {
	in := newInterpreter(context.Background(), p, Options{})
	in.declaring = true
	top := slices.IndexFunc(in.lines, func(l line) bool { return l.command != "" && !l.declares() })
	if top < 0 {
		top = len(in.lines)
	}
	for _, l := range in.lines[top:] {
		if l.command == "judge" || l.command == "check" {
			break
		}
		if l.declares() {
			p.Notes = append(p.Notes, fmt.Sprintf("%s:%d: only 'cpjudge run' uses this %s line, because it comes after line %d; move it to the top",
				p.Path, l.number, l.command, top+1))
		}
	}
	if in.lint() {
		// A judge line with a condition or a variable in it may depend on lines that are not run.
		in.interpret(func(l line) bool {
			return l.number <= top || l.command == "judge" && l.conditions == "" && !strings.Contains(l.text, "$")
		})
	}
	return in.err()
}

// Override executes one more declaration, given on the command line, whose paths are relative to the working folder.
func Override(p *problem.Problem, declaration string) error {
	in := newInterpreter(context.Background(), p, Options{})
	in.lines, in.overriding = parseLines(declaration), true
	if len(in.lines) != 1 || !in.lines[0].declares() {
		return fmt.Errorf("%q is not one declaration", declaration)
	}
	in.interpret(func(line) bool { return true })
	return in.err()
}

func (in *interpreter) worst() (worst Status) {
	for _, s := range in.steps {
		worst = max(worst, s.Status)
	}
	return worst
}

func (in *interpreter) err() error {
	if len(in.steps) == 0 {
		return nil
	}
	return errors.New(in.steps[0].Message)
}
