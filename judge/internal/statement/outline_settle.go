package statement

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
)

// The topic of some headings depends on where they stand. This file decides those.

var streamName = lazy.Regexp(`(?i)^(?:standard (?:in|out)put|std(?:in|out)|стандартный (?:ввод|вывод)|` +
	`([\w-]+\.(?:in|out|txt|dat|sol|ans|inp)))(?:\n|$)`)

// settleBareHeadings decides whether each "Input" and "Output" heads a format, a sample or the name of a stream.
func (o outline) settleBareHeadings() {
	lastExample := 0
	for i, s := range o {
		if s.topic == examples || s.topic == sampleInput {
			lastExample = i
		}
	}
	inExamples, described := false, false
	for i := range o {
		s := &o[i]
		inExamples = inExamples || s.topic == examples
		if s.topic != inputOrSample && s.topic != outputOrSample {
			continue
		}
		sample, stream, format := sampleInput, inputStream, inputFormat
		if s.topic == outputOrSample {
			sample, stream, format = sampleOutput, outputStream, outputFormat
		}
		start := head(strings.TrimSpace(s.shown()))
		// An example in the legend may come before the formats.
		if !described && i < lastExample && !s.isMarked() && start != "" && isProse(s.shown()) {
			inExamples = false
		}
		switch {
		case inExamples || s.number != "" || s.topic == outputOrSample && o[i-1].topic == sampleInput &&
			(s.isMarked() || !isProse(s.shown())):
			s.topic = sample
		case !described && streamName().MatchString(start):
			s.topic = stream
		default:
			s.topic, described = format, true
		}
	}
}

// settleColumns gives each heading its block where two headings stand above two blocks, as on CodeChef.
func (o outline) settleColumns() {
	for i := 1; i < len(o); i++ {
		input, output := &o[i-1], &o[i]
		if input.topic == sampleInput && len(input.blocks) == 0 && output.topic == sampleOutput &&
			len(output.blocks) > 1 && isMarkedData(output.blocks[0]) && isMarkedData(output.blocks[1]) {
			input.blocks, output.blocks = output.blocks[:1], output.blocks[1:]
		}
	}
}

// inOneLanguage keeps only the English sections if the samples are given in two languages.
func (o outline) inOneLanguage() outline {
	hasSamples := func(foreign bool) bool {
		return slices.ContainsFunc(o, func(s section) bool {
			return s.topic == sampleInput && s.words != "" && s.foreign == foreign
		})
	}
	if !hasSamples(true) || !hasSamples(false) {
		return o
	}
	return slices.DeleteFunc(o, func(s section) bool { return s.foreign })
}
