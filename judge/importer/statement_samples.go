package importer

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/text"
)

var (
	// sampleHeading matches "Sample Input 1", "Output for Sample Input", "Input:" with data after it, and the like.
	sampleHeading   = regexp.MustCompile(`(?i)^[\s#*]*((?:sample|example)\s+)?(input|output)(\s+(?:for\s+(?:the\s+)?)?(?:sample|example)(?:\s+input)?)?\s*#?(\d*)\s*(?:copy|\(stdin\)|\(stdout\))?[\s*]*(?::[\s*]*(.*))?$`)
	examplesHeading = regexp.MustCompile(`(?i)^[\s#*]*(?:examples?|samples?(?: tests?| cases?)?)\s*#?\d*[\s:*]*$`)
	otherHeading    = regexp.MustCompile(`(?i)^[\s#*]*(?:sample |example )?(?:explanation|notes?|hints?|constraints|solution|source|scoring|subtasks|follow[- ]up)\s*#?\d*[\s*]*(?::.*)?$`)
	sentence        = regexp.MustCompile(`(?:\pL{2,}[^\pL]+){3,}.*[.:!?]$|(?:\pL{2,}\S* +){7,}|[。：]$`)
	hasLetter       = regexp.MustCompile(`\pL`)
	fence           = regexp.MustCompile("^\\s*(```\\w*|Copy)\\s*$")
)

type sample struct{ input, output string }

// readSamples reads examples that stand under headings.
func (s *statement) readSamples() error {
	var (
		inputs, outputs []string
		inExamples      bool
	)
	for i, line := range s.lines {
		inExamples = inExamples || examplesHeading.MatchString(line)
		m := sampleHeading.FindStringSubmatch(line)
		// A bare "Input" before any "Example" heads the description of the format.
		if m == nil || !inExamples && m[1]+m[3]+m[4] == "" {
			continue
		}
		body := s.section(m[5], s.lines[i+1:])
		if strings.EqualFold(m[2], "input") {
			inputs = append(inputs, strings.Join(body, "\n"))
		} else if len(outputs) < len(inputs) {
			outputs = append(outputs, strings.Join(s.withoutExplanation(body), "\n"))
		}
	}
	if len(inputs) != len(outputs) {
		return fmt.Errorf("found %s but %s, so they cannot be paired", text.Count(len(inputs), "sample input"), text.Count(len(outputs), "sample output"))
	}
	samples := make([]sample, len(inputs))
	for i := range samples {
		samples[i] = sample{inputs[i], outputs[i]}
	}
	s.inferSignature(samples)
	for _, sample := range samples {
		if s.sig != nil {
			args, _ := s.sig.SiteArguments([]byte(sample.input)) // inferSignature has checked
			sample.input = s.asInput(args, sample.input)
		}
		s.addExample(sample.input, sample.output)
	}
	return nil
}

// section returns the lines up to the next heading, without blank ones around them.
func (s *statement) section(afterColon string, lines []string) []string {
	body := []string{afterColon}
	for _, line := range lines {
		if sampleHeading.MatchString(line) || examplesHeading.MatchString(line) || otherHeading.MatchString(line) {
			break
		}
		if !fence.MatchString(line) {
			body = append(body, strings.TrimRight(line, " \t"))
		} else if slices.ContainsFunc(body, func(line string) bool { return line != "" }) && strings.Contains(line, "`") {
			break
		}
	}
	for len(body) > 0 && body[0] == "" {
		body = body[1:]
	}
	for len(body) > 0 && body[len(body)-1] == "" {
		body = body[:len(body)-1]
	}
	return body
}

// withoutExplanation cuts an output where prose follows it without a heading.
// That is a judgement, so it leaves a note whichever way it goes.
func (s *statement) withoutExplanation(body []string) []string {
	numeric, prose := true, false
	for i, line := range body {
		switch afterGap := i > 0 && body[i-1] == "" && line != ""; {
		case afterGap && (numeric && hasLetter.MatchString(line) || !prose && sentence.MatchString(line)),
			i > 0 && numeric && sentence.MatchString(line):
			s.notef("%q, and what follows it, is taken for an explanation, not for output", text.Clip([]byte(line), 0, 40))
			return s.section("", body[:i])
		case afterGap:
			s.notef("a sample output has a blank line in it: check that all of it is output")
		}
		numeric, prose = numeric && !hasLetter.MatchString(line), prose || sentence.MatchString(line)
	}
	return body
}
