package statement

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/inputlines"
	"cpjudge/judge/internal/statement/constraints"
	"cpjudge/judge/internal/statement/document"
)

// pageTitle is a title such as "33. Search in a Sorted Array". Its words must not be read as constraints.
var pageTitle = lazy.Regexp(`\A\s*\d+\. .{0,100}\n`)

// noteLine is a line among the examples that may be about every input.
var noteLine = lazy.Regexp(`(?im)^.*\b(?:guaranteed|may assume)\b.*\n`)

// declareInput sets Input if the format and the bounds are understood. Otherwise it leaves a draft.
func (s *reader) declareInput() {
	read := s.readProgramInput
	if s.Signature != nil {
		read = s.readMethodInput
	}
	reading, examples := read()
	if examples == nil {
		return
	}
	var err error
	s.Input, err = s.liveLines(reading, examples)
	if len(reading.Powers) > 0 {
		s.notef("superscripts seem to be lost: read %s", strings.Join(reading.Powers, ", "))
	}
	if err == nil {
		s.Numbers = numbersIn(cmp.Or(s.task, s.program().Elsewhere), s.Title+" "+s.Input.String())
		return
	}
	if reading.Lines == nil {
		s.notef("the input is not described, so stress needs input lines or --gen; %v", err)
		return
	}
	s.notef("the input lines are only a draft, in comments, to complete before using stress; %v", err)
	s.Draft = reading.Lines
}

// liveLines returns the lines of a reading, with each rule that they lack as an unchecked one.
func (s *reader) liveLines(reading constraints.Reading, examples [][]byte) (*inputlines.Description, error) {
	if slices.ContainsFunc(reading.Unread, constraints.Doubt.IsHole) {
		return nil, fmt.Errorf("not understood: %s", summary(reading.Unread))
	}
	lines := slices.Clone(reading.Lines)
	for _, doubt := range reading.Unread {
		lines = append(lines, []string{"unchecked", doubt.Rule()})
	}
	description, err := s.describe(lines, examples)
	if err != nil && reading.Unread != nil {
		err = fmt.Errorf("%w; not understood: %s", err, summary(reading.Unread))
	}
	return description, err
}

// readProgramInput reads a program's constraints, and returns the samples' inputs to check them against.
// It returns no inputs if the statement has no Input section in English.
func (s *reader) readProgramInput() (constraints.Reading, [][]byte) {
	program := s.program()
	if !isEnglish(program.Input+program.Constraints+program.Elsewhere) || program.Input == "" && program.Format == nil {
		return constraints.Reading{}, nil
	}
	for _, sample := range s.Samples {
		program.Examples = append(program.Examples, []byte(sample.Input))
	}
	return s.readProgram(program), program.Examples
}

// readProgram gives up the "where" lines and the guesses if an example breaks them, or if they cannot be met.
func (s *reader) readProgram(program constraints.Program) constraints.Reading {
	reading := constraints.ReadProgram(program)
	if _, err := s.liveLines(reading, program.Examples); err == nil ||
		slices.ContainsFunc(reading.Unread, constraints.Doubt.IsHole) {
		return reading
	}
	program.FieldsOnly = true
	return constraints.ReadProgram(program)
}

// readMethodInput does the same for a method. It writes the arguments as plain input, which input lines describe.
func (s *reader) readMethodInput() (_ constraints.Reading, examples [][]byte) {
	if s.Signature.Design {
		return s.readDesignInput()
	}
	if len(s.Signature.Params) == 0 || !s.Signature.Binding() && s.neededAPI() != "" {
		return constraints.Reading{}, nil
	}
	method := constraints.Method{
		Params: s.Signature.Params,
		Task: pageTitle().ReplaceAllString(s.task, "") +
			strings.Join(noteLine().FindAllString(s.examples, -1), ""),
		Constraints: s.constraints,
		Flattened:   !s.Signature.Binding() && s.mayHaveLostPowers(),
	}
	for i, sample := range s.Samples {
		args, err := s.Signature.Arguments([]byte(sample.Input))
		if err != nil {
			s.notef("the input is not described: example/%d: %v", i+1, err)
			return constraints.Reading{}, nil
		}
		method.Examples, examples = append(method.Examples, args), append(examples, s.Signature.Plain(args))
	}
	return constraints.ReadMethod(method), examples
}

var lostPower = lazy.Regexp(`\b(?:10[3-9]|231)\b`)

// mayHaveLostPowers reports whether a method's statement is pasted text, even if it was then saved as Markdown.
func (s *reader) mayHaveLostPowers() bool {
	return s.doc.Format == document.PlainText ||
		s.doc.Format == document.Markdown && !strings.Contains(s.whole, "^") && lostPower().MatchString(s.constraints)
}

func summary(unread []constraints.Doubt) string {
	const most = 6
	var shown []string
	for _, what := range unread[:min(len(unread), most)] {
		shown = append(shown, text.Clip([]byte(what.String()), 0, 160))
	}
	if len(unread) > most {
		shown = append(shown, "and more")
	}
	return strings.Join(shown, "; ")
}

// describe parses input lines. It fails if an example breaks them, or if no input can be generated from them.
func (s *reader) describe(lines [][]string, examples [][]byte) (*inputlines.Description, error) {
	description := new(inputlines.Description)
	for _, words := range lines {
		if err := description.AddLine(words...); err != nil {
			return nil, err
		}
	}
	for i, example := range examples {
		if err := description.Validate(example, s.Signature != nil); err != nil {
			return nil, fmt.Errorf("example/%d breaks them: %w", i+1, err)
		}
	}
	for _, size := range []inputlines.Size{{Length: 0, Magnitude: 2}, {Length: 30, Magnitude: 1 << 62}} {
		if _, _, err := description.Generate(rand.New(rand.NewPCG(1, 1)), size); err != nil {
			return nil, err
		}
	}
	return description, nil
}
