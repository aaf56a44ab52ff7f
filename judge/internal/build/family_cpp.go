package build

import (
	"path/filepath"

	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/method/driver"
	"cpjudge/judge/internal/method/signature"
)

var cppFamily = family{layOut: layOutCPP, importsOf: quotedIncludes, precompiles: true, likeGCC: true}

// quotedIncludes lists the headers that the compiler first looks for beside f.
func quotedIncludes(f file) []string {
	var paths []string
	for _, include := range lexer.Includes(string(f.data)) {
		switch {
		case !include.Quoted:
		case filepath.IsAbs(include.Name):
			paths = append(paths, include.Name)
		default:
			paths = append(paths, filepath.Join(filepath.Dir(f.name), include.Name))
		}
	}
	return paths
}

func layOutCPP(src *source, sig *signature.Signature) (layout, error) {
	if sig == nil || src.folder {
		return plainLayout(src), nil
	}
	wrapped, err := driver.CPP(src.forDriver(), sig, src.extra.after(src.lang.Flags))
	if wrapped.Plan == nil {
		return plainLayout(src), err
	}
	return wrappedLayout(wrapped).compilingAll(), nil
}
