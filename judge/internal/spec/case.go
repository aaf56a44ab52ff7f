package spec

import (
	"bytes"
	"cmp"
	"io"
	"os"
	"slices"
	"unicode/utf8"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/spec/casefile"
	"cpjudge/judge/internal/spec/setup"
	"cpjudge/judge/problem"
)

// A Case is a test that has been opened: its checker is chosen, and its data
// reads as programs are to get it.
type Case struct {
	Name    string
	Input   Data
	Answer  *Data // nil if it has none
	Checker problem.Checker

	Interactor *problem.Helper
	Validators []*problem.Helper
	Args       []string     // the solution's
	Supplies   []setup.File // for its working folder
}

// Open is the one place that decides whether a case's data is cleaned or stays verbatim.
func (s Spec) Open(c problem.Case) Case {
	// CheckerFor and Tidies belong to Problem, which needs them when it adds a case.
	rules := problem.Problem{Checkers: s.Checkers, Verbatim: s.Verbatim}
	opened := Case{
		Name:       c.Name,
		Checker:    rules.CheckerFor(c.Name),
		Interactor: cmp.Or(casefile.LastFor(s.MoreInteractors, c.Name), s.Interactor),
		Validators: casefile.AllFor(s.Validators, c.Name),
		Args:       casefile.LastFor(s.Setup.Arguments, c.Name),
		Supplies:   casefile.AllFor(s.Setup.Supplies, c.Name),
	}
	opened.Input = Data{stored: c.Input, cleaned: rules.Tidies(c.Name)}
	if c.Answer != nil {
		opened.Answer = &Data{stored: *c.Answer, cleaned: opened.Input.cleaned}
	}
	return opened
}

// ForNewCase returns the Spec by which to judge data that is not stored yet: every case gets
// the rules of the one that p.Add(name, input, …) would make. The input is nil if it is not known yet.
func ForNewCase(p *problem.Problem, name string, input []byte) (Spec, error) {
	s := Of(p)
	isScoped := slices.ContainsFunc(s.Checkers, func(c problem.Checker) bool { return c.Only != "" }) ||
		s.Input != nil && s.Input.Globs() != nil
	if !isScoped && len(p.MoreInteractors)+len(p.MoreValidators)+len(s.Setup.Arguments)+len(s.Setup.Supplies) == 0 {
		return s, nil
	}
	name, err := p.NameFor(name, input)
	if err != nil {
		return Spec{}, err
	}
	return s.As(name), nil
}

// As returns the Spec that treats every case as s treats the one of this name. A Session
// opened on it can solve, try or judge a bare input with that case's checker, arguments and files.
func (s Spec) As(name string) Spec {
	c := s.Open(problem.Case{Name: name})
	c.Checker.Only = ""
	s.Checkers = []problem.Checker{c.Checker}
	s.Interactor, s.MoreInteractors = c.Interactor, nil
	s.Input, s.Validators = s.Input.For(name), casefile.ForAll(c.Validators...)
	s.Setup.Arguments, s.Setup.Supplies = casefile.ForAll(c.Args), casefile.ForAll(c.Supplies...)
	return s
}

// OpenForValidator cleans even a package's verbatim input: a validator is strict
// about line endings, and they vary with where the package was made.
func (s Spec) OpenForValidator(input problem.Data) Data {
	s.Verbatim = false
	return s.Open(problem.Case{Input: input}).Input
}

// Data is an input or an answer. The zero Data is empty.
type Data struct {
	stored  problem.Data
	cleaned bool
}

// Verbatim returns data that is used byte for byte, such as a program's output.
func Verbatim(stored problem.Data) Data { return Data{stored: stored} }

// Cleaned returns data that is read as the clean file would be.
func Cleaned(stored problem.Data) Data { return Data{stored: stored, cleaned: true} }

// CopyTo writes the data to w, in constant memory.
func (d Data) CopyTo(w io.Writer) error {
	if d.isInMemory() {
		_, err := w.Write(d.read(d.stored.Bytes))
		return err
	}
	return d.stored.Copy(w, d.cleaned)
}

// IsCleaned reports whether the data is read as the clean file would be.
func (d Data) IsCleaned() bool { return d.cleaned }

// Size returns about how long the data is, or 0 if that cannot be told.
func (d Data) Size() problem.Size {
	if d.stored.Path == "" {
		return problem.Size(len(d.stored.Bytes))
	}
	info, err := os.Stat(d.stored.Path)
	if err != nil {
		return 0 // whoever reads it reports the error
	}
	return problem.Size(info.Size())
}

// Bytes returns the data, which lasts until view is used again.
func (d Data) Bytes(view *files.View) ([]byte, error) {
	stored, err := d.storedBytes(view)
	return d.read(stored), err
}

// BytesFor is Bytes for an answer that output is to be compared with. Outputs are never
// cleaned, so cleaning the answer could fail a right one. The answer is therefore left as it is
// stored if the output equals it, or if both have characters that only look like a space or a minus.
func (d Data) BytesFor(output []byte, view *files.View) ([]byte, error) {
	stored, err := d.storedBytes(view)
	if err != nil || bytes.Equal(output, stored) {
		return stored, err
	}
	answer := d.read(stored)
	if len(answer) != len(stored) && text.HasLookalikes(output) && text.HasLookalikes(stored) {
		return stored, nil
	}
	return answer, nil
}

// Head returns enough of the start of the data for an excerpt. It ends in "…" if there is more.
func (d Data) Head() ([]byte, error) {
	const size = 64 << 10
	if d.stored.Recipe != nil {
		return nil, d.stored.Recipe.Unmade()
	}
	head := d.stored.Bytes
	if d.stored.Path != "" {
		var err error
		if head, err = files.Head(d.stored.Path, size+1); err != nil {
			return nil, text.PathError(d.stored.Path, err)
		}
	}
	if len(head) <= size {
		return d.read(head), nil
	}
	// Half a character would make text pass for binary data.
	end := size
	for n := size; n > size-utf8.UTFMax; n-- {
		if utf8.Valid(head[:n]) {
			end = n
			break
		}
	}
	return slices.Concat(bytes.TrimSuffix(d.read(head[:end]), []byte("\n")), []byte("…")), nil
}

func (d Data) isInMemory() bool { return d.stored.Path == "" && d.stored.Recipe == nil }

func (d Data) storedBytes(view *files.View) ([]byte, error) {
	if d.isInMemory() {
		return d.stored.Bytes, nil
	}
	if d.stored.Recipe != nil {
		return nil, d.stored.Recipe.Unmade()
	}
	f, err := os.Open(d.stored.Path)
	if err != nil {
		return nil, text.PathError(d.stored.Path, err)
	}
	defer f.Close()
	return view.Of(f)
}

func (d Data) read(stored []byte) []byte {
	if d.cleaned {
		return text.Clean(stored)
	}
	return stored
}
