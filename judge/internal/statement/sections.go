package statement

import (
	"slices"
	"strings"
	"unicode"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/statement/document"
)

// The sections of a statement that bear on its input. Their text is as in a
// document.Block's Text, with a line for each paragraph or list item.
type sections struct {
	input       string   // the prose of the Input section
	format      []string // its preformatted blocks
	constraints string
	elsewhere   string // all other prose, without the samples

	english     bool
	marked      bool // false for plain text, which may have lost its superscripts
	interactive bool
}

// headerLine is what sites put above a legend.
var headerLine = lazy.Regexp(`(?i)^(?:(?:time|memory) limit|score ?:|(?:in|out)put ?(?:standard|\S+$)).{0,60}$`)

func (s *reader) sections() sections {
	var (
		found                          sections
		input, output, limits, theRest []string
	)
	for _, section := range s.outline {
		into := &theRest
		switch section.topic {
		case inputFormat:
			into = &input
		case outputFormat:
			into = &output
		case bounds:
			into = &limits
		case siteMatter:
			continue
		}
		for _, b := range section.blocks {
			switch {
			case b.Kind == document.Prose:
				*into = append(*into, nonBlankLines(b.Text)...)
			case section.topic == inputFormat:
				found.format = append(found.format, b.Text)
			case section.topic == bounds:
				limits = append(limits, nonBlankLines(b.Text)...)
			}
		}
	}
	theRest = slices.DeleteFunc(theRest, func(line string) bool {
		return line == s.Title || streamName().MatchString(line) || headerLine().MatchString(line)
	})
	found.input, found.constraints = strings.Join(input, "\n"), strings.Join(limits, "\n")
	// The Hydro judge repeats the Input and Output sections in its Description.
	rest := "\n" + strings.Join(theRest, "\n") + "\n"
	for _, repeated := range []string{found.input, strings.Join(output, "\n")} {
		rest = strings.Replace(rest, "\n"+repeated+"\n", "\n", 1)
	}
	found.elsewhere = strings.TrimSpace(rest + strings.Join(output, "\n"))
	found.english = isEnglish(found.input + found.constraints + found.elsewhere)
	found.marked = s.doc.Format != document.PlainText
	found.interactive = s.isInteractive()
	return found
}

func nonBlankLines(s string) (lines []string) {
	for line := range strings.Lines(s) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// isEnglish goes by the alphabet, and by a few words that English can hardly do without.
func isEnglish(prose string) bool {
	var latin, others int
	for _, r := range prose {
		if unicode.Is(unicode.Latin, r) {
			latin++
		} else if unicode.IsLetter(r) {
			others++
		}
	}
	for word := range strings.FieldsSeq(strings.ToLower(prose)) {
		if word == "the" || word == "and" || word == "integer" || word == "integers" || word == "line" {
			return latin > 10*others
		}
	}
	return false
}
