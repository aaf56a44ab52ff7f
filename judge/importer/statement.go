package importer

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/method/signature"
	"cpjudge/judge/internal/statement/document"
)

// A statement is a problem's text while it is read.
type statement struct {
	*Draft
	doc     *document.Document
	outline outline

	lines          []string
	prose          string // the lines joined, with powers and comparisons in ASCII
	described      string // likewise, but only the outline's description
	brokenFormulas bool   // whether a browser has copied formulas onto lines of their own
	sig            *signature.Signature

	calls []call // nil unless the examples are calls
	parts
}

// invisible are the characters of no width that pages leave in their text.
var invisible = strings.NewReplacer("\u200b", "", "\u2060", "")

var (
	spaces      = lazy.Regexp(`[ \t]+`)
	bracedPower = lazy.Regexp(`\^\{([^{}]{0,20})\}`)
)

var mathSymbols = strings.NewReplacer(
	"≤", "<=", `\leq`, "<=", `\le`, "<=", "×", "*", "⋅", "*", "·", "*",
	`\times`, "*", `\cdot`, "*", "'$'", "'$'", "#$", "#$", "$", "", "–", "-", "10⁻", "10^-", "−", "-",
	"10⁴", "10^4", "10⁵", "10^5", "10⁶", "10^6", "10⁷", "10^7", "10⁸", "10^8", "10⁹", "10^9", "10¹", "10^1",
	"⁰", "0", "¹", "1", "²", "2", "³", "3", "⁴", "4", "⁵", "5",
	"⁶", "6", "⁷", "7", "⁸", "8", "⁹", "9",
)

// proseOf returns the text in which to look for limits and the like. Each search
// takes seconds for 10 MB, so a huge statement gives only its two ends.
func (d *Draft) proseOf(prose string) string {
	const end = 128 * units.KiB
	if len(prose) > int(2*end) {
		prose = prose[:end] + "\n" + prose[len(prose)-int(end):]
		d.notef("the statement is long: limits, bounds and tolerances are sought only in its first and last %v", end)
	}
	prose = bracedPower().ReplaceAllString(spaces().ReplaceAllString(prose, " "), "^($1)")
	return mathSymbols.Replace(prose)
}

var errNoExamples = errors.New(`found no examples: want sections such as "Sample Input" and "Sample Output", ` +
	`"Input" and "Output" under "Example", or TopCoder's "Returns:"`)

// readStatement fills in d. The limits are words about them from outside the document, or "".
func readStatement(d *Draft, doc *document.Document, limits string) error {
	s := &statement{Draft: d, doc: doc, outline: outlineOf(doc)}
	s.lines = strings.Split(text.Prose([]byte(shownText(withoutSiteMatter(doc.Blocks)))), "\n")
	for i, line := range s.lines {
		if !isNumbers(line) {
			s.lines[i] = invisible.Replace(line)
		}
	}
	s.prose = d.proseOf(strings.Join(s.lines, "\n"))
	s.described = d.proseOf(s.outline.description())
	s.brokenFormulas = brokenLine().MatchString(s.described)
	d.kind, d.title = "a statement", s.statedTitle()
	if err := s.readExamples(); err != nil {
		return err
	}
	interactive := s.sig == nil && s.isInteractive()
	if len(d.spec.Cases) == 0 && !interactive {
		return errNoExamples
	}
	d.comments = slices.DeleteFunc([]string{d.title, doc.URL}, func(line string) bool { return line == "" })
	aside := slices.DeleteFunc(slices.Clone(doc.Blocks), func(b document.Block) bool { return !b.Aside })
	s.declareLimits(limits + d.proseOf(shownText(aside)) + "\n" + s.prose)
	if err := s.declareFiles(); err != nil || interactive {
		return err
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
	d.spec.Signature = s.sig
	s.declareInput()
	return nil
}

// withoutSiteMatter drops what lies around the statement, and solutions that follow it under a marked heading.
func withoutSiteMatter(blocks []document.Block) []document.Block {
	blocks = slices.DeleteFunc(slices.Clone(blocks), func(b document.Block) bool { return b.Aside })
	seenExample := false
	for i, b := range blocks {
		if h, _ := headingOf(b.Shown); seenExample && b.Kind == document.Heading && h.topic == siteMatter {
			return blocks[:i]
		}
		seenExample = seenExample || b.Kind == document.Preformatted || strings.HasPrefix(b.Shown, "Output")
	}
	return blocks
}

func (s *statement) readExamples() error {
	s.parts = partsOf(s.prose)
	if methodSignature().MatchString(s.prose) {
		return s.readTopCoder()
	}
	calls, total := readCalls(s.lines)
	if len(calls) > 0 && (2*len(calls) >= total || s.constraints != "") {
		s.readMethod(calls, total)
		return nil
	}
	if total == 0 || !namedInput().MatchString(s.prose) {
		return s.readSamples()
	}
	if name := s.neededAPI(); name != "" {
		return fmt.Errorf("the problem needs an API or a type that only the site has (%s)", name)
	}
	return errors.New("the examples look like a method's arguments, but none can be read as values")
}

var namedInput = lazy.Regexp(`(?m)^ ?Input: [A-Za-z_]\w* = `)

// caveatf notes why a right solution could get WA, both now and beside any WA.
func (s *statement) caveatf(format string, args ...any) {
	s.notef(format, args...)
	s.sig.Notes = append(s.sig.Notes, fmt.Sprintf(format, args...))
}
