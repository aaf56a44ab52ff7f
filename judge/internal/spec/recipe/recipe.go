// Package recipe holds the declarations that say how cases are made by programs. It runs none of them.
package recipe

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/spec/casefile"
	"cpjudge/judge/internal/spec/setup"
)

// A Book is all of a problem's recipes. It is a value: nothing writes into what it refers to.
type Book struct {
	Generators []Generator
	References []casefile.Scoped[Reference]
	Hashes     setup.File // lists the SHA-256 that the data should have; without a Name if there is none
}

// A Generator is a gen line.
type Generator struct {
	Name   string
	Count  int // 0 for the one case Name
	Source setup.File
	Args   []string
	Line   int // in the script; 0 in a package
}

// A Reference is a solution that gives the answers of generated cases.
type Reference struct {
	Source setup.File
	Stored bool // and of the stored cases that have none
}

// An Input is the recipe for one case's input.
type Input struct {
	Generator *Generator
	Number    int // 0 unless the Generator has a Count
}

const numberMark = "{i}"

// Cases returns how many cases the line declares.
func (g Generator) Cases() int { return max(g.Count, 1) }

// Inputs returns the recipe of each of them.
func (g Generator) Inputs() []Input {
	if g.Count == 0 {
		return []Input{{Generator: &g}}
	}
	inputs := make([]Input, g.Count)
	for i := range inputs {
		inputs[i] = Input{&g, i + 1}
	}
	return inputs
}

// Where returns the place of the line in a problem.
func (g Generator) Where(problem string) string {
	if g.Line == 0 {
		return problem
	}
	return problem + ":" + strconv.Itoa(g.Line)
}

// PassesNumber reports whether an argument holds the number of the case.
func (g Generator) PassesNumber() bool {
	return slices.ContainsFunc(g.Args, func(arg string) bool { return strings.Contains(arg, numberMark) })
}

// Case returns the name of the case.
func (in Input) Case() string {
	if in.Number == 0 {
		return in.Generator.Name
	}
	return in.Generator.Name + "/" + strconv.Itoa(in.Number)
}

// Args returns what the generator is called with.
func (in Input) Args() []string {
	args := slices.Clone(in.Generator.Args)
	for i, arg := range args {
		args[i] = strings.ReplaceAll(arg, numberMark, strconv.Itoa(in.Number))
	}
	return args
}

// Unmade returns the error for reading the input before it has been made.
func (in Input) Unmade() error {
	return fmt.Errorf("case %s has not been generated: Session.Make does that", in.Case())
}

// String gives the call, for a person.
func (in Input) String() string {
	return strings.Join(append([]string{in.Generator.Source.Name}, in.Args()...), " ")
}

// WithReference returns the Book once r has been declared. One that is for all cases replaces the earlier ones.
func (b Book) WithReference(r casefile.Scoped[Reference]) Book {
	if r.Only == nil {
		b.References = nil
	}
	b.References = append(slices.Clip(b.References), r)
	return b
}

// Files returns the files that the Book names.
func (b Book) Files() []setup.File {
	var all []setup.File
	for _, f := range b.files() {
		all = append(all, *f)
	}
	return all
}

// Located returns the Book with a Path for each of its files.
func (b Book) Located(locate func(name string) (path string, err error)) (_ Book, err error) {
	b.Generators, b.References = slices.Clone(b.Generators), slices.Clone(b.References)
	for _, f := range b.files() {
		if f.Path, err = locate(f.Name); err != nil {
			return Book{}, err
		}
	}
	return b, nil
}

func (b *Book) files() []*setup.File {
	var all []*setup.File
	for i := range b.Generators {
		all = append(all, &b.Generators[i].Source)
	}
	for i := range b.References {
		all = append(all, &b.References[i].Value.Source)
	}
	if b.Hashes.Name != "" {
		all = append(all, &b.Hashes)
	}
	return all
}
