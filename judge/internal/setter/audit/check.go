package audit

import (
	"errors"
	"flag"
	"slices"

	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/spec/setup"
)

// A Check has the problem's checker judge an output that no solution has given.
type Check struct {
	Got         File   // the output to judge; if zero, each case's own answer
	Input, Want File   // Input may be zero
	Cases       string // a pattern for the cases that take the place of Input and Want
	Negated     bool
	Quoted      bool
}

// ParseCheck reads the words after "check".
func ParseCheck(negated bool, words []string) (Check, error) {
	const usage = "usage: check [-quoted] [-input FILE] GOT WANT, or check [-quoted] -case GLOB [GOT]"
	c := Check{Negated: negated}
	names := words
	var err error
	if len(words) != 2 || words[0] == "-case" { // two other words are files, even if they look like flags
		names, err = parse(usage, words, func(flags *flag.FlagSet) {
			flags.StringVar(&c.Input.Name, "input", "", "")
			flags.StringVar(&c.Cases, "case", "", "")
			flags.BoolVar(&c.Quoted, "quoted", false, "")
		})
	}
	switch {
	case err != nil:
		return c, err
	case slices.Contains(names, ""):
		return c, errors.New(usage)
	case c.Cases == "" && len(names) == 2:
		c.Got.Name, c.Want.Name = names[0], names[1]
	case c.Cases == "" || c.Input.Name != "" || len(names) > 1:
		return c, errors.New(usage)
	case len(names) == 1:
		c.Got.Name = names[0]
	}
	return c, nil
}

// Line returns the script line that ParseCheck reads as c.
func (c Check) Line() string {
	return spec.Line(negatedIf(c.Negated, "check"), slices.Concat(
		wordsIf(c.Quoted, "-quoted"),
		wordsIf(c.Input.Name != "", "-input", c.Input.Name),
		wordsIf(c.Cases != "", "-case", c.Cases),
		wordsIf(c.Got.Name != "", setup.AsPath(c.Got.Name)),
		wordsIf(c.Want.Name != "", c.Want.Name))...)
}

// String names the step, for a person.
func (c Check) String() string {
	switch {
	case c.Got.Name == "":
		return negatedIf(c.Negated, "check -case ") + c.Cases
	case c.Input.Name != "" || c.Cases != "":
		return negatedIf(c.Negated, "check ") + c.Got.Name
	}
	return "check " + c.Got.Name + " " + c.Want.Name
}
