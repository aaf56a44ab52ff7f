package expect

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/spec/score"
	"cpjudge/judge/internal/spec/setup"
)

const usage = "usage: judge [-want VERDICTS] [-allow VERDICTS] [-score N] [-case GLOB] " +
	"[-lang NAME] [-optional] SOURCE...; 'cpjudge help problems' has more"

// Parse reads the words after "judge". The Expectation holds for each of the sources, and names none.
func Parse(negated bool, words []string) (_ Expectation, sources []string, _ error) {
	var (
		rule            Expectation
		rules           []Expectation
		language, entry string
		optional        bool
		unchecked       bool
	)
	flags := ruleFlags(&rule)
	flags.StringVar(&language, "lang", "", "")
	flags.StringVar(&entry, "entry", "", "")
	flags.BoolVar(&optional, "optional", false, "")
	flags.BoolVar(&unchecked, "unchecked", false, "")
	flags.BoolFunc("and", "", func(string) error {
		rules, rule = append(rules, rule), Expectation{}
		return nil
	})
	if err := flags.Parse(words); err != nil {
		return Expectation{}, nil, fmt.Errorf("%w; %s", err, usage)
	}
	isFlag := func(word string) bool { return strings.HasPrefix(word, "-") }
	if flags.NArg() == 0 || slices.ContainsFunc(flags.Args()[1:], isFlag) {
		return Expectation{}, nil, errors.New(usage)
	}
	rules = append(rules, rule)
	for i, rule := range rules {
		switch {
		case rule.Group != "" && rule.Score == nil:
			return Expectation{}, nil, errors.New("-group says whose score is meant, so it needs -score")
		case rule.After != nil && rule.CountsEveryCase():
			return Expectation{}, nil, errors.New("-after cannot go with -allow or -every, which count every case")
		case rule.Want == nil && rule.wantsACByDefault():
			rules[i].Want = Verdicts{AC}
		}
	}
	e := rules[0]
	e.Language, e.Entry, e.Optional, e.Unchecked, e.Negated = language, entry, optional, unchecked, negated
	e.And = append(e.And, rules[1:]...)
	return e, flags.Args(), nil
}

func ruleFlags(rule *Expectation) *flag.FlagSet {
	flags := flag.NewFlagSet("judge", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Var(&rule.Want, "want", "")
	flags.Var(&rule.Allow, "allow", "")
	flags.Var(&rule.After, "after", "")
	flags.Var(&rule.Every, "every", "")
	flags.StringVar(&rule.Message, "message", "", "")
	flags.StringVar(&rule.Group, "group", "", "")
	flags.Func("score", "", func(s string) (err error) {
		rule.Score, err = score.ParseWant(s)
		return err
	})
	for name, patterns := range map[string]*[]string{"case": &rule.Cases, "ignore": &rule.Ignore} {
		flags.Func(name, "", func(pattern string) error {
			*patterns = append(*patterns, pattern)
			return nil
		})
	}
	return flags
}

func (e Expectation) wantsACByDefault() bool {
	return e.Score == nil && e.Every == nil && e.Message == ""
}

// Line returns the script line that Parse reads as e.
func (e Expectation) Line() string {
	command := "judge"
	if e.Negated {
		command = "! judge"
	}
	var words []string
	if e.Optional {
		words = append(words, "-optional")
	}
	if e.Unchecked {
		words = append(words, "-unchecked")
	}
	if e.Want.isAC() && e.wantsACByDefault() && e.Allow == nil && e.And == nil {
		e.Want = nil // the default needs no flag
	}
	words = slices.Concat(words, option("-lang", e.Language), option("-entry", e.Entry), e.ruleWords())
	for _, rule := range e.And {
		words = append(append(words, "-and"), rule.ruleWords()...)
	}
	return spec.Line(command, append(words, setup.AsPath(e.Source))...)
}

func (e Expectation) ruleWords() []string {
	words := slices.Concat(option("-case", e.Cases...), option("-ignore", e.Ignore...), option("-group", e.Group))
	if e.Score != nil {
		words = append(words, "-score", e.Score.String())
	}
	return slices.Concat(words, option("-want", e.Want.String()), option("-allow", e.Allow.String()),
		option("-after", e.After.String()), option("-every", e.Every.String()), option("-message", e.Message))
}

// option returns a flag with each of its values that is not empty.
func option(name string, values ...string) []string {
	var words []string
	for _, value := range values {
		if value != "" {
			words = append(words, name, value)
		}
	}
	return words
}
