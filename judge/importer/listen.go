package importer

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"mime"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"cpjudge/judge/internal/files"
	"cpjudge/judge/internal/text"
	"cpjudge/judge/problem"
)

// companionPorts are those that the extension sends to without being set up.
var companionPorts = []int{27121, 10043, 10045, 10042, 6174, 4244, 1327}

// AnyCompanionPort asks Listen for the first free one of the extension's own ports.
const AnyCompanionPort = -1

const requestTime = 10 * time.Second

// Listen stores each problem that Competitive Companion sends in dir, until
// ctx is done. It tells say what happens, one call at a time.
func Listen(ctx context.Context, port int, dir string, say func(message string)) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	ports := []int{port}
	if port == AnyCompanionPort {
		ports = companionPorts
	}
	var (
		listeners []net.Listener
		err       error
	)
	for _, port := range ports {
		if listeners, err = bindLoopback(port); err == nil {
			break
		}
	}
	if err != nil {
		return err
	}
	rec := &receiver{dir: dir, say: say, batches: map[string]int{}}
	server := &http.Server{
		Handler:     rec,
		ReadTimeout: requestTime, WriteTimeout: 2 * requestTime, MaxHeaderBytes: 256 << 10,
		ErrorLog: log.New(io.Discard, "", 0), // browsers open connections that they never use
	}
	say(fmt.Sprintf("listening on %v for Competitive Companion; problems go to %s; Ctrl-C stops", listeners[0].Addr(), dir))
	failed := make(chan error, len(listeners))
	for _, l := range listeners {
		go func() { failed <- server.Serve(l) }()
	}
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	_ = server.Close()
	rec.mu.Lock() // lets a problem that is being stored be finished
	defer rec.mu.Unlock()
	return err
}

// bindLoopback binds IPv4, and IPv6 where the machine has it: some browsers reach localhost only by that.
func bindLoopback(port int) ([]net.Listener, error) {
	four, err := net.Listen("tcp4", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return nil, err
	}
	_, bound, _ := net.SplitHostPort(four.Addr().String())
	six, err := net.Listen("tcp6", net.JoinHostPort("::1", bound))
	switch {
	case err == nil:
		return []net.Listener{four, six}, nil
	case errors.Is(err, syscall.EADDRINUSE):
		return nil, errors.Join(err, four.Close())
	}
	return []net.Listener{four}, nil
}

type receiver struct {
	dir     string
	say     func(string)
	mu      sync.Mutex
	batches map[string]int // how many problems of each contest have come
}

// refusal returns why a request cannot be the extension's. Any web page can
// send one to localhost, but not with these headers.
func refusal(r *http.Request) (status int, reason string) {
	host := (&url.URL{Host: r.Host}).Hostname()
	scheme, _, _ := strings.Cut(r.Header.Get("Origin"), "://")
	contentType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	switch {
	case !slices.Contains([]string{"localhost", "127.0.0.1", "::1"}, strings.ToLower(host)):
		return http.StatusForbidden, "it is not addressed to localhost"
	case r.Header["Origin"] != nil && !slices.Contains([]string{"chrome-extension", "moz-extension", "safari-web-extension"}, scheme):
		return http.StatusForbidden, "it comes from a web page"
	case r.Method != http.MethodPost:
		return http.StatusMethodNotAllowed, "it is not a POST"
	case contentType != "application/json":
		return http.StatusUnsupportedMediaType, "it is not JSON"
	case r.ContentLength > int64(maxTextSize):
		return http.StatusRequestEntityTooLarge, "it is larger than " + maxTextSize.String()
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
		if body, err = io.ReadAll(http.MaxBytesReader(w, r.Body, int64(maxTextSize))); err != nil {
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

var notInFileName = regexp.MustCompile(`[^\pL\pN]+`)

func (rec *receiver) store(body []byte) error {
	d := &Draft{name: "the message"}
	m, err := readCompanion(d, body)
	if err != nil {
		return err
	}
	progress := ""
	rec.batches[m.Batch.ID]++
	if m.Batch.Size > 1 {
		progress = fmt.Sprintf("[%d/%d] ", rec.batches[m.Batch.ID], m.Batch.Size)
	}
	slug := []rune(notInFileName.ReplaceAllString(strings.ToLower(m.Name), "-"))
	stem := filepath.Join(rec.dir, cmp.Or(strings.Trim(string(slug[:min(len(slug), 50)]), "-"), "problem"))
	path := stem + ".txtar"
	for n := 2; files.Exists(path) || files.Exists(problem.Folder(path)); n++ {
		if d.isStoredAt(path) {
			rec.say(progress + path + " is this problem already, and is left as it is")
			return nil
		}
		path = fmt.Sprintf("%s-%d.txtar", stem, n)
	}
	if err := d.Save(path); err != nil {
		return err
	}
	rec.say(progress + path + ": " + strings.Join(d.Found(), "; "))
	for _, note := range d.Notes {
		rec.say("note: " + note)
	}
	return nil
}

// isStoredAt reports whether the problem file at path has the Draft's title, address and cases, whatever has been added since.
func (d *Draft) isStoredAt(path string) bool {
	p, err := problem.Open(path)
	if err != nil {
		return false
	}
	defer p.Close()
	title := strings.SplitAfter(text.Prose(d.file()), "\n")[:len(d.comments)]
	return strings.HasPrefix(p.Script(), strings.Join(title, "")) && !slices.ContainsFunc(d.cases, func(c problem.Case) bool {
		var input, answer bytes.Buffer
		stored, err := p.Case(c.Name)
		return err != nil || stored.Answer == nil || cmp.Or(stored.Input.Copy(&input, true), stored.Answer.Copy(&answer, true)) != nil ||
			!bytes.Equal(input.Bytes(), c.Input.Bytes) || !bytes.Equal(answer.Bytes(), c.Answer.Bytes)
	})
}
