package importer

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"cpjudge/judge/script"
)

type zipEntry struct {
	name, content string
	mode          fs.FileMode
	claimedSize   uint64
}

func writeZip(t *testing.T, entries ...zipEntry) string {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for _, e := range entries {
		header := &zip.FileHeader{Name: e.name, UncompressedSize64: e.claimedSize}
		header.SetMode(e.mode | 0o644)
		create := w.CreateHeader
		if e.claimedSize > 0 {
			create = w.CreateRaw
		}
		f, err := create(header)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprint(f, e.content)
	}
	path := filepath.Join(t.TempDir(), "package.zip")
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data.Bytes(), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestZipWithAFolderAndALink(t *testing.T) {
	d, err := Read(t.Context(), writeZip(t,
		zipEntry{name: "sum/problem.yaml", content: "limits: {time_limit: 3}"},
		zipEntry{name: `sum\data\sample\1.in`, content: "1 2\r\n"},
		zipEntry{name: "sum/data/secret/1.in", content: "../sample/1.in", mode: fs.ModeSymlink},
		zipEntry{name: "__MACOSX/._sum"},
	), Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer d.Close()
	p, _, err := d.Declared()
	if err != nil {
		t.Fatal(err)
	}
	var input strings.Builder
	if err := p.Cases[1].Input.Copy(&input, p.Tidies("secret/1")); err != nil {
		t.Fatal(err)
	}
	if input.String() != "1 2\r\n" || p.Limits.Time != 3*time.Second {
		t.Errorf("got input %q and limits %v", input.String(), p.Limits)
	}
}

func TestZipsThatAreRefused(t *testing.T) {
	outside := t.TempDir()
	for want, entries := range map[string][]zipEntry{
		`"../1.in" leads outside`:   {{name: "../1.in"}},
		"a link that leads outside": {{name: "1.in", content: outside, mode: fs.ModeSymlink}},
		`"link/1.in"`:               {{name: "link", content: outside, mode: fs.ModeSymlink}, {name: "link/1.in"}},
		"more than the limit":       {{name: "1.in", claimedSize: 1 << 30}, {name: "2.in", claimedSize: 1<<30 + 1}},
	} {
		_, err := Read(t.Context(), writeZip(t, entries...), Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %s", err, want)
		}
	}
	if written, _ := os.ReadDir(outside); len(written) > 0 {
		t.Errorf("wrote %v outside the target", written)
	}
}

var importedLine = regexp.MustCompile(`^($|#|(limit|checker|signature|input|files) )`)

// FuzzReadText checks that no text can put anything but declarations in the script, or a section in the archive.
func FuzzReadText(f *testing.F) {
	f.Add(`{"name": "A/../\nexec x", "timeLimit": 1500, "tests": [{"input": "1", "output": "3\n"}]}`)
	f.Add("T\nSample Input\n1\n-- x --\nSample Output\n2\n\nSo it is, you see.\ntime limit: 2 s")
	f.Add("Example 1:\nInput: a = [1], s = \"x\"\nOutput: 1.5\n1 <= a.length <= 10^5\nwithin 10^-5")
	f.Add("Class: A\nMethod signature: int f(int[] a, int n)\nn will be between 1 and 5\n{1}\n2\nReturns: 3")
	f.Fuzz(func(t *testing.T, text string) {
		d, err := ReadText("text", strings.NewReader(text))
		if err != nil {
			return
		}
		p, err := d.Problem()
		if err != nil || len(p.Cases) != len(d.read.Spec.Cases) {
			t.Fatalf("%v, in:\n%s", err, text)
		}
		if err := script.Declare(p); err != nil {
			t.Fatalf("%v, in:\n%s", err, p.Script())
		}
		for line := range strings.Lines(p.Script()) {
			if !importedLine.MatchString(strings.TrimSuffix(line, "\n")) {
				t.Errorf("the script has the line %q", line)
			}
		}
	})
}

// FuzzPackage checks that a package's description, whatever it holds, gives an error or its one case.
func FuzzPackage(f *testing.F) {
	f.Add(true, "name: {sv: x}\ntype: pass-fail scoring\n"+
		"validator_flags: float_tolerance 1\nconstants: {a: {value: 1}}")
	f.Add(false, `<p><judging><testset><test-count>1</test-count>`+
		`<input-path-pattern>data/secret/%d.in</input-path-pattern></testset></judging></p>`)
	f.Fuzz(func(t *testing.T, kattis bool, description string) {
		file := map[bool]string{true: "problem.yaml", false: "problem.xml"}[kattis]
		d, err := Read(t.Context(), writeZip(t, zipEntry{name: file, content: description},
			zipEntry{name: "data/secret/1.in"}, zipEntry{name: "data/secret/1.in.a"}), Options{Untimed: true})
		if err != nil {
			return
		}
		defer d.Close()
		if len(d.read.Spec.Cases) != 1 {
			t.Errorf("got %d cases", len(d.read.Spec.Cases))
		}
	})
}

func TestALandmarkWinsOverPairs(t *testing.T) {
	path := writeZip(t, zipEntry{name: "info.toml"}, zipEntry{name: "1.in"}, zipEntry{name: "1.out"})
	if _, err := Read(t.Context(), path, Options{}); err == nil || !strings.Contains(err.Error(), "Library Checker") {
		t.Errorf("got %v, want it refused as a Library Checker problem", err)
	}
}
