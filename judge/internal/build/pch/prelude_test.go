package pch

import (
	"strings"
	"testing"
)

func TestPreludeOf(t *testing.T) {
	const pragma, include = "#pragma GCC optimize(\"O3\")\n", "#include <bits/stdc++.h>\n"
	for start, restLine := range map[string]int{ // 0 for no prelude
		pragma + include: 3,
		pragma + include + "\n#include <immintrin.h>\n":                              5,
		"\ufeff # pragma GCC target(\"avx2\")\r\n#include<bits/stdc++.h> // all\r\n": 3,
		"/* a\n" + include + "*/\n#define A \\\n \"/*\"\n" + pragma + include:        8,
		"#ifdef A\n#include \"a.h\"\n#else\n" + pragma + include:                     6,

		"// a\r" + pragma + include:         0,
		"// a \\ \n" + pragma + include:     0,
		include + pragma:                    0,
		"// " + pragma + include:            0,
		"// a \\\n" + pragma + include:      0,
		pragma + "int a;\n" + include:       0,
		pragma + "#pragma pack\n" + include: 0,
		pragma + "#include <vector>\n":      0,

		pragma + "#include \"a.h\"\n" + include:               0,
		pragma + "#if __has_include(<a>)\n#endif\n" + include: 0,
	} {
		const rest = "int main() {}\n"
		p := PreludeOf([]byte(start + rest))
		if (p == nil) != (restLine == 0) || p != nil && (p.restLine != restLine || string(p.rest) != rest) {
			t.Errorf("PreludeOf(%q) = %+v, want the rest at line %d", start, p, restLine)
		}
		if p != nil && strings.Contains(p.header(), "a.h") {
			t.Errorf("the header of %q includes a file of the user's", start)
		}
	}
}
