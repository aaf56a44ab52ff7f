package companion

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/problem"
	"cpjudge/judge/script"
)

const sent = `{"name": "A. Sum/../\nexec x", "url": "u", "timeLimit": 1500, "memoryLimit": 64,
	"batch": {"id": "b", "size": 2},
	"input": {"type": "file", "fileName": "in.txt"}, "tests": [{"input": "%s", "output": "3\n"}]}`

func TestListen(t *testing.T) {
	dir, said := t.TempDir(), make(chan string, 100)
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- Listen(ctx, 0, dir, func(s string) { said <- s }, func(_, _ string) {}) }()
	defer func() {
		stop()
		if <-stopped != nil {
			t.Error("Listen failed")
		}
	}()
	address := regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(<-said)
	idle, err := net.Dial("tcp", address) // as browsers leave them
	if err != nil {
		t.Fatal(err)
	}
	defer idle.Close()

	for _, request := range []struct {
		header, value, body string
		status              int
	}{
		{"Origin", "https://example.com", fmt.Sprintf(sent, "9"), http.StatusForbidden},
		{"Origin", "null", fmt.Sprintf(sent, "9"), http.StatusForbidden},
		{"Host", "rebound.example.com", fmt.Sprintf(sent, "9"), http.StatusForbidden},
		{"Content-Type", "text/plain", fmt.Sprintf(sent, "9"), http.StatusUnsupportedMediaType},
		{"Content-Length", "99999999999", "", http.StatusRequestEntityTooLarge},
		{"Cookie", "secret", "{", http.StatusBadRequest},
		{"Origin", "chrome-extension://abc", fmt.Sprintf(sent, `1\r\n-- --`), http.StatusOK},
		// The same again, and then another of the same name.
		{"Origin", "moz-extension://abc", fmt.Sprintf(sent, `1\r\n-- --`), http.StatusOK},
		{"Cookie", "secret", fmt.Sprintf(sent, "2"), http.StatusOK},
	} {
		header := http.Header{
			"Host":           {"localhost"},
			"Content-Type":   {"application/json"},
			"Content-Length": {fmt.Sprint(len(request.body))},
		}
		header.Set(request.header, request.value)
		if got := post(t, address, header, request.body); got != request.status {
			t.Errorf("%s: %s: got status %d, want %d", request.header, request.value, got, request.status)
		}
		if strings.Contains(<-said, "secret") {
			t.Error("a header was logged")
		}
	}

	stored, _ := filepath.Glob(dir + "/*.txtar")
	if diff := cmp.Diff([]string{dir + "/a-sum-exec-x-2.txtar", dir + "/a-sum-exec-x.txtar"}, stored); diff != "" {
		t.Fatal(diff)
	}
	p, err := problem.Open(stored[1])
	if err != nil {
		t.Fatal(err)
	}
	if err := script.Declare(p); err != nil {
		t.Fatal(err)
	}
	var input strings.Builder
	if err := p.Cases[0].Input.Copy(&input, false); err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprint(p.Limits.Time, p.Limits.Memory, " ", p.InputFile, " ", &input)
	if want := "1.5s 64 MiB in.txt 1\n-- --\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func post(t *testing.T, address string, header http.Header, body string) (status int) {
	conn, err := net.Dial("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	fmt.Fprint(conn, "POST / HTTP/1.1\r\n")
	for name, values := range header {
		fmt.Fprintf(conn, "%s: %s\r\n", name, values[0])
	}
	fmt.Fprint(conn, "\r\n", body)
	if _, err := fmt.Fscanf(conn, "HTTP/1.1 %d", &status); err != nil {
		t.Fatal(err)
	}
	return status
}
