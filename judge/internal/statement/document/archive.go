package document

import (
	"bytes"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/mail"

	"cpjudge/judge/internal/base/lazy"
)

var archiveStart = lazy.Regexp(`\AFrom: <Saved by `)

// readArchive reads a page that a browser saved as a single MHTML file: a mail message whose first part is the page.
func readArchive(raw []byte) (*Document, error) {
	part, err := firstPart(raw)
	var page []byte
	if err == nil {
		page, err = io.ReadAll(part)
	}
	if err != nil {
		return nil, fmt.Errorf("the saved page cannot be read: %w", err)
	}
	d, err := readHTML(page, part.Header.Get("Content-Type"))
	if err == nil {
		d.URL = part.Header.Get("Content-Location")
	}
	return d, err
}

func firstPart(raw []byte) (*multipart.Part, error) {
	message, err := mail.ReadMessage(bytes.NewReader(raw))
	if err != nil {
		return nil, err
	}
	_, parameters, err := mime.ParseMediaType(message.Header.Get("Content-Type"))
	if err != nil {
		return nil, err
	}
	return multipart.NewReader(message.Body, parameters["boundary"]).NextPart()
}
