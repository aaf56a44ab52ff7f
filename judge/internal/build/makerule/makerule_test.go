package makerule

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// FuzzMakeRule checks that a file's name comes back from a rule in which GCC has escaped it.
func FuzzMakeRule(f *testing.F) {
	f.Add("my dir/#1 $x: é.h")
	f.Fuzz(func(t *testing.T, name string) {
		if name == "" || strings.ContainsAny(name, "\\\t\n\f\r") {
			return // make has no way to write these
		}
		escaped := strings.NewReplacer(" ", `\ `, "#", `\#`, "$", "$$").Replace(name)
		got := parse("main: a.c \\\n " + escaped + "\nother: b\n")
		if diff := cmp.Diff([]string{"a.c", name}, got); diff != "" {
			t.Error(diff)
		}
	})
}
