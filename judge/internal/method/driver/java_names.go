package driver

import (
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/lexer"
)

// Even a whole program in Java must be named before it can be built and started.

var (
	javaMain   = lazy.Regexp(`\bvoid\s+main\s*\(`)
	javaPublic = lazy.Regexp(`\bpublic\s+(?:(?:final|abstract|strictfp|sealed)\s+)*` +
		`(?:class|interface|enum|record)\s+([\pL_$][\pL\pN_$]*)`)
	javaPackage = lazy.Regexp(`^\s*package\s+([\pL\pN_$.]+)\s*;`)
)

// A javaFile is a source with what it takes to name it and its classes.
type javaFile struct {
	name   string // the user's
	data   []byte
	code   string // the user's data, with comments and literals blanked
	public string // its public top-level type, or ""
}

func scanJava(f File) javaFile {
	code := lexer.Java.Blank(string(f.Data))
	return javaFile{name: f.Name, data: f.Data, code: code, public: javaPublicType(code)}
}

func (f javaFile) stem() string {
	return strings.TrimSuffix(filepath.Base(f.name), filepath.Ext(f.name))
}

// JavaFileName returns a name under which javac accepts f.
func JavaFileName(f File) string { return scanJava(f).alias() }

// JavaMainClasses returns those of the first file that has a main. Of several there,
// the public class, Main or the one named as the file stands alone.
func JavaMainClasses(src Source) []string {
	for _, user := range src.Files {
		f := scanJava(user)
		mains := slices.CompactFunc(scopesOf(f.code, javaMain()), slices.Equal) // without overloads
		for _, preferred := range []string{f.public, "Main", f.stem()} {
			if indexScope(mains, scope{preferred}) >= 0 {
				return []string{f.className(scope{preferred})}
			}
		}
		var names []string
		for _, main := range mains {
			names = append(names, f.className(main))
		}
		if len(names) > 0 {
			return names
		}
	}
	return nil
}

func (f javaFile) alias() string {
	switch {
	case f.public != "":
		return f.public + ".java"
	case strings.HasSuffix(f.name, ".java"):
		return f.name
	}
	return f.stem() + ".java"
}

// className returns the name by which the JVM knows a class in f.
func (f javaFile) className(class scope) string {
	name := strings.Join(class, "$")
	if m := javaPackage().FindStringSubmatch(f.code); m != nil {
		return m[1] + "." + name
	}
	return name
}

// javaPublicType returns the name of the first, or "".
func javaPublicType(code string) string {
	if types := javaPublicTypes(code); len(types) > 0 {
		return code[types[0][2]:types[0][3]]
	}
	return ""
}

// javaPublicTypes returns the matches of javaPublic, but for nested types, which have no say in the file's name.
func javaPublicTypes(code string) [][]int {
	var topLevel [][]int
	at := 0 // in no bracket
	for _, m := range javaPublic().FindAllStringSubmatchIndex(code, -1) {
		for at < m[0] {
			at = afterBracket(code, at)
		}
		if at == m[0] {
			topLevel = append(topLevel, m)
		}
	}
	return topLevel
}
