package statement

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"cpjudge/judge/check"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/inputlines"
	"cpjudge/judge/internal/method/signature"
	"cpjudge/judge/internal/spec/setup"
	"cpjudge/judge/internal/statement/document"
	"cpjudge/judge/internal/statement/prose"
	"cpjudge/judge/problem"
)

// A Source is a statement, with what is known of it from outside.
type Source struct {
	Name        string // its extension helps to tell HTML, Markdown and plain text apart
	ContentType string // HTTP's, if it was fetched
	Data        []byte
	// These overrule what the statement says. Limits is in words, such as "time limit 2s".
	Title, URL, Limits string
}

// A Sample is an example of a problem.
type Sample struct{ Input, Output string }

// A Problem is what a statement tells. Whatever it does not tell is zero.
type Problem struct {
	Title, URL string
	Site       setup.Site
	Samples    []Sample
	// Interactive says that the samples are conversations, which cannot be judged as cases.
	Interactive           bool
	Limits                problem.Limits
	InputFile, OutputFile string // in place of the standard streams
	Checker               *check.Checker
	Signature             *signature.Signature

	// Input is nil unless the format and the bounds of the input were understood.
	// Draft may then hold unfinished input lines, as words, for the user to complete.
	Input *inputlines.Description
	Draft [][]string
	// Numbers are those of the story that are no bounds, if there is an Input.
	Numbers []string

	Notes []string // what could not be read, or had to be assumed
}

// Read reads a statement. It fails if it finds no samples, or cannot tell where one ends.
func Read(src Source) (*Problem, error) {
	doc, err := document.Read(src.Name, src.ContentType, src.Data)
	if err != nil {
		return nil, err
	}
	p, err := src.read(doc)
	// Try the whole page: a stray closing tag may have ended the statement early, or the site may be another.
	if doc.Site != "" && err != nil {
		for i := range doc.Blocks {
			doc.Blocks[i].Aside = false
		}
		p, err = src.read(doc)
	}
	// Text with a few marks of Markdown in it may be plain text after all.
	if doc.Format == document.Markdown && err != nil {
		if plain, plainErr := src.read(document.ReadPlain(src.Data)); plainErr == nil || errors.Is(err, errUnfenced) {
			return plain, plainErr
		}
	}
	return p, err
}

func (src Source) read(doc *document.Document) (*Problem, error) {
	s := &reader{doc: doc, outline: outlineOf(doc.Blocks)}
	if len(s.outline) > maxSections {
		return nil, fmt.Errorf("the statement has over %d headings: import its cases as a folder", maxSections)
	}
	s.Title, s.URL = cmp.Or(src.Title, s.statedTitle()), cmp.Or(src.URL, doc.URL)
	if err := s.read(src.Limits); err != nil {
		return nil, err
	}
	return &s.Problem, nil
}

// A reader fills in a Problem from one document.
type reader struct {
	Problem
	noted   map[string]bool
	doc     *document.Document
	outline outline

	lines          []string // of the statement, exactly as shown; a method's examples are cut from these
	whole          string   // all of the statement, as prose.Plain gives it
	described      string   // the same without the samples
	brokenFormulas bool     // whether a browser has copied formulas onto lines of their own

	calls []call // nil unless the examples are calls
	parts
}

// invisible are the characters of no width that pages leave in their text.
var invisible = lazy.Regexp(`[\x{200b}\x{2060}]`)

// plain prepares a text to be searched. Each search takes seconds for 10 MB, so of a huge text it keeps only the ends.
func (s *reader) plain(written string) string {
	const end = 128 * units.KiB
	if len(written) > int(2*end) {
		written = written[:end] + "\n" + written[len(written)-int(end):]
		s.notef("the statement is long: limits, bounds and tolerances are read only from its first and last %v", end)
	}
	return prose.Plain(invisible().ReplaceAllString(written, ""))
}

// ErrNoExamples says that a text has no samples. Perhaps it is not a statement.
var ErrNoExamples = errors.New(`found no examples: want sections such as "Sample Input" and "Sample Output", ` +
	`"Input" and "Output" under "Example", or TopCoder's "Returns:"`)

