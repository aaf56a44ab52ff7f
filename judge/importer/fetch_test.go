package importer

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
)

func TestURL(t *testing.T) {
	ctx, giveUp := context.WithCancel(t.Context())
	defer giveUp()
	pages := http.NewServeMux()
	serve := func(path string, status int, body string) {
		pages.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/html; charset=koi8-r")
			w.WriteHeader(status)
			_, _ = io.WriteString(w, body)
		})
	}
	serve("/sum", 200, "<html><title>\xe4\xc1</title><input type=password><h2>Sample Input</h2><pre>1</pre>"+
		"<h2>Sample Output</h2><pre>2</pre>")
	serve("/forbidden", 403, "no")
	serve("/bot", 403, "<html><title>Just a moment...</title>")
	serve("/login", 200, "<html>Who are you?")
	serve("/app", 200, "<html><script></script>")
	serve("/huge", 200, strings.Repeat(" ", int(maxPageSize)+1))
	pages.Handle("/private", http.RedirectHandler("/login", http.StatusFound))
	pages.HandleFunc("/slow", func(_ http.ResponseWriter, r *http.Request) {
		giveUp()
		<-r.Context().Done()
	})
	server := httptest.NewServer(pages)
	defer server.Close()

	d, err := Read(ctx, strings.Replace(server.URL, "//", "//me:secret@", 1)+"/sum", Options{})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := d.read.Comments, []string{"Да", server.URL + "/sum"}; !slices.Equal(got, want) {
		t.Errorf("got the comments %q, want %q", got, want)
	}
	if c := d.read.Spec.Cases; len(c) != 1 || string(c[0].Input.Bytes) != "1\n" || string(c[0].Answer.Bytes) != "2\n" {
		t.Errorf("got the cases %v, want the one sample", c)
	}
	for path, want := range map[string]string{
		"/forbidden": "403 Forbidden: " + useBrowser,
		"/bot":       "check for bots: " + useBrowser,
		"/private":   "asks for a login: " + useBrowser,
		"/app":       "scripts fill it in: " + useBrowser,
		"/missing":   "404 Not Found",
		"/huge":      "8 MiB",
	} {
		if _, err := Read(ctx, server.URL+path, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
	if _, err := Read(ctx, server.URL+"/slow", Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want it cancelled", err)
	}
}
