package importer_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"cpjudge/judge/importer"
)

func TestListenAndFetch(t *testing.T) {
	var gets atomic.Int32
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if gets.Add(1); r.URL.Path != "/open" {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		fmt.Fprint(w, "<html><h2>Input</h2><p>The only line contains an integer n (1 ≤ n ≤ 100).</p>"+
			"<h2>Sample Input</h2><pre>3</pre><h2>Sample Output</h2><pre>6</pre></html>")
	}))
	defer site.Close()
	dir, said := t.TempDir(), make(chan string, 100)
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	go func() {
		defer close(said)
		if err := importer.ListenAndFetch(ctx, 0, dir, func(s string) { said <- s }, func(string) {}); err != nil {
			t.Error(err)
		}
	}()
	address := regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(<-said)
	send := func(name, await string) string {
		t.Helper()
		message := fmt.Sprintf(`{"name": %q, "url": "%s/%[1]s", "tests": [{"input": "3", "output": "6"}]}`,
			name, site.URL)
		response, err := http.Post("http://"+address, "application/json", strings.NewReader(message))
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		for line := range said {
			if strings.Contains(line, await) {
				stored, _ := os.ReadFile(filepath.Join(dir, name+".txtar"))
				return string(stored)
			}
		}
		t.Fatalf("%s: it never said %q", name, await)
		return ""
	}
	if stored := send("closed", "403"); !strings.Contains(stored, "example/1.in") {
		t.Errorf("a refusal left %q", stored)
	}
	if stored := send("open", "added to"); !strings.Contains(stored, "\ninput n:1..100\n") {
		t.Errorf("the page left %q", stored)
	}
	send("open", "is this problem already")
	stop()
	for range said {
	}
	if gets.Load() != 2 {
		t.Errorf("%d requests for 2 problems", gets.Load())
	}
}
