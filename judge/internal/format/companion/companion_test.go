package companion

import (
	"slices"
	"strings"
	"testing"

	"cpjudge/judge/internal/format/draft"
)

// summaryOf lists a Draft's comments, declarations, and cases as "input→answer".
func summaryOf(d draft.Draft) string {
	lines := slices.Concat(d.Comments, d.Spec.Declarations())
	for _, c := range d.Spec.Cases {
		lines = append(lines, string(c.Input.Bytes)+"→"+string(c.Answer.Bytes))
	}
	return strings.ReplaceAll(strings.Join(lines, "; "), "\n", "/")
}

func TestMessages(t *testing.T) {
	for name, c := range map[string]struct{ message, want string }{
		"Companion": {`{"name": "A", "url": "https://open.kattis.com/a",
"tests": [{"input": "1&nbsp;2", "output": "&lt;"}]}`,
			"A; https://open.kattis.com/a; checker tokens nocase; 1 2/→</"},
		"Companion, about entities": {`{"name": "A", "tests": [{"input": "<", "output": "&lt;"}]}`, "A; </→&lt;/"},
		"Hacker Cup": {`{"name": "A", "tests": [], "input": {"type": "regex", "pattern": "a_.*input[.]txt"},
"output": {"type": "file", "fileName": "a_output.txt"}}`, "A; files input=a_input.txt output=a_output.txt"},
	} {
		d, err := Read([]byte(c.message))
		if err != nil {
			t.Fatal(err)
		}
		if got := summaryOf(d); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
