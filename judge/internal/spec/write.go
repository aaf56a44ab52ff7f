package spec

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/spec/setup"
	"cpjudge/judge/problem"
)

// Declarations returns the script lines that declare the Spec. Limits of zero are left out.
func (s Spec) Declarations() []string {
	var lines []string
	declare := func(command string, words ...string) {
		if len(words) > 0 {
			lines = append(lines, Line(command, words...))
		}
	}
	declare("data", slices.Concat(wordIf(s.Verbatim, "verbatim"), wordIf(s.TextOrder, "text-order"))...)
	declare("prefer", s.Prefer...)
	declare("limit", limitWords(s.Limits)...)
	declare("files", slices.Concat(
		wordIf(s.InputFile != "", "input="+s.InputFile),
		wordIf(s.OutputFile != "", "output="+s.OutputFile))...)
	for _, c := range s.Checkers {
		declare("checker", checkerWords(c)...)
	}
	declare("interactor", helperWords(s.Interactor)...)
	for _, h := range s.MoreInteractors {
		declare("interactor", append(h.Words(), helperWords(h.Value)...)...)
	}
	for i, h := range s.Validators {
		declare("validator", slices.Concat(wordIf(i > 0, "-also"), h.Words(), helperWords(h.Value))...)
	}
	for _, words := range s.Setup.Declarations() {
		lines = append(lines, Line(words[0], words[1:]...))
	}
	if s.Signature != nil {
		declare("signature", s.Signature.Declaration()...)
	}
	if s.Input != nil {
		for _, words := range s.Input.Lines() {
			declare("input", words...)
		}
	}
	for _, words := range s.Recipes.Declarations() {
		declare(words[0], words[1:]...)
	}
	for _, g := range s.Groups {
		declare("group", g.Words()...)
	}
	return lines
}

func wordIf(wanted bool, word string) []string {
	if !wanted {
		return nil
	}
	return []string{word}
}

func limitWords(l problem.Limits) []string {
	return slices.Concat(
		wordIf(l.Time > 0, "time="+units.ExactDuration(l.Time)),
		wordIf(l.Memory > 0, "memory="+units.ExactSize(l.Memory)),
		wordIf(l.Output > 0, "output="+units.ExactSize(l.Output)))
}

func checkerWords(c problem.Checker) []string {
	var words []string
	if c.Only != "" {
		words = []string{"-only", c.Only}
	}
	if c.Program != nil {
		return slices.Concat(words, []string{"program"}, helperWords(c.Program))
	}
	return append(words, strings.Fields(c.Builtin.String())...)
}

func helperWords(h *problem.Helper) []string {
	if h == nil {
		return nil
	}
	return slices.Concat(wordIf(h.Kattis, "-kattis"), []string{setup.AsPath(h.Name)}, h.Args)
}

var bareWord = lazy.Regexp(`^[\w./=:,+*^\[\]<-]+$`)

// Line returns a script line in which each word is exactly one argument, whatever it holds.
func Line(command string, words ...string) string {
	for _, word := range words {
		if !bareWord().MatchString(word) {
			word = "'" + strings.ReplaceAll(text.Escape(word), "'", "''") + "'"
		}
		command += " " + word
	}
	return command
}
