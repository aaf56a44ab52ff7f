package archive

import (
	"bytes"
	"path"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/rogpeppe/go-internal/txtar"
)

// FuzzParse holds Parse to the txtar library, on the files where they are meant to agree.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"", "a\n-- b --\nc\n--  d/e  --\n-- f --\ng", "-- a --\n-- --\n", "--1.in--\r\n", "-- ../a --\n",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		a, err := Parse("file", raw)
		if err != nil || !utf8.Valid(raw) {
			return
		}
		if same := a.Edit(nil); !bytes.Equal(same, raw) {
			t.Fatalf("an edit of nothing gave %q", same)
		}
		for line := range bytes.Lines(raw) {
			looksLikeMarker := typedMarker().Match(line) || bytes.HasPrefix(line, []byte("-- --"))
			if looksLikeMarker || bytes.ContainsAny(line, "\r\ufeff") {
				return
			}
		}
		var got []txtar.File
		for _, s := range a.Sections {
			got = append(got, txtar.File{Name: s.Name, Data: s.Data})
		}
		want := txtar.Parse(raw).Files
		for i := range want {
			want[i].Name = path.Clean(want[i].Name)
		}
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
			t.Error(diff)
		}
	})
}
