package statement

import (
	"slices"
	"strings"
	"unicode"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/statement/constraints"
	"cpjudge/judge/internal/statement/document"
)

// headerLine is what sites put above a legend.
var headerLine = lazy.Regexp(`(?i)^(?:(?:time|memory) limit|score ?:|(?:in|out)put ?(?:standard|\S+$)).{0,60}$`)

// program sorts the statement's text for package constraints, with a line for each paragraph or list item.
func (s *reader) program() constraints.Program {
	var format, input, output, limits, theRest, afterwards []string
	story := &theRest
	for _, section := range s.outline {
		if section.topic == sampleInput || section.topic == examples || section.topic == sampleTable {
			if input != nil || format != nil {
				story = &afterwards
			}
		}
		into := story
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
			case b.Kind == document.Prose, section.topic == bounds:
				*into = append(*into, nonBlankLines(b.Text)...)
			case section.topic == inputFormat:
				format = append(format, b.Text)
			}
		}
	}
	theRest = slices.DeleteFunc(theRest, func(line string) bool {
		return line == s.Title || streamName().MatchString(line) || headerLine().MatchString(line)
	})
	// The Hydro judge repeats the Input and Output sections in its Description.
	rest := "\n" + strings.Join(theRest, "\n") + "\n"
	for _, repeated := range [][]string{input, output} {
		rest = strings.Replace(rest, "\n"+strings.Join(repeated, "\n")+"\n", "\n", 1)
	}
	// A page that marks no formula has only the looks of its names to go by, as plain text has.
	marksFormulas := strings.Contains(strings.Join(slices.Concat(input, format, limits), ""), "$")
	return constraints.Program{
		Input:       strings.Join(input, "\n"),
		Format:      format,
		Constraints: strings.Join(limits, "\n"),
		Elsewhere:   strings.TrimSpace(rest + strings.Join(output, "\n")),
		Remarks:     strings.Join(afterwards, "\n"),
		Flattened:   s.doc.Format == document.PlainText || !marksFormulas,
	}
}

func nonBlankLines(s string) (lines []string) {
	for line := range strings.Lines(s) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// isEnglish wants mostly Latin letters, and one of a few words that every English statement has.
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
