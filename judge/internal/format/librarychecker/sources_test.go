package librarychecker

import (
	"os"
	"reflect"
	"testing"
	"testing/fstest"

	"cpjudge/judge/internal/base/archive"
)

func TestOnlyIncludesInCodeAreFollowed(t *testing.T) {
	const inert = "/*\n#include \"random.h\"\n*/\nauto s = R\"(\n#include \"fastio.h\"\n)\";\n#include <vector>\n"
	dir := t.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{
		"common/testlib.h": {Data: []byte("int x;\n")},
		"gen/a.cpp":        {Data: []byte(inert + "/* why */ #include <testlib.h>\n")},
	})
	if err != nil {
		t.Fatal(err)
	}
	r := &reader{dir: dir, alone: true, embedded: map[string]bool{}}
	if err := r.embedSource("gen/a.cpp", "gen/a.cpp"); err != nil {
		t.Fatal(err)
	}
	want := []archive.Section{
		{Name: "common/testlib.h", Data: []byte("int x;\n")},
		{Name: "gen/a.cpp", Data: []byte(inert + "/* why */ #include \"../common/testlib.h\"\n")},
	}
	if got := r.programs.Sections(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
