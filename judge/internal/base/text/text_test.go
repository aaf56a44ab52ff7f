package text

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	_ "cpjudge/judge/internal/base/seeded"
)

func TestClean(t *testing.T) {
	for saved, want := range map[string]string{
		"":                          "",
		"\ufeff1\r\n2\r\r\n3\r4":    "1\n2\n3\n4\n",
		"\xfe\xff\x001\x00\r\x00\n": "1\n",
		"−1\u00a0−2e−3 a−b 1–2\n":   "-1 -2e-3 a−b 1–2\n",
		"\xff\xfe":                  "",
		"\xff\xfe\xfd":              "\xff\xfe\xfd",
		"\xff\xfe\x80\x81":          "\xff\xfe\x80\x81",
		"привет":                    "привет\n",
		"binary\x00\r\n":            "binary\x00\r\n",
	} {
		if got := string(Clean([]byte(saved))); got != want {
			t.Errorf("Clean(%q) = %q, want %q", saved, got, want)
		}
	}
}

func TestCleanAcrossPieces(t *testing.T) {
	for padding := range 12 {
		start := strings.Repeat("x", padding)
		got := Clean([]byte(start + strings.Repeat("é\u00a0−5\r\n", bufferSize/4)))
		if string(got) != start+strings.Repeat("é -5\n", bufferSize/4) {
			t.Errorf("wrong with %d bytes of padding", padding)
		}
	}
}

func TestAround(t *testing.T) {
	data := []byte("1\n2\n3\n4 \n5\t\n6\n7\n")
	want := []string{"…", "  2 | 2", "  3 | 3", "> 4 | 4·", `  5 | 5\t`, "  6 | 6", "…"}
	if diff := cmp.Diff(want, Around(data, 6)); diff != "" {
		t.Error(diff)
	}
}

func FuzzText(f *testing.F) {
	f.Add([]byte("\ufeffa \x1b[0m\u202e\r\n\xff−1"), uint(3))
	f.Fuzz(func(t *testing.T, data []byte, offset uint) {
		at := int(offset % uint(len(data)+1))
		shown := strings.Join(slices.Concat(Around(data, at), Head(data, 3), Log(data, 3), LogEnd(data, 3)), "")
		if !utf8.ValidString(shown) || strings.ContainsFunc(shown, func(r rune) bool { return !unicode.IsPrint(r) }) {
			t.Errorf("shown as %q", shown)
		}
		if cleaned := Clean(data); !bytes.Equal(cleaned, data) && bytes.ContainsAny(cleaned, "\r\x00") {
			t.Errorf("cleaned to %q", cleaned)
		}
		if utf8.Valid(data) && !bytes.Equal(EncodeLike(data, Decode(data)), data) {
			t.Error("EncodeLike does not undo Decode")
		}
	})
}

// However long the words and lines are, text saved in any way cleans to the text that was meant.
func TestCleanUndoesSaving(t *testing.T) {
	word := rapid.Custom(func(t *rapid.T) string {
		count := rapid.SampledFrom([]int{1, 1, 2, 700, 40000}).Draw(t, "count")
		return strings.Repeat(rapid.SampledFrom([]string{"7", "é", "語", "\n", " ", " -5 "}).Draw(t, "word"), count)
	})
	rapid.Check(t, func(t *rapid.T) {
		meant := strings.Join(rapid.SliceOfN(word, 0, 12).Draw(t, "words"), "") + "1\n"
		saved := strings.NewReplacer(
			"\n", rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "newline"),
			"-", rapid.SampledFrom([]string{"-", "−"}).Draw(t, "minus"),
		).Replace(meant)
		mark := rapid.SampledFrom([]string{"", "\ufeff", "\xff\xfe", "\xfe\xff"}).Draw(t, "mark")
		if string(Clean(EncodeLike([]byte(mark), []byte(saved)))) != meant {
			t.Fatal("the text has changed")
		}
	})
}

// BenchmarkClean shows what looksClean spares: one stray CR sends the same data through the rewriting.
func BenchmarkClean(b *testing.B) {
	lines := bytes.Repeat([]byte("123456789\n"), 1_000_000)
	for name, data := range map[string][]byte{"clean": lines, "rewritten": append([]byte("\r"), lines...)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Clean(data)
			}
		})
	}
}
