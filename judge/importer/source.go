package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"cpjudge/judge/internal/base/interrupt"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/statement/document"
)

const maxTextSize = 32 * units.MiB

// A source is a statement, or a saved Competitive Companion message, with what is known of it from outside.
type source struct {
	name             string // for messages
	data             []byte
	url, contentType string
	title, limits    string
}

// ReadText imports a statement, or a saved Competitive Companion message. The
// name is for messages, and its extension helps to tell HTML, Markdown and plain text apart.
func ReadText(name string, r io.Reader) (*Draft, error) {
	data, err := text.ReadAll(r, name, maxTextSize)
	if err != nil {
		return nil, err
	}
	return source{name: name, data: data}.draft()
}

func readTextFile(ctx context.Context, path string) (*Draft, error) {
	return interrupt.Await(ctx, func() (_ *Draft, err error) {
		src := source{name: path}
		if src.data, err = text.ReadFile(path, maxTextSize); err != nil {
			return nil, err
		}
		src.title, src.limits = hydroFacts(path)
		return src.draft()
	})
}

// read is draft that gives up when ctx ends.
func (src source) read(ctx context.Context) (*Draft, error) { return interrupt.Await(ctx, src.draft) }

func (src source) draft() (d *Draft, err error) {
	if decoded := text.Decode(src.data); isCompanion(decoded) {
		d = &Draft{name: src.name}
		_, err = readCompanion(d, decoded)
	} else {
		d, err = src.statement()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", src.name, err)
	}
	return d, nil
}

func (src source) statement() (*Draft, error) {
	doc, err := document.Read(src.name, src.contentType, src.data)
	if err != nil {
		return nil, err
	}
	read := func(doc *document.Document) (*Draft, error) {
		doc.Title, doc.URL = cmp.Or(src.title, doc.Title), cmp.Or(src.url, doc.URL)
		d := &Draft{name: src.name}
		return d, readStatement(d, doc, src.limits)
	}
	d, err := read(doc)
	// A stray closing tag may have ended the statement's element early, or the site only resembles a known one.
	if doc.Site != "" && err != nil {
		for i := range doc.Blocks {
			doc.Blocks[i].Aside = false
		}
		d, err = read(doc)
	}
	// Text with a few marks of Markdown in it may be plain text after all.
	if doc.Format == document.Markdown && err != nil {
		if plain, plainErr := read(document.ReadPlain(src.data)); plainErr == nil || errors.Is(err, errUnfenced) {
			return plain, plainErr
		}
	}
	return d, err
}
