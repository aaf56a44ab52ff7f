package importer

import (
	"context"
	"fmt"
	"io"

	"cpjudge/judge/internal/base/interrupt"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/format/companion"
	"cpjudge/judge/internal/format/draft"
	"cpjudge/judge/internal/statement"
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

func (src source) draft() (_ *Draft, err error) {
	var read draft.Draft
	if decoded := text.Decode(src.data); companion.IsMessage(decoded) {
		read, err = companion.Read(decoded)
	} else {
		read, err = readStatement(statement.Source{
			Name: src.name, ContentType: src.contentType, Data: src.data,
			Title: src.title, URL: src.url, Limits: src.limits,
		})
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", src.name, err)
	}
	read.Name = src.name
	return &Draft{Notes: read.Notes, read: read}, nil
}
