package companion

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/format/draft"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// A receiver stores the problems that come, one at a time.
type receiver struct {
	dir     string
	say     func(string)
	stored  func(path, address string)
	mu      sync.Mutex
	batches map[string]int // how many problems of each contest have come
}

var extensionSchemes = []string{"chrome-extension", "moz-extension", "safari-web-extension"}

// refusal returns why a request cannot be the extension's. Any web page can
// send one to localhost, but not with these headers.
func refusal(r *http.Request) (status int, reason string) {
	host := (&url.URL{Host: r.Host}).Hostname()
	scheme, _, _ := strings.Cut(r.Header.Get("Origin"), "://")
	contentType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	switch {
	case !slices.Contains([]string{"localhost", "127.0.0.1", "::1"}, strings.ToLower(host)):
		return http.StatusForbidden, "it is not addressed to localhost"
	case r.Header["Origin"] != nil && !slices.Contains(extensionSchemes, scheme):
		return http.StatusForbidden, "it comes from a web page"
	case r.Method != http.MethodPost:
		return http.StatusMethodNotAllowed, "it is not a POST"
	case contentType != "application/json":
		return http.StatusUnsupportedMediaType, "it is not JSON"
	case r.ContentLength > int64(MaxSize):
		return http.StatusRequestEntityTooLarge, "it is larger than " + MaxSize.String()
	}
	return 0, ""
}

func (rec *receiver) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var (
		body []byte
		err  error
	)
	status, reason := refusal(r)
	if status == 0 {
		if body, err = io.ReadAll(http.MaxBytesReader(w, r.Body, int64(MaxSize))); err != nil {
			status, reason = http.StatusRequestEntityTooLarge, "it is too large or too slow"
		}
	}
	rec.mu.Lock()
	defer rec.mu.Unlock()
	if status == 0 {
		if err := rec.store(body); err != nil {
			status, reason = http.StatusBadRequest, err.Error()
		}
	}
	if status != 0 {
		rec.say("refused a request: " + reason) // never its headers, which hold the user's cookies
		http.Error(w, reason, status)
	}
}

func (rec *receiver) store(body []byte) error {
	m, err := parse(body)
	if err != nil {
		return err
	}
	d, err := m.draft()
	if err != nil {
		return err
	}
	progress := ""
	rec.batches[m.Batch.ID]++
	if m.Batch.Size > 1 {
		progress = fmt.Sprintf("[%d/%d] ", rec.batches[m.Batch.ID], m.Batch.Size)
	}
	stem := filepath.Join(rec.dir, cmp.Or(draft.Slug(m.Name), "problem"))
	path := stem + ".txtar"
	for n := 2; files.Exists(path) || files.Exists(problem.Folder(path)); n++ {
		if isStoredAt(d, path) {
			rec.say(progress + path + " is this problem already, and is left as it is")
			rec.stored(path, m.URL)
			return nil
		}
		path = fmt.Sprintf("%s-%d.txtar", stem, n)
	}
	if err := d.Save(context.Background(), path); err != nil {
		return err
	}
	rec.say(progress + path + ": " + strings.Join(d.Found(), "; "))
	for _, note := range d.Notes {
		rec.say("note: " + note)
	}
	rec.stored(path, m.URL)
	return nil
}

// isStoredAt reports whether the problem file at path has the Draft's title,
// address and cases, whatever has been added since.
func isStoredAt(d draft.Draft, path string) bool {
	p, err := problem.Open(path)
	if err != nil {
		return false
	}
	defer p.Close()
	if !strings.HasPrefix(p.Script(), text.Prose([]byte(strings.Join(d.Header(), "\n")+"\n"))) {
		return false
	}
	byName := make(map[string]problem.Case, len(p.Cases))
	for _, c := range p.Cases {
		byName[c.Name] = c
	}
	for _, c := range d.Spec.Cases {
		stored := byName[c.Name]
		if stored.Answer == nil || !holds(stored.Input, c.Input) || !holds(*stored.Answer, *c.Answer) {
			return false
		}
	}
	return true
}

func holds(stored, sample problem.Data) bool {
	var data bytes.Buffer
	return spec.Cleaned(stored).CopyTo(&data) == nil && bytes.Equal(data.Bytes(), sample.Bytes)
}
