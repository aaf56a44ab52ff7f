package statement

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/statement/document"
)

// errUnfenced says that a sample in Markdown is outside a code block. Its "*" or "#" may have been lost as markup.
var errUnfenced = errors.New("a sample is in no code block")

// readSamples reads examples that stand under headings.
func (s *reader) readSamples() error {
	inputs, outputs, err := s.sampleSections()
	if err != nil {
		return err
	}
	samples := make([]Sample, len(inputs))
	for i := range samples {
		if samples[i].Input, err = s.dataOf(inputs[i], ""); err != nil {
			return err
		}
		samples[i].Input = s.withoutFunctionColumn(samples[i].Input)
		if samples[i].Output, err = s.dataOf(outputs[i], samples[i].Input); err != nil {
			return err
		}
	}
	if slices.Contains(samples, Sample{}) && !inputs[slices.Index(samples, Sample{})].isMarked() {
		return errors.New("a sample has nothing under either of its headings, so its layout is not understood")
	}
	if s.Interactive = s.isInteractive(); s.Interactive {
		s.Samples = samples
		return nil
	}
	for i, sample := range samples {
		s.addSample(sample.Input, sample.Output)
		if !inputs[i].isMarked() && sample.Input == "" || !outputs[i].isMarked() && sample.Output == "" {
			s.notef("example %d has an empty input or output: check that no line of it was taken for a heading", i+1)
		}
		if omission().MatchString(sample.Input) {
			s.notef("the statement seems to leave out a part of example %d: complete it or remove it", i+1)
		}
	}
	return nil
}

var omission = lazy.Regexp(`(?m)^<\.\.\.>$`)

// sampleSections returns the sections of the samples, in pairs.
func (s *reader) sampleSections() (inputs, outputs []section, err error) {
	alternate := true
	for _, section := range s.outline.surestSamples() {
		switch section.topic {
		case sampleInput:
			alternate = alternate && len(inputs) == len(outputs)
			inputs = append(inputs, section)
		case sampleOutput:
			outputs = append(outputs, section)
		case sampleTable:
			input, output, err := splitColumns(section)
			if err != nil {
				return nil, nil, err
			}
			inputs, outputs = append(inputs, input), append(outputs, output)
		default:
		}
	}
	if len(inputs) != len(outputs) {
		return nil, nil, fmt.Errorf("found %s but %s, so they cannot be paired",
			text.Count(len(inputs), "sample input"), text.Count(len(outputs), "sample output"))
	}
	// Where inputs and outputs alternate, a wrong number is a misprint.
	sameNumber := func(a, b section) bool { return a.number == b.number }
	if !alternate && !slices.EqualFunc(inputs, outputs, sameNumber) {
		return nil, nil, errors.New("the sample inputs and outputs are numbered differently, so they cannot be paired")
	}
	return inputs, outputs, nil
}

// surestSamples drops sections that only look like samples. If any fences are labelled, only those count.
// Otherwise, if some samples are preformatted, it drops headings such as "Input 1" that are only captions.
func (o outline) surestSamples() (sure outline) {
	isLabelled := func(s section) bool { return s.isMarked() && fenceLabel().MatchString(s.blocks[0].Label) }
	if slices.ContainsFunc(o, isLabelled) {
		return slices.DeleteFunc(slices.Clone(o), func(s section) bool { return !isLabelled(s) })
	}
	if !slices.ContainsFunc(o, func(s section) bool { return s.topic == sampleInput && s.isMarked() }) {
		return o
	}
	for i, s := range o {
		inRow := i > 0 && o[i-1].topic == s.topic && len(o[i-1].blocks) == 0
		if s.isMarked() || !inRow && !isProse(s.shown()) {
			sure = append(sure, s)
		}
	}
	return sure
}

// isProse reports whether a section is empty or begins with a sentence.
func isProse(body string) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(body), "\n")
	return first == "" || sentence().MatchString(first[:min(len(first), 1000)])
}

// splitColumns splits a sample that was copied from a table, where the output follows the input with no heading.
func splitColumns(table section) (input, output section, err error) {
	body := dataLines(table.shown())
	end := slices.Index(body, "")
	if end < 0 && len(body) == 2 {
		end = 1
	}
	if end < 0 {
		return input, output, fmt.Errorf("line %d: nothing shows where this sample's input ends: "+
			"put a blank line before its output", table.line)
	}
	column := func(t topic, lines []string) section {
		block := document.Unmarked(document.Preformatted, strings.Join(lines, "\n"))
		return section{heading: heading{topic: t}, blocks: []document.Block{block}}
	}
	return column(sampleInput, body[:end]), column(sampleOutput, body[end:]), nil
}

func isMarkedData(b document.Block) bool { return b.Marked && b.Kind == document.Preformatted }

func (s section) isMarked() bool { return slices.ContainsFunc(s.blocks, isMarkedData) }

var onlyCode = lazy.Regexp("^`[^`]+`$")

// dataOf returns the data in a sample's section: its preformatted block, or else a guess.
// For an output, the sample's input helps the guess.
func (s *reader) dataOf(part section, input string) (string, error) {
	at := slices.IndexFunc(part.blocks, isMarkedData)
	if at < 0 {
		if len(part.blocks) == 1 && part.blocks[0].Marked && onlyCode().MatchString(part.blocks[0].Text) {
			return part.blocks[0].Shown, nil
		}
		if s.doc.Format == document.Markdown && len(part.blocks) > 0 && part.blocks[0].Marked {
			return "", errUnfenced
		}
		return strings.Join(s.guessData(part, input), "\n"), nil
	}
	if at+1 < len(part.blocks) && isMarkedData(part.blocks[at+1]) {
		if part.topic == sampleInput {
			return "", fmt.Errorf("%q has several blocks, and nothing shows which is the input", part.words)
		}
		s.notef("%q has several blocks, and the first is taken for the output", part.words)
	}
	if before := strings.TrimSpace(shownText(part.blocks[:at])); before != "" {
		s.notef("%q is taken for a remark, and the block after it for the sample", text.Clip([]byte(before), 0, 40))
	}
	return part.blocks[at].Shown, nil
}

var (
	// functionHeader is how HackerRank heads an input that has remarks beside it. Its group ends where those begin.
	functionHeader = lazy.Regexp(`(?i)\A\s*?( *STDIN[ \t]+)Function(?: Parameters)?[ \t]*\n(?:[ \t]*-+[ \t]+-[- ]*\n)?`)
	columnGap      = lazy.Regexp(`\s*(?:→|\t)|\s+->|\s{2,}`)
)

// withoutFunctionColumn keeps the left column of an input that is headed "STDIN" and "Function".
func (s *reader) withoutFunctionColumn(input string) string {
	m := functionHeader().FindStringSubmatch(input)
	if m == nil {
		return input
	}
	s.notef(`a sample's input is taken from its column "STDIN", without the column "Function"`)
	const slack = 2 // columns are aligned by hand
	var left strings.Builder
	for line := range strings.Lines(input[len(m[0]):]) {
		line = strings.TrimRight(line, " \t\n")
		// A gap well to the left of the second column is part of the data.
		for _, gap := range columnGap().FindAllStringIndex(line, -1) {
			if gap[1] >= len(m[1])-slack || strings.Trim(line[gap[0]:gap[1]], " ") != "" {
				line = line[:gap[0]]
				break
			}
		}
		if strings.Contains(line, " = ") {
			s.notef("%q is taken for input: check that it is no remark", head(line))
		}
		if line != "" {
			left.WriteString(line + "\n")
		}
	}
	return left.String()
}
