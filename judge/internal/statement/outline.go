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

// An outline is a statement's sections in order, without the site's own matter around them.
type outline []section

var fenceLabel = lazy.Regexp(`(?i)^(in|out)put(\d*)(?:\||$)`)

func outlineOf(doc *document.Document) outline {
	o := outline{{}}
	for _, b := range doc.Blocks {
		switch label := fenceLabel().FindStringSubmatch(b.Label); {
		case b.Aside:
		case label != nil:
			h := heading{topic: sampleInput, number: label[2]}
			if strings.EqualFold(label[1], "out") {
				h.topic = sampleOutput
			}
			o.addLabelled(h, b)
		case b.Kind == document.Heading:
			h, _ := headingOf(b.Shown)
			o = append(o, section{heading: h, words: b.Text})
		case !b.Marked:
			o.addLines(b.Shown)
		case b.Kind == document.Preformatted && o.last().topic == examples && isWholeExample(b.Shown):
			o.addLines(b.Shown)
			o = append(o, section{heading: heading{topic: examples}})
		default:
			o.addMarked(b)
		}
	}
	o.settleBareHeadings()
	o.settleColumns()
	return o.inOneLanguage()
}

func (o outline) last() *section { return &o[len(o)-1] }

// addLabelled adds a fenced block whose label is its heading, unless it has just had one.
func (o *outline) addLabelled(h heading, b document.Block) {
	if last := o.last(); len(last.blocks) == 0 && last.topic != legend && last.topic != examples {
		*o = (*o)[:len(*o)-1]
	}
	*o = append(*o, section{heading: h, blocks: []document.Block{b}}, section{heading: heading{topic: examples}})
}

// addMarked takes a paragraph for a heading if it is one, or begins with one as "Input: 1 2" does.
func (o *outline) addMarked(b document.Block) {
	first, _, _ := strings.Cut(b.Shown, "\n")
	h, ok := headingOf(first)
	switch {
	case !ok || b.Kind != document.Prose:
	case h.rest == "" && first == b.Shown:
		*o = append(*o, section{heading: h, words: b.Text})
		return
	case h.rest == "" || h.topic.isInput() || h.topic.isOutput() || o.last().topic.isOutput():
		words := strings.TrimSuffix(first, h.rest)
		*o = append(*o, section{heading: h, words: words})
		b.Shown = strings.TrimPrefix(b.Shown[len(words):], "\n")
		b.Text = strings.TrimSpace(strings.TrimPrefix(b.Text, strings.TrimSpace(words)))
	}
	o.last().blocks = append(o.last().blocks, b)
}

// addLines guesses which lines of plain text are headings.
func (o *outline) addLines(lines string) {
	start, at, number, afterColon := 0, 0, 0, ""
	endSection := func() {
		o.last().blocks = append(o.last().blocks, document.Unmarked(document.Prose, afterColon+lines[start:at]))
	}
	for line := range strings.Lines(lines) {
		number++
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

// beforeSolutions drops the solutions that may follow a statement under a marked heading.
func (o outline) beforeSolutions() outline {
	seenExample := false
	for i, s := range o {
		if seenExample && s.topic == siteMatter && s.line == 0 {
			return o[:i]
		}
		seenExample = seenExample || s.isMarked() || s.topic.isOutput()
	}
	return o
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
