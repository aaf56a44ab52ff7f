package document

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	mdtext "github.com/yuin/goldmark/text"
)

// A meter bounds the work of the Markdown parser, which may search a whole paragraph for the end of each mark,
// and a whole line for each level of nesting. No statement comes near the bound. Once it is passed, the meter's
// parsers take all that is left, and the caller reads the document as plain text.
type meter struct{ work int64 } // in bytes that may have been searched

// charge counts a mark that may cause a search of so many bytes, and reports whether the bound is passed.
func (m *meter) charge(searched int) bool {
	const perMark = 2000 // for the node that it makes
	m.work += perMark + int64(searched)
	return m.isSpent()
}

func (m *meter) isSpent() bool { return m.work > 2e8 }

// An inlineMeter sees each mark in a paragraph before the other parsers do.
type inlineMeter struct{ *meter }

func (inlineMeter) Trigger() []byte { return []byte("[]!*_`<$\\") }

func (m inlineMeter) Parse(parent ast.Node, block mdtext.Reader, _ parser.Context) ast.Node {
	lines := parent.Lines()
	if !m.charge(lines.At(lines.Len()-1).Stop - lines.At(0).Start) {
		return nil
	}
	skipRest(block)
	return ast.NewText()
}

// A blockMeter sees the start of each block before the other parsers do. It embeds the parser of paragraphs.
type blockMeter struct {
	parser.BlockParser
	*meter
}

// Trigger has every byte, so that the meter comes first whatever a block begins with.
func (blockMeter) Trigger() []byte {
	all := make([]byte, 256)
	for i := range all {
		all[i] = byte(i)
	}
	return all
}

func (blockMeter) CanInterruptParagraph() bool { return true }

func (m blockMeter) Open(_ ast.Node, reader mdtext.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	work := len(line)
	// To take out a link's definition, the parser moves all the other lines of its paragraph.
	if last := pc.LastOpenedBlock().Node; ast.IsParagraph(last) && bytes.Contains(line, []byte("]:")) {
		const perLine = 32
		work += perLine * last.Lines().Len()
	}
	if m.charge(work) {
		skipRest(reader)
	}
	return nil, parser.NoChildren
}

func skipRest(reader mdtext.Reader) {
	for line, _ := reader.PeekLine(); line != nil; line, _ = reader.PeekLine() {
		reader.AdvanceLine()
	}
}