// read fills in the Problem. The argument is the Source's Limits.
func (s *reader) read(limits string) error {
	s.lines = strings.Split(text.Prose([]byte(shownText(withoutSiteMatter(s.doc.Blocks)))), "\n")
	for i, line := range s.lines {
		if !isNumbers(line) {
			s.lines[i] = invisible().ReplaceAllString(line, "")
		}
	}
	s.whole = s.plain(strings.Join(s.lines, "\n"))
	s.described = s.plain(s.outline.description())
	s.brokenFormulas = brokenLine().MatchString(s.described)
	if err := s.readExamples(); err != nil {
		return err
	}
	if len(s.Samples) == 0 && !s.Interactive {
		return ErrNoExamples
	}
	isForeign := func(r rune) bool { return r > unicode.MaxASCII }
	if s.doc.GuessedEncoding && slices.ContainsFunc(s.Samples, func(sample Sample) bool {
		return strings.ContainsFunc(sample.Input+sample.Output, isForeign)
	}) {
		s.notef("the page is not UTF-8 and names no encoding, so it is read as Windows-1252: check the samples")
	}
	aside := slices.DeleteFunc(slices.Clone(s.doc.Blocks), func(b document.Block) bool { return !b.Aside })
	s.declareLimits(limits + s.plain(shownText(aside)) + "\n" + s.whole)
	s.declareFiles()
	s.declareSite()
	if s.Interactive {
		return nil
	}
	declareChecker := s.declareChecker
	if s.calls != nil {
		declareChecker = s.declareMethodChecker
	}
	if err := declareChecker(); err != nil {
		s.notef("the tolerance is not carried over: %v", err)
	}
	if s.calls == nil {
		s.noteSeveralAnswers()
	}
	s.declareInput()
	return nil
}

// withoutSiteMatter drops the page around the statement, and everything from a heading such as "Solution" on.
func withoutSiteMatter(blocks []document.Block) []document.Block {
	blocks = slices.DeleteFunc(slices.Clone(blocks), func(b document.Block) bool { return b.Aside })
	seenExample := false
	for i, b := range blocks {
		if h, _ := headingOf(b.Shown); seenExample && b.Kind == document.Heading && h.topic == siteMatter {
			return blocks[:i]
		}
		seenExample = seenExample || b.Kind == document.Preformatted || outputHeading().MatchString(head(b.Shown))
	}
	return blocks
}

// readExamples decides between TopCoder's layout, calls of a method, and a program's samples.
func (s *reader) readExamples() error {
	if methodSignature().MatchString(s.whole) {
		s.parts = s.methodParts()
		return s.readTopCoder()
	}
	calls, total := readCalls(s.lines)
	if total > 0 {
		s.parts = s.methodParts()
	}
	if len(calls) > 0 && (2*len(calls) >= total || s.constraints != "") {
		s.readMethod(calls, total)
		return nil
	}
	if total == 0 || !namedInput().MatchString(s.whole) {
		return s.readSamples()
	}
	if name := s.neededAPI(); name != "" {
		return fmt.Errorf("the problem needs an API or a type that only the site has (%s)", name)
	}
	return errors.New("the examples look like a method's arguments, but none can be read as values")
}

var namedInput = lazy.Regexp(`(?m)^ ?Input: [A-Za-z_]\w* = `)

func (s *reader) addSample(input, output string) {
	s.Samples = append(s.Samples, Sample{string(text.Clean([]byte(input))), string(text.Clean([]byte(output)))})
}

// notef adds a note, unless it has been made already.
func (s *reader) notef(format string, args ...any) {
	if s.noted == nil {
		s.noted = map[string]bool{}
	}
	if note := fmt.Sprintf(format, args...); !s.noted[note] {
		s.Notes, s.noted[note] = append(s.Notes, note), true
	}
}

// caveatf notes why a right solution could get WA. The note is also kept, to be shown beside each WA.
func (s *reader) caveatf(format string, args ...any) {
	s.notef(format, args...)
	s.Signature.Notes = append(s.Signature.Notes, fmt.Sprintf(format, args...))
}
