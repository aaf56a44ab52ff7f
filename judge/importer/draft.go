package importer

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"

	"cpjudge/judge/check"
	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/setter/audit"
	"cpjudge/judge/internal/setter/expect"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/spec/casefile"
	"cpjudge/judge/problem"
)

// A Draft is an imported problem that has not been stored.
type Draft struct {
	// Notes tell what could not be carried over, or had to be assumed.
	Notes []string

	name     string
	opts     Options
	kind     string // what it was read from
	title    string
	comments []string

	spec     spec.Spec // with its helpers named as in programs, and a zero for each limit that is not known
	labels   []expect.Expectation
	plan     audit.Plan    // what the format checks of its own accord; see Plan
	factors  audit.Factors // if the format has margins of its own, and so bounds in its labels
	programs []archive.Section
	temp     string

	caseNames map[string]int // how many cases have asked for each
	programAt map[string]int // the index in programs of each name
	noted     map[string]bool
}

// Close removes the Draft's temporary files.
func (d *Draft) Close() {
	if d.temp != "" {
		_ = files.RemoveTree(d.temp) // nothing more can be done
	}
}

// Found says what the Draft holds.
func (d *Draft) Found() []string {
	cases := len(d.spec.Cases)
	for _, g := range d.spec.Recipes.Generators {
		cases += g.Cases()
	}
	counts := text.Count(cases, "case")
	if len(d.labels) > 0 {
		counts += ", " + text.Count(len(d.labels), "solution")
	}
	return append([]string{counts + " from " + d.kind}, d.spec.Declarations()...)
}

// Problem returns the problem without storing it, and with its declarations yet
// to be run. It can be used until the Draft is closed, and must be closed too.
func (d *Draft) Problem() (*problem.Problem, error) {
	file, err := d.stored()
	if err != nil {
		return nil, err
	}
	return problem.New(d.name, file, d.spec.Cases)
}

// Declared is Problem for cpjudge's own packages. The problem has no script: it
// is declared already, and the labels say what its solutions should get.
func (d *Draft) Declared() (*problem.Problem, []expect.Expectation, error) {
	p, err := problem.New(d.name, d.file(""), d.spec.Cases)
	if err != nil {
		return nil, nil, err
	}
	if err := d.spec.Declare(p); err != nil {
		p.Close()
		return nil, nil, err
	}
	p.Notes = append(p.Notes, d.generalNotes()...)
	return p, d.labels, nil
}

// Save stores the problem at path, where there must be none.
func (d *Draft) Save(path string) error { return d.SaveContext(context.Background(), path) }

// SaveContext is Save that gives up, and leaves nothing behind, when ctx ends.
func (d *Draft) SaveContext(ctx context.Context, path string) error {
	file, err := d.stored()
	if err != nil {
		return err
	}
	return problem.CreateContext(ctx, path, file, d.spec.Cases)
}

// setLimits takes the limits in seconds and MiB, where 0 leaves one as it is.
func (d *Draft) setLimits(seconds, memory, output float64) error {
	const leastSeconds, leastMiB = 1e-3, 1.0 / 1024
	if seconds != 0 && !(seconds >= leastSeconds && seconds <= units.MaxDuration.Seconds()) {
		return fmt.Errorf("the time limit, %g s, is not from 1 ms to one hour", seconds)
	}
	for _, size := range []float64{memory, output} {
		if size != 0 && !(size >= leastMiB && size <= float64(units.MaxSize/units.MiB)) {
			return fmt.Errorf("the memory or output limit, %.0f MiB, is not from 1 KiB to %v", size, units.MaxSize)
		}
	}
	limits := &d.spec.Limits
	limits.Time = cmp.Or(time.Duration(math.Round(seconds*1e6))*time.Microsecond, limits.Time)
	limits.Memory = cmp.Or(problem.Size(memory*float64(units.MiB)), limits.Memory)
	limits.Output = cmp.Or(problem.Size(output*float64(units.MiB)), limits.Output)
	return nil
}

// setFiles takes the names that stand in for the standard streams, if any do.
func (d *Draft) setFiles(input, output string) error {
	for _, name := range []string{input, output} {
		if name != "" && !spec.IsFileName(name) {
			return fmt.Errorf("the input or output file %q is not a name without a folder", name)
		}
	}
	if input != "stdin" {
		d.spec.InputFile = input
	}
	if output != "stdout" {
		d.spec.OutputFile = output
	}
	return nil
}

// addChecker takes a built-in checker for the cases that match only, or for all if that is empty.
func (d *Draft) addChecker(only, name string, options ...string) error {
	builtin, err := check.Parse(name, options...)
	if err != nil {
		return err
	}
	d.spec.Checkers = spec.WithChecker(d.spec.Checkers, problem.Checker{Only: only, Builtin: builtin})
	return nil
}

func (d *Draft) notef(format string, args ...any) {
	if d.noted == nil {
		d.noted = map[string]bool{}
	}
	if note := fmt.Sprintf(format, args...); !d.noted[note] {
		d.Notes, d.noted[note] = append(d.Notes, note), true
	}
}

func (d *Draft) noteUnused(unused []casefile.Unused) {
	for _, note := range casefile.Notes(unused) {
		d.notef("%s", note)
	}
}

func (d *Draft) status(doing string) {
	if d.opts.Status != nil {
		d.opts.Status(doing)
	}
}

func (d *Draft) tempDir() (_ string, err error) {
	if d.temp == "" {
		d.temp, err = files.TempDir()
	}
	return d.temp, err
}
