package driver

import (
	"strings"
	"testing"
)

func TestGoImportsOnlyWhatIsMissing(t *testing.T) {
	user := scanGo([]File{
		{Name: "a.go", Data: []byte(`import "math/rand/v2"
			func f(bits T) { _ = T{time: 1}; list.Add(bits.X, rand.N(2), reflect.DeepEqual) }`)},
		{Name: "b.go", Data: []byte("var list T")},
	})
	code, err := user.completed(user.files[0])
	if want := "package main\nimport \"reflect\"\n//line"; err != nil || !strings.HasPrefix(string(code), want) {
		t.Errorf("got %q, %v; want it to begin with %q", code, err, want)
	}
}
