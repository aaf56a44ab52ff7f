package build

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/method/signature"
)

func TestExpandKeepsNamesAsText(t *testing.T) {
	values := placeholders{
		"flags":   nil,
		"memory":  {"100"},
		"sources": {"a {out}.c", "b.c"},
		"out":     {"/{flags}"},
	}
	got := values.expand(words{"{flags}", "-Xms{memory/4}k", "{sources}", "{out}/main", "{{.Dir}}"})
	want := []string{"-Xms25k", "a {out}.c", "b.c", "/{flags}/main", "{{.Dir}}"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// FuzzLayOut checks that any source gets an error or something to compile,
// and no driver without a signature.
func FuzzLayOut(f *testing.F) {
	f.Add("package a.b; public class A { static class B { int f() { return '{'; } } }")
	f.Add("package p\nimport m \"math\"\nfunc (r *T) F() int { return sort.X }")
	f.Add("def f(): pass\nprint(input())")
	f.Add("export default a => `${a / 2}`\nclass A { f() { return /[/]/ } }")
	sig, _ := signature.Parse("int A.f()")
	f.Fuzz(func(t *testing.T, code string) {
		src := &source{
			lang:  &Language{Compile: words{"go"}},
			dir:   "/",
			files: []file{{name: "a.x", data: []byte(code)}},
		}
		for _, name := range []familyName{"cpp", "go", "java", "javascript", "python", "rust"} {
			layOut := families[name].layOut
			if l, err := layOut(src, sig); err == nil && len(l.sources("out")) == 0 {
				t.Errorf("%s: nothing to compile", name)
			}
			if l, _ := layOut(src, nil); l.plan != nil {
				t.Errorf("%s: wrapped without a signature", name)
			}
		}
	})
}
