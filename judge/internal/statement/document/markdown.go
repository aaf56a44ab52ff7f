package document

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	htmlrenderer "github.com/yuin/goldmark/renderer/html"
	mdtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
)

var frontMatter = lazy.Regexp(`\A---\r?\n(?:[\w-]+:.*\n)(?:.*\n){0,100}?---\r?\n`)

// readMarkdown goes by way of HTML, so that HTML inside Markdown needs no second reader.
func readMarkdown(raw []byte) (*Document, error) {
	source := text.Clean(raw)
	source = source[len(frontMatter().Find(source)):]
	meter := new(meter)
	converter := goldmark.New(
		goldmark.WithParserOptions(
			parser.WithBlockParsers(util.Prioritized(blockMeter{parser.NewParagraphParser(), meter}, 0)),
			parser.WithInlineParsers(util.Prioritized(inlineMeter{meter}, 0),
				util.Prioritized(formulaParser{}, 1), util.Prioritized(productParser{}, 1)),
		),
		goldmark.WithRendererOptions(htmlrenderer.WithUnsafe(), htmlrenderer.WithHardWraps()),
	)
	var page bytes.Buffer
	if err := converter.Convert(source, &page); err != nil {
		return nil, fmt.Errorf("the Markdown cannot be read: %w", err)
	}
	if meter.isSpent() {
		return ReadPlain(raw), nil
	}
	d, err := parse(Markdown, page.Bytes())
	if err != nil {
		return nil, err
	}
	if bytes.Contains(source, []byte("</p>")) {
		for i, b := range d.Blocks {
			if hydroLabel().MatchString(b.Label) {
				d.Blocks[i] = withoutHTML(b)
			}
		}
	}
	return d, nil
}

var (
	hydroLabel = lazy.Regexp(`^(?:in|out)put\d`)
	sampleTag  = lazy.Regexp(`</?(?:br|span|a|div|b|i)\b[^<>]*>`)
)

// withoutHTML is for the Hydro judge: where it exports a statement in HTML, the fenced samples are HTML too.
func withoutHTML(b Block) Block {
	if !strings.ContainsAny(b.Shown, "<&") || strings.ContainsAny(sampleTag().ReplaceAllString(b.Shown, ""), "<>") {
		return b
	}
	d, err := parse(HTML, []byte("<pre>\n"+strings.ReplaceAll(b.Shown, "<br>\n", "\n")+"</pre>"))
	if err != nil || len(d.Blocks) != 1 {
		return b
	}
	d.Blocks[0].Label = b.Label
	return d.Blocks[0]
}

// A formulaParser leaves TeX untouched. Otherwise Markdown would take its "*", "_" and "\" for markup.
type formulaParser struct{}

var leadingFormula = lazy.Regexp(`\A(?:` + formula + `)`)

func (formulaParser) Trigger() []byte { return []byte{'$', '\\'} }

func (formulaParser) Parse(_ ast.Node, block mdtext.Reader, _ parser.Context) ast.Node {
	const longest = 2000 // keeps a line of unclosed delimiters linear
	line, at := block.PeekLine()
	if bytes.HasPrefix(line, []byte(`\[`)) { // converters to Markdown write this for a bracket
		return nil
	}
	found := leadingFormula().Find(line[:min(len(line), longest)])
	if found == nil || bytes.Contains(found, []byte("</")) { // two prices, perhaps, and no formula
		return nil
	}
	block.Advance(len(found))
	return ast.NewRawTextSegment(at.WithStop(at.Start + len(found)))
}

// A productParser keeps the stars of "2*10^5" and "10**5". Two of them in a paragraph would vanish as emphasis.
type productParser struct{}

var product = lazy.Regexp(`\A(?:\d\*\*?\d|\d\*[\pL(]|[\pL)]\*\d)`)

func (productParser) Trigger() []byte { return []byte{'*'} }

func (productParser) Parse(_ ast.Node, block mdtext.Reader, _ parser.Context) ast.Node {
	line, at := block.PeekLine()
	if at.Start == 0 || !product().Match(block.Source()[at.Start-1:at.Stop]) {
		return nil
	}
	stars := len(line) - len(bytes.TrimLeft(line, "*"))
	block.Advance(stars)
	return ast.NewRawTextSegment(at.WithStop(at.Start + stars))
}
