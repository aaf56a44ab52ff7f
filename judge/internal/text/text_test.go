package text

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
)

func TestTidy(t *testing.T) {
	for saved, want := range map[string]string{
		"":                          "",
		"\ufeff1\r\n2\r\r\n3\r4":    "1\n2\n3\n4\n",
		"\xfe\xff\x001\x00\r\x00\n": "1\n",
		"−1\u00a0−2e−3 a−b 1–2\n":   "-1 -2e-3 a−b 1–2\n",
		"\xff\xfe":                  "",
		"\xff\xfe\xfd":              "\xff\xfe\xfd",
		"binary\x00\r\n":            "binary\x00\r\n",
	} {
		if got := string(Tidy([]byte(saved))); got != want {
			t.Errorf("Tidy(%q) = %q, want %q", saved, got, want)
		}
	}
}

func TestTidyAcrossChunks(t *testing.T) {
	for padding := range 12 {
		start := strings.Repeat("x", padding)
		got := Tidy([]byte(start + strings.Repeat("é\u00a0−5\r\n", chunkSize/4)))
		if string(got) != start+strings.Repeat("é -5\n", chunkSize/4) {
			t.Errorf("wrong with %d bytes of padding", padding)
		}
	}
}

func TestAround(t *testing.T) {
	data := []byte("1\n2\n3\n4 \n5\t\n6\n7\n")
	want := []string{"  2 | 2", "  3 | 3", "> 4 | 4·", `  5 | 5\t`, "  6 | 6"}
	if diff := cmp.Diff(want, Around(data, 6)); diff != "" {
		t.Error(diff)
	}
}

func FuzzText(f *testing.F) {
	f.Add([]byte("\ufeffa \x1b[0m\u202e\r\n\xff−1"), uint(3))
	f.Fuzz(func(t *testing.T, data []byte, offset uint) {
		shown := strings.Join(slices.Concat(Around(data, int(offset%uint(len(data)+1))), Head(data, 3), Log(data, 3), LogEnd(data, 3)), "")
		if !utf8.ValidString(shown) || strings.ContainsFunc(shown, func(r rune) bool { return !unicode.IsPrint(r) }) {
			t.Errorf("shown as %q", shown)
		}
		if clean, _ := IsTidy(bytes.NewReader(data), make([]byte, 5)); clean && !bytes.Equal(Tidy(data), data) {
			t.Error("said to be tidy, but Tidy changes it")
		}
		if decoded, encoding := Decode(data); encoding.utf16 == nil && !bytes.Equal(encoding.Encode(decoded), data) {
			t.Error("Encode does not undo Decode")
		}
	})
}
