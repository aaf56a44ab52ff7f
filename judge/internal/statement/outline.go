package statement

import (
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/statement/document"
)

// A section is a heading and what stands under it.
type section struct {
	heading
	words  string // the heading as it is written
	line   int    // of the heading, in plain text
	blocks []document.Block
}

// An outline is a statement's sections in order, without the page around them.
type outline []section

// fenceLabel is how the Hydro judge names a sample in Markdown, as in "```input1".
var fenceLabel = lazy.Regexp(`(?i)^(in|out)put(\d*)(?:\||$)`)

// maxSections is far more than any statement has. Past it, outlineOf gives up, and returns what it has.
const maxSections = 10000

func outlineOf(blocks []document.Block) outline {
	o := outline{{}}
	for _, b := range blocks {
		switch label := fenceLabel().FindStringSubmatch(b.Label); {
		case b.Aside:
		case label != nil:
			h := heading{topic: sampleInput, number: label[2]}
			if strings.EqualFold(label[1], "out") {
				h.topic = sampleOutput
			}
			o.addLabelled(h, b)
		case b.Kind == document.Heading:
			o.addHeading(b)
		case !b.Marked:
			o.addLines(b.Shown)
		case b.Kind == document.Preformatted && o.last().topic == examples && isWholeExample(b.Shown):
			o.addLines(b.Shown)
			o = append(o, section{heading: heading{topic: examples}})
		default:
			o.addMarked(b)
		}
		if len(o) > maxSections {
			return o
		}
	}
	o.settleBareHeadings()
	o.settleColumns()
	return o.inOneLanguage()
}

func (o outline) last() *section { return &o[len(o)-1] }

// addHeading starts a section. In "Constraints: 1 <= n", the bound is the section's first line.
func (o *outline) addHeading(b document.Block) {
	h, _ := headingOf(b.Shown)
	if h.topic == bounds && h.rest != "" {
		o.addSplit(h, b)
		return
	}
	h.rest = ""
	*o = append(*o, section{heading: h, words: b.Text})
}

// addLabelled adds a sample that its fence names. An empty section just before it was its caption, and is dropped.
func (o *outline) addLabelled(h heading, b document.Block) {
	if last := o.last(); len(last.blocks) == 0 && last.topic != legend && last.topic != examples {
		*o = (*o)[:len(*o)-1]
	}
	*o = append(*o, section{heading: h, blocks: []document.Block{b}}, section{heading: heading{topic: examples}})
}

// addMarked adds a block. A paragraph starts a section if it is a heading, or begins with one, as in "Input: 1 2".
func (o *outline) addMarked(b document.Block) {
	first, _, _ := strings.Cut(b.Shown, "\n")
	h, ok := headingOf(first)
	switch last := o.last(); {
	case !ok || b.Kind != document.Prose:
		last.blocks = append(last.blocks, b)
	case h.rest == "" && first == b.Shown:
		*o = append(*o, section{heading: h, words: b.Text})
	case h.rest == "" || h.topic.isInput() || h.topic.isOutput() || last.topic.isOutput(),
		h.topic == bounds && (last.topic == examples || last.topic == remarks):
		o.addSplit(h, b)
	default:
		last.blocks = append(last.blocks, b)
	}
}

// addSplit starts a section with a block that holds both the heading and the first prose under it.
func (o *outline) addSplit(h heading, b document.Block) {
	first, _, _ := strings.Cut(b.Shown, "\n")
	words := strings.TrimSuffix(first, h.rest)
	b.Kind, b.Shown = document.Prose, strings.TrimPrefix(b.Shown[len(words):], "\n")
	b.Text = strings.TrimSpace(strings.TrimPrefix(b.Text, strings.TrimSpace(words)))
	*o = append(*o, section{heading: h, words: words})
	// "Input:" may follow "Example" in one paragraph.
	if next, _ := headingOf(b.Shown); h.topic == examples && next.topic.isInput() {
		o.addMarked(b)
	} else {
		o.last().blocks = []document.Block{b}
	}
}

// addLines guesses which lines of plain text are headings.
func (o *outline) addLines(lines string) {
	start, at, number, afterColon := 0, 0, 0, ""
	endSection := func() {
		o.last().blocks = append(o.last().blocks, document.Unmarked(document.Prose, afterColon+lines[start:at]))
	}
	for line := range strings.Lines(lines) {
		if number++; len(*o) > maxSections {
			return
		}
		words := strings.TrimRight(line, " \t\n")
		if h, ok := headingOf(words); ok {
			endSection()
			*o = append(*o, section{heading: h, words: strings.TrimSuffix(words, h.rest), line: number})
			if start, afterColon = at+len(line), ""; h.rest != "" {
				afterColon = h.rest + "\n"
			}
		}
		at += len(line)
	}
	endSection()
}

// isWholeExample reports whether a block holds its own headings, as on SPOJ.
func isWholeExample(block string) bool {
	first, rest, _ := strings.Cut(strings.TrimSpace(block), "\n")
	if h, _ := headingOf(first); h.topic != inputOrSample && h.topic != sampleInput {
		return false
	}
	for line := range strings.SplitSeq(rest, "\n") {
		if h, _ := headingOf(line); h.topic == outputOrSample || h.topic == sampleOutput {
			return true
		}
	}
	return false
}

// shown returns the section's body as a browser would copy it.
func (s section) shown() string { return shownText(s.blocks) }

// whole returns the heading and the body, as lines.
func (s section) whole() string {
	heading := s.words
	if heading != "" && s.rest == "" {
		heading += "\n"
	}
	return heading + strings.TrimSuffix(s.shown(), "\n") + "\n"
}

func shownText(blocks []document.Block) string {
	if len(blocks) == 1 {
		return blocks[0].Shown
	}
	var all []string
	for _, b := range blocks {
		all = append(all, strings.TrimSuffix(b.Shown, "\n"))
	}
	return strings.Join(all, "\n")
}
