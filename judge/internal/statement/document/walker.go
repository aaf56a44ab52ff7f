package document

import (
	"bytes"
	"strings"

	"golang.org/x/net/html"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
)

// A walker turns a tree of elements into blocks.
type walker struct {
	statement  *html.Node // the element that holds the statement, if the site is known
	translated bool       // whether there is an English half

	blocks      []Block
	text, shown bytes.Buffer // of the block being built

	aside, inPre, inCode, inHeading bool
}

func (w *walker) children(n *html.Node) {
	for child := range n.ChildNodes() {
		switch {
		case child.Type == html.TextNode:
			w.words(child.Data)
		case child.Type != html.ElementNode, w.translated && japanese.picks(child):
		case child == w.statement:
			w.endBlock(Prose)
			w.aside = false
			w.element(child)
			w.endBlock(Prose)
			w.aside = true
		default:
			w.element(child)
		}
	}
}

func (w *walker) element(n *html.Node) {
	switch r := roleOf(n); r {
	case inline:
		w.children(n)
	case paragraph, heading, preformatted:
		w.block(n, r)
	case plainText:
		w.endBlock(Prose)
		w.blocks = append(w.blocks, Unmarked(Prose, text.Prose([]byte(rawText(n)))))
	case lineBreak:
		w.write("\n", "\n")
	case image:
		w.write("[image]", "")
	case math:
		w.math(n)
	case code:
		w.code(n)
	case subscript:
		w.write("_{", "")
		w.children(n)
		w.write("}", "")
	case superscript:
		w.superscript(n)
	case property:
		w.children(n)
		w.write(": ", ": ")
	case encodedEmail:
		w.words(decodeEmail(valueOf(n, "data-cfemail")))
	case hidden:
	}
}

func (w *walker) block(n *html.Node, r role) {
	switch {
	case w.inPre: // inside <pre>, a block is one line, even if it is empty
		w.endLine()
		before := w.shown.Len()
		w.children(n)
		if w.shown.Len() == before && n.Data == "div" {
			w.write("\n", "\n")
		}
		w.endLine()
	case w.inHeading && r != preformatted:
		w.children(n)
	case r == heading:
		w.endBlock(Prose)
		w.inHeading = true
		w.children(n)
		w.inHeading = false
		w.endBlock(Heading)
	case r == preformatted:
		if w.inHeading { // the heading's tag was never closed
			w.endBlock(Heading)
			w.inHeading = false
		}
		w.endBlock(Prose)
		w.inPre = true
		w.children(n)
		w.inPre = false
		w.blocks = append(w.blocks, Block{
			Kind: Preformatted, Marked: true, Aside: w.aside,
			Text: w.text.String(), Shown: w.shown.String(), Label: labelOf(n),
		})
		w.text.Reset()
		w.shown.Reset()
	default:
		w.endBlock(Prose)
		if cells := headedCells(n); cells != nil {
			for _, cell := range cells {
				w.element(cell)
			}
		} else {
			w.children(n)
		}
		w.endBlock(Prose)
	}
}

// ordinalEnding is a superscript that is no power, as in "2nd".
var ordinalEnding = lazy.Regexp(`^(?:st|nd|rd|th)$`)

func (w *walker) superscript(n *html.Node) {
	if words := rawText(n); ordinalEnding().MatchString(words) {
		w.write("^{"+words+"}", words)
		return
	}
	w.write("^{", "^{")
	w.children(n)
	w.write("}", "}")
}

func (w *walker) math(n *html.Node) {
	tex := texOf(n)
	shown := tex
	// In a sample, what is set as mathematics is data, with its spaces and lines.
	if w.inPre && find(n, isTag("math")) == nil && !isTeXScript(n) && !isTeXScript(n.NextSibling) {
		shown = rawText(n)
	}
	if tex != "" {
		tex = "$" + tex + "$"
	}
	w.write(tex, shown)
}

func (w *walker) code(n *html.Node) {
	if w.inPre || w.inCode {
		w.children(n)
		return
	}
	isBlock := !w.inHeading && (find(n, isTag("br")) != nil || w.isAloneUnderLabel(n))
	if isBlock {
		w.endBlock(Prose)
	} else {
		w.write("`", "")
	}
	w.inCode = true
	w.children(n)
	w.inCode = false
	if isBlock {
		w.endBlock(Preformatted)
	} else {
		w.write("`", "")
	}
}

// isAloneUnderLabel reports whether n has a line to itself, below one that ends in a colon.
func (w *walker) isAloneUnderLabel(n *html.Node) bool {
	const longest = 20 // of the colon and the spaces after it
	shown := w.shown.Bytes()
	end := bytes.ReplaceAll(shown[max(0, len(shown)-longest):], []byte(" "), nil)
	next := n.NextSibling
	if next != nil && next.Type == html.TextNode && strings.TrimSpace(next.Data) == "" {
		next = next.NextSibling
	}
	return bytes.HasSuffix(end, []byte(":\n")) && (next == nil || isTag("br")(next))
}

var sourceLayout = strings.NewReplacer("\n", " ", "\t", " ")

func (w *walker) words(s string) {
	if !w.inPre {
		s = sourceLayout.Replace(s)
	}
	if w.inCode {
		w.write(s, s)
	} else {
		w.write(withSingleDollars(s), s)
	}
}

func (w *walker) write(text, shown string) {
	w.text.WriteString(text)
	w.shown.WriteString(shown)
}

func (w *walker) endLine() {
	if shown := w.shown.Bytes(); len(shown) > 0 && shown[len(shown)-1] != '\n' {
		w.write("\n", "\n")
	}
}

func (w *walker) endBlock(kind Kind) {
	if w.text.Len() == 0 {
		return
	}
	if words := oneLine(text.Prose(w.text.Bytes())); words != "" {
		lines := strings.Split(text.Prose(w.shown.Bytes()), "\n")
		for i, line := range lines {
			lines[i] = oneLine(line)
		}
		shown := strings.Trim(strings.Join(lines, "\n"), "\n")
		if kind == Preformatted {
			words = shown
		}
		w.blocks = append(w.blocks, Block{Kind: kind, Marked: true, Aside: w.aside, Text: words, Shown: shown})
	}
	w.text.Reset()
	w.shown.Reset()
}

func labelOf(pre *html.Node) string {
	if pre.FirstChild == nil {
		return ""
	}
	label, _ := strings.CutPrefix(valueOf(pre.FirstChild, "class"), "language-")
	if !isTag("code")(pre.FirstChild) {
		return ""
	}
	return label
}
