// Package document reads a web page, Markdown or plain text into one model: a
// list of headings, prose and preformatted blocks. It knows how sites write
// these, and nothing of what they mean.
package document

import (
	"bytes"
	"path"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
)

// A Format is a way to write a document.
type Format int

// The formats.
const (
	PlainText Format = iota
	Markdown
	HTML
)

// A Kind says what a Block is.
type Kind int

// The kinds of block.
const (
	Prose Kind = iota
	Heading
	Preformatted
)

// A Block is a paragraph, a list item, a heading or preformatted text.
type Block struct {
	Kind Kind
	// Marked says that HTML or Markdown gave the block's kind and ends. Plain text is one unmarked block.
	Marked bool
	// Aside says that the block is the site's: it lies outside the part of the page that holds the statement.
	Aside bool
	// Text has mathematics as TeX between single dollar signs, code between backticks,
	// scripts as _{x} and ^{x}, and "[image]" for an image. Marked prose is one line.
	Text string
	// Shown is the text as a browser would copy it, except that powers are ^{x}.
	Shown string
	// Label is the name after the opening fence of a block in Markdown.
	Label string
}

// A Document is a text in blocks.
type Document struct {
	Format Format
	// Title and URL are empty unless the markup gives them.
	Title, URL string
	Site       Site
	Blocks     []Block
	// GuessedEncoding says that a page is not UTF-8, and does not say what it is.
	GuessedEncoding bool
}

// Read finds the format from the name and the content. The content type is HTTP's, if there is one.
func Read(name, contentType string, raw []byte) (*Document, error) {
	if isArchive(raw) {
		return readArchive(raw)
	}
	switch formatOf(name, text.Decode(raw)) {
	case HTML:
		return readHTML(raw, contentType)
	case Markdown:
		return readMarkdown(raw)
	default:
		return ReadPlain(raw), nil
	}
}

// ReadPlain takes raw for plain text, whatever it looks like.
func ReadPlain(raw []byte) *Document {
	return &Document{Blocks: []Block{Unmarked(Prose, text.Prose(raw))}}
}

// Unmarked returns plain text as a block whose kind is a guess.
func Unmarked(kind Kind, lines string) Block {
	return Block{Kind: kind, Text: withSingleDollars(lines), Shown: lines}
}

var (
	pageStart    = lazy.Regexp(`(?is)\A\s*(?:<!--.*?-->\s*)*<(?:!doctype|\?xml|html|head|body|meta)\b`)
	markdownLine = lazy.Regexp("(?m)^(?: {0,3}```|~~~\\w*\\r?$|#{1,6} +[*\\[]*(?:\\d+\\. )?\\pL{2})")
	closingTag   = lazy.Regexp(`(?i)</(?:p|pre|div|h[1-6]|td|li)>`)
	openingTag   = lazy.Regexp(`\A\s*<[A-Za-z!]`)
)

func formatOf(name string, decoded []byte) Format {
	const (
		enough     = 256 << 10
		mostFences = 10000 // so many are data, and parsing each as Markdown would take 500 bytes
	)
	start := decoded[:min(len(decoded), enough)]
	extension := strings.ToLower(path.Ext(name))
	switch {
	case pageStart().Match(start):
		return HTML
	case extension == ".md" || extension == ".markdown":
		return Markdown
	case (extension == ".html" || extension == ".htm") && bytes.Contains(start, []byte("</")):
		return HTML
	case markdownLine().Match(start) && bytes.Count(decoded, []byte("```")) <= mostFences:
		return Markdown
	case openingTag().Match(start) && closingTag().Match(start):
		return HTML
	}
	return PlainText
}
