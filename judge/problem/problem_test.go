package problem

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	_ "cpjudge/judge/internal/base/seeded"
)

type failer interface{ Fatal(...any) }

func must(t failer, err error) {
	if err != nil {
		t.Fatal(err)
	}
}

func open(t failer, path string) *Problem {
	p, err := Open(path)
	must(t, err)
	return p
}

// contents returns each case's input and answer as a solution and a checker get them.
func contents(t failer, p *Problem) map[string][2]string {
	all := map[string][2]string{}
	for _, c := range p.Cases {
		var input, answer strings.Builder
		must(t, c.Input.Copy(&input, p.Tidies(c.Name)))
		if c.Answer != nil {
			must(t, c.Answer.Copy(&answer, p.Tidies(c.Name)))
		}
		all[c.Name] = [2]string{input.String(), answer.String()}
	}
	return all
}

var awkward = rapid.Map(
	rapid.SliceOfN(rapid.SampledFrom([]string{
		"1", " ", "é", "\n", "\n", "\r\n", "-- ", " --", "--", "x.in", "-- --\n", "\x00", "\xff",
	}), 0, 8),
	func(parts []string) string { return strings.Join(parts, "") })

// promised is what the manual says comes back.
func promised(data string, verbatim bool) string {
	if verbatim || data == "" || !utf8.ValidString(data) || strings.Contains(data, "\x00") {
		return data
	}
	return strings.TrimSuffix(strings.ReplaceAll(data, "\r\n", "\n"), "\n") + "\n"
}

func TestStoredBytesComeBack(t *testing.T) {
	root := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		dir, err := os.MkdirTemp(root, "")
		must(t, err)
		path := filepath.Join(dir, "p.txtar")
		original := rapid.SampledFrom([]string{
			"", "# a\n", "\ufeff# a\r\n-- x --\r\nb\r\n", "\xff\xfe#\x00\r\x00\n\x00", "# a\r",
		}).Draw(t, "file")
		must(t, os.WriteFile(path, []byte(original), 0o666))
		p, verbatim := open(t, path), rapid.Bool().Draw(t, "verbatim")
		p.Verbatim = verbatim

		want, names := map[string][2]string{}, []string(nil)
		for i := range 3 {
			input, answer := fmt.Sprint(i)+awkward.Draw(t, "input"), awkward.Draw(t, "answer")
			added, err := p.Add("", []byte(input), append([]byte{}, answer...))
			must(t, err)
			want[added.Name] = [2]string{promised(input, verbatim), promised(answer, verbatim)}
			names = append(names, added.Name)
		}
		p = open(t, path)
		p.Verbatim = verbatim
		if diff := cmp.Diff(want, contents(t, p)); diff != "" {
			t.Fatal(diff)
		}

		must(t, p.Remove(names...))
		after, _ := os.ReadFile(path)
		if left, _ := os.ReadDir(dir); string(after) != original || len(left) != 1 {
			t.Fatalf("adding and removing left %q, and %v", after, left)
		}
	})
}

func TestTooManyCasesAreRefused(t *testing.T) {
	var file bytes.Buffer
	for i := range maxCases + 1 {
		fmt.Fprintf(&file, "-- %d.in --\n", i)
	}
	if _, err := New("p", file.Bytes(), nil); err == nil || !strings.Contains(err.Error(), "more than the limit") {
		t.Errorf("got error %v", err)
	}
}
