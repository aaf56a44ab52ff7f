package build

import (
	"testing"

	"cpjudge/judge/internal/build/pch"
)

// FuzzImports passes if the search for imports, includes and a main comes to an end without a panic.
func FuzzImports(f *testing.F) {
	f.Setenv("XDG_CONFIG_HOME", f.TempDir())
	builder, err := New()
	if err != nil {
		f.Fatal(err)
	}
	for _, seed := range []string{
		"#pragma GCC target(\"avx2\")\n#include <bits/stdc++.h>\n#include \"a\xe9.h\"\n#if X\nint main() {}\n#endif",
		"from ..a\xff import (b as c,\n d)\rimport e.f, \\\n g",
		"const a = require('./\xc3'); import b from \"../b\"",
		"package a;\nimport b.\xe9;\nmod c;\nclass A { static void main(String[] a) {} }",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(_ *testing.T, code []byte) {
		source := file{name: "a/b", data: code}
		for _, lang := range builder.Config.Languages {
			lang.importsOf(source)
			lang.hasMain(source)
		}
		pythonOnlyDefines(code)
		if prelude := pch.PreludeOf(code); prelude != nil {
			prelude.Source(source.name)
		}
	})
}
