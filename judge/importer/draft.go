package importer

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"cpjudge/judge/internal/archive"
	"cpjudge/judge/internal/files"
	"cpjudge/judge/internal/text"
	"cpjudge/judge/internal/units"
	"cpjudge/judge/problem"
	"cpjudge/judge/script"
)

// A Draft is an imported problem that has not been stored.
type Draft struct {
	// Notes tell what could not be carried over, or had to be assumed.
	Notes []string

	name         string
	opts         Options
	kind         string
	comments     []string
	declarations []string
	solutions    []string // judge lines
	programs     []archive.Section
	cases        []problem.Case
	caseNames    map[string]bool
	temp         string
}

// Close removes the Draft's temporary files.
func (d *Draft) Close() {
	if d.temp != "" {
		_ = files.RemoveTree(d.temp) // nothing more can be done
	}
}

// Found says what the Draft holds.
func (d *Draft) Found() []string {
	counts := text.Count(len(d.cases), "case")
	if len(d.solutions) > 0 {
		counts += ", " + text.Count(len(d.solutions), "solution")
	}
	return append([]string{counts + " from " + d.kind}, d.declarations...)
}

// Problem returns the problem without storing it, and with its declarations yet
// to be run. It can be used until the Draft is closed, and must be closed too.
func (d *Draft) Problem() (*problem.Problem, error) {
	return problem.New(d.name, d.file(), slices.Clone(d.cases))
}

// declared is Problem with its declarations run.
func (d *Draft) declared() (*problem.Problem, error) {
	p, err := d.Problem()
	if err == nil {
		err = script.Declare(p)
	}
	if err != nil {
		p.Close()
	}
	return p, err
}

// Save stores the problem at path, where there must be none.
func (d *Draft) Save(path string) error {
	p, err := d.declared() // never store what could not be opened
	if err != nil {
		return err
	}
	p.Close()
	return problem.Create(path, d.file(), d.cases)
}

func (d *Draft) file() []byte {
	var lines []string
	for _, comment := range d.comments {
		lines = append(lines, "# "+text.Clip([]byte(comment), 0, 300))
	}
	for _, note := range d.Notes {
		lines = append(lines, "# Note: "+text.Escape(note))
	}
	lines = append(append(lines, d.declarations...), "")
	if len(d.solutions) > 0 {
		lines = append(append(lines, d.solutions...), "")
	}
	a, _ := archive.Parse("", []byte(strings.Join(lines, "\n")+"\n")) // it has no sections to be wrong
	return a.Edit(nil, d.programs...)
}

var bareWord = regexp.MustCompile(`^[\w./=:,+*^\[\]<-]+$`)

// scriptLine makes each word exactly one argument, whatever it holds.
func scriptLine(command string, words ...string) string {
	for _, word := range words {
		if !bareWord.MatchString(word) {
			word = "'" + strings.ReplaceAll(text.Escape(word), "'", "''") + "'"
		}
		command += " " + word
	}
	return command
}

func (d *Draft) declare(command string, words ...string) {
	d.declarations = append(d.declarations, scriptLine(command, words...))
}

// declareLimits declares those that are not zero.
func (d *Draft) declareLimits(limits problem.Limits) {
	var words []string
	if limits.Time > 0 {
		words = append(words, fmt.Sprintf("time=%gs", limits.Time.Round(time.Microsecond).Seconds()))
	}
	for i, size := range []problem.Size{limits.Memory, limits.Output} {
		if size > 0 {
			words = append(words, fmt.Sprintf("%s=%sMiB", []string{"memory", "output"}[i], strconv.FormatFloat(float64(size)/float64(units.MiB), 'f', -1, 64)))
		}
	}
	if words != nil {
		d.declare("limit", words...)
	}
}

// declareFiles declares the names that stand in for the standard streams, if any do.
func (d *Draft) declareFiles(input, output string) {
	var words []string
	if input != "" && input != "stdin" {
		words = append(words, "input="+input)
	}
	if output != "" && output != "stdout" {
		words = append(words, "output="+output)
	}
	if words != nil {
		d.declare("files", words...)
	}
}

func (d *Draft) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(d.Notes, note) {
		d.Notes = append(d.Notes, note)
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

// safeName returns a name that any archive and folder can hold.
func safeName(name string) string {
	if archive.ValidName(name) && !strings.ContainsAny(name, "$−") {
		return name
	}
	parts := strings.Split(strings.ToValidUTF8(name[:min(len(name), 180)], "_"), "/")
	for i, part := range parts {
		parts[i] = strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '.' || r == '-' {
				return r
			}
			return '_'
		}, part)
		if part == "" || part[0] == '.' || part == "__MACOSX" {
			parts[i] = "_" + parts[i]
		}
	}
	return strings.Join(parts, "/")
}

// addCase returns the name that the case was given.
func (d *Draft) addCase(name string, input problem.Data, answer *problem.Data) string {
	if d.caseNames == nil {
		d.caseNames = map[string]bool{}
	}
	unique := safeName(name)
	for n := 2; d.caseNames[unique]; n++ {
		unique = fmt.Sprint(safeName(name), "-", n)
	}
	d.caseNames[unique] = true
	d.cases = append(d.cases, problem.Case{Name: unique, Input: input, Answer: answer})
	return unique
}

func (d *Draft) addExample(input, answer string) {
	d.addCase(fmt.Sprint("example/", len(d.cases)+1),
		problem.Data{Bytes: text.Tidy([]byte(input))}, &problem.Data{Bytes: text.Tidy([]byte(answer))})
}

// existing returns the file at path as data, or nil if there is none.
func existing(path string) *problem.Data {
	if !files.Exists(path) {
		return nil
	}
	return &problem.Data{Path: path}
}
