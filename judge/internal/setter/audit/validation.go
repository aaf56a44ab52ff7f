package audit

import (
	"errors"
	"flag"
	"slices"

	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/spec/setup"
)

// A Validation checks an input with the problem's validators and input lines.
type Validation struct {
	Input    File // if zero, the input of every case is checked
	Negated  bool
	Optional bool // a validator whose language is missing is left out
	Partial  bool // some validators cannot be run, so an input that the others accept may still be invalid
	Quoted   bool
}

// ParseValidation reads the words after "validate".
func ParseValidation(negated bool, words []string) (Validation, error) {
	const usage = "usage: validate [-optional], or [!] validate [-optional] [-partial] [-quoted] FILE"
	v := Validation{Negated: negated}
	names, err := parse(usage, words, func(flags *flag.FlagSet) {
		flags.BoolVar(&v.Optional, "optional", false, "")
		flags.BoolVar(&v.Partial, "partial", false, "")
		flags.BoolVar(&v.Quoted, "quoted", false, "")
	})
	switch {
	case err != nil:
		return v, err
	case len(names) == 1 && names[0] != "":
		v.Input.Name = names[0]
	case len(names) > 0 || negated || v.Partial || v.Quoted:
		return v, errors.New(usage)
	}
	return v, nil
}

// Line returns the script line that ParseValidation reads as v.
func (v Validation) Line() string {
	return spec.Line(negatedIf(v.Negated, "validate"), slices.Concat(
		wordsIf(v.Optional, "-optional"),
		wordsIf(v.Partial, "-partial"),
		wordsIf(v.Quoted, "-quoted"),
		wordsIf(v.Input.Name != "", setup.AsPath(v.Input.Name)))...)
}

// String names the step, for a person.
func (v Validation) String() string {
	if v.Input.Name == "" {
		return "validate"
	}
	return negatedIf(v.Negated, "validate ") + v.Input.Name
}
