package document

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/mail"
	"strings"

	"cpjudge/judge/internal/base/lazy"
)

var archiveStart = lazy.Regexp(`(?i)\A(?:From: <Saved by |` +
	`(?:[\w-]+:.*\n|[ \t].*\n)*Content-Type:\s*multipart/related)`)

func isArchive(raw []byte) bool {
	const headers = 8 << 10
	return archiveStart().Match(raw[:min(len(raw), headers)])
}

// readArchive reads a page that a browser saved as a single MHTML file: a mail message whose first part is the page.
func readArchive(raw []byte) (*Document, error) {
	part, err := firstPart(raw)
	var page []byte
	if err == nil {
		var body io.Reader = part // which undoes quoted-printable by itself
		if strings.EqualFold(part.Header.Get("Content-Transfer-Encoding"), "base64") {
			body = base64.NewDecoder(base64.StdEncoding, part)
		}
		page, err = io.ReadAll(body)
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
