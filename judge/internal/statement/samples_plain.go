package statement

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
)

// Plain text does not show where a sample ends and its explanation begins. This file guesses.

var (
	sentence = lazy.Regexp(`(?:\pL{2,}[^\pL]+){3,}.*[.:!?,;]$|(?:\pL{2,}\S* +){7,}|[。：]|\p{Hiragana}.*\p{Hiragana}`)
	// A short sentence has two words, or is an equation with a full stop.
	shortSentence = lazy.Regexp(`^\S.* \pL{2,}.*[.:!?]$|^.*\w.*[=<>≤≥].*[\w)$]\.$|\$.*\\.*\$`)
	plainData     = lazy.Regexp(`^(?:[^\pL]*|\S*)$`) // numbers, or one word
	hasLetter     = lazy.Regexp(`\pL`)
	fence         = lazy.Regexp("^\\s*(```\\S*|Copy|Скопировать|复制)\\s*$")
	// aboutNothing is how an explanation speaks of an empty output.
	aboutNothing = lazy.Regexp(`(?i)\b(?:nothing|empty|blank|no (?:output|lines?)|not (?:print|output)|` +
		`be (?:no|zero)|^no \w+ may)\b|出力|空`)
)

// isNumbers reports whether a line has only digits and punctuation. It cannot be a heading, a fence
// or a sentence, so most lines of a large sample skip the slow patterns.
func isNumbers(line string) bool {
	return line != "" && !strings.ContainsFunc(line, func(r rune) bool { return r >= 'A' || r == '=' })
}

// dataLines returns lines up to a closing fence, without "Copy" buttons, and without blank lines around them.
func dataLines(body string) []string {
	var lines []string
	for line := range strings.SplitSeq(body, "\n") {
		line = strings.TrimRight(line, " \t")
		switch {
		case line == "" && len(lines) == 0:
		case line == "" || isNumbers(line) || !fence().MatchString(head(line)):
			lines = append(lines, line)
		case len(lines) > 0 && strings.Contains(line, "`"):
			return withoutBlankEnd(lines)
		case len(lines) > 0:
			lines = append(lines, line)
		}
	}
	return withoutBlankEnd(lines)
}

func withoutBlankEnd(lines []string) []string {
	for len(lines) > 0 && lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// guessData returns the lines of a sample's input, or of its output for the given input.
// It leaves a note for lines that it drops, and for doubtful lines that it keeps.
func (s *reader) guessData(part section, input string) []string {
	body := dataLines(part.shown())
	var end int
	switch {
	case part.topic == sampleInput:
		end = remarkAfterNumbers(body)
	case len(body) > 0 && s.explainsEmptyOutput(body[0], input):
		end = 0
	default:
		end = explanationAt(body)
		// Only numbered samples, as on AtCoder, have explanations without a heading.
		if part.number != "" && s.brokenFormulas {
			end = min(end, brokenSentenceAt(body))
		}
	}
	if end < len(body) {
		s.notef("%q, and what follows it, is taken for an explanation, not for a part of the sample",
			text.Clip([]byte(body[end]), 0, 40))
	}
	if body = withoutBlankEnd(body[:end]); part.topic == sampleInput || len(body) == 0 {
		return body
	}
	if slices.Contains(body, "") {
		s.notef("a sample output has a blank line in it: check that all of it is output")
	}
	last := body[len(body)-1]
	if (len(body) > 1 || strings.ContainsAny(last, " =")) && strings.ContainsAny(last[len(last)-1:], ".:") ||
		len(body) > 1 && isNumbers(body[0]) && !isNumbers(last) {
		s.notef("%q is taken for output: check that it is no explanation", text.Clip([]byte(last), 0, 40))
	}
	return body
}

// remarkAfterNumbers finds a paragraph after an input of numbers, or returns the length of body.
func remarkAfterNumbers(body []string) int {
	at := slices.IndexFunc(body, func(line string) bool { return line != "" && !isNumbers(line) })
	if at > 0 && body[at-1] == "" && sentence().MatchString(body[at]) {
		return at
	}
	return len(body)
}

// explainsEmptyOutput reports whether an output's first line only remarks that there is no output.
// The line is real output if the input has sentences too, or if the statement quotes it.
func (s *reader) explainsEmptyOutput(line, input string) bool {
	if isNumbers(line) || len(line) > 1000 || !sentence().MatchString(line) || !aboutNothing().MatchString(line) {
		return false
	}
	words := strings.TrimRight(line, ".!")
	return !sentence().MatchString(head(input)) && !strings.Contains(s.described, words)
}

// explanationAt finds where prose follows an output without a heading, or returns the length of body.
func explanationAt(body []string) int {
	numeric, plain, prose := true, true, false // of the lines so far
	for i, line := range body {
		if line == "" || isNumbers(line) && !strings.HasSuffix(line, ".") {
			continue
		}
		line = line[max(0, len(line)-1000):]
		isSentence := sentence().MatchString(line)
		afterGap := i > 0 && body[i-1] == ""
		if afterGap && (numeric && hasLetter().MatchString(line) || !prose && isSentence) ||
			i > 0 && (plain && shortSentence().MatchString(line) || !prose && isSentence) {
			return withEquations(body, i)
		}
		numeric, plain = numeric && !hasLetter().MatchString(line), plain && plainData().MatchString(line)
		prose = prose || isSentence || shortSentence().MatchString(line)
	}
	return len(body)
}

// withEquations moves the start of an explanation up over equations, unless the output begins with one.
func withEquations(body []string, start int) int {
	for !strings.Contains(body[0], "=") && start > 1 &&
		(body[start-1] == "" || strings.Contains(body[start-1], "=")) {
		start--
	}
	for body[start] == "" {
		start++
	}
	return start
}

// A browser copies a rendered formula twice, and breaks the line before each copy.
var (
	brokenLine     = lazy.Regexp(`(?m)^(?:[A-Za-z]|Score ?:) ?$`)
	sentenceStart  = lazy.Regexp(`^(?:\p{Lu}[\p{Ll}'’-]*,? .*\p{Ll}|\p{Lu}\p{Ll}+,?$)`)
	afterAFormula  = lazy.Regexp(`^(?:[,.]$|[ ,.:-]+\p{Ll}{2})`)
	repeatedAnswer = lazy.Regexp(`(?i)^(?:yes|no)$`)
)

// brokenSentenceAt finds where an explanation with such formulas begins, or returns the length of body.
func brokenSentenceAt(body []string) int {
	for i := 1; i+1 < len(body); i++ {
		rest, isCopy := strings.CutPrefix(body[i+1], body[i])
		if body[i] != "" && isCopy && afterAFormula().MatchString(rest) {
			return i
		}
		// One word may be more of the output, unless a formula follows it.
		formulaFollows := i+2 < len(body) && strings.HasPrefix(body[i+2], body[i+1]) &&
			!sentenceStart().MatchString(body[i+1]) && strings.HasSuffix(body[len(body)-1], ".")
		if sentenceStart().MatchString(body[i]) && !repeatedAnswer().MatchString(body[i]) &&
			(formulaFollows || strings.Contains(body[i], " ") && body[i][0] != body[0][0]) {
			return i
		}
	}
	return len(body)
}
