package build

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/method"
	"cpjudge/judge/internal/signature"
	"cpjudge/judge/internal/text"
)

var cppFamily = family{layOut: layOutCPP, precompiles: true}

func layOutCPP(src *source, sig *signature.Signature) (layout, error) {
	if sig == nil || src.folder {
		return plainLayout(src), nil
	}
	user := src.main().decoded()
	preprocessor := newCPPPreprocessor(src.lang.Flags, src.readNeighbour)
	preprocessor.add(string(user.data), ".")
	outline := outlineCPP(string(user.data), preprocessor.code)
	plan, err := method.Bind(sig, outline.Outline)
	if outline.hasMain && !leavesMainUnused(sig, plan, err) {
		return plainLayout(src), nil
	}
	if err != nil {
		// Its main may come from a macro or a library's header; if not, the linker says so.
		mayHaveMain := bytes.Contains(blanked(user.data, commentOrLiteral), []byte("main")) ||
			src.lang.Imports.Match(user.data)
		if mayHaveMain && !slices.Contains(outline.Types, "Solution") {
			return plainLayout(src), nil
		}
		return layout{}, err
	}

	var code bytes.Buffer
	fmt.Fprintf(&code, "#line 1 \"<driver>\"\n%s\nusing namespace std;\n", driver("driver.hpp"))
	writeCPPTypes(&code, plan)
	if outline.hasMain {
		code.WriteString("#define main cpjudge_unused_main\n")
	}
	fmt.Fprintf(&code, "#line 1 %q\n%s\n\n#line 1 \"<call>\"\n", user.argument(), user.data)
	for _, name := range append(preprocessor.names, "main") {
		fmt.Fprintf(&code, "#undef %s\n", name)
	}
	writeCPPMain(&code, plan)
	wrapped := file{name: "wrapped.cpp", data: code.Bytes()}
	return layout{generated: []file{wrapped}, made: []string{wrapped.name}, plan: plan}, nil
}

// leavesMainUnused reports whether a source's main is only its author's test, given what Bind has returned.
func leavesMainUnused(sig *signature.Signature, plan *method.Plan, err error) bool {
	return err == nil && sig.Method == "" && plan.Class != ""
}

// readNeighbour reads a file by its path from the source's folder. In the sandbox it must be among the copies.
func (s *source) readNeighbour(name string) (code string, ok bool) {
	path := filepath.Join(s.dir, name)
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || !strings.HasPrefix(path, s.copyRoot+"/") {
		return "", false
	}
	data, err := readCode(path)
	return string(text.Decode(data)), err == nil
}
