package driver

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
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
	code   []byte // the user's data, without comments and literals
	public string // its public top-level type, or ""
}

func scanJava(f File) javaFile {
	code := CodeOf(f.Data)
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
	if m := javaPackage().FindSubmatch(f.code); m != nil {
		return string(m[1]) + "." + name
	}
	return name
}

// javaPublicType returns the name of the first, or "".
func javaPublicType(code []byte) string {
	if types := javaPublicTypes(code); len(types) > 0 {
		return string(code[types[0][2]:types[0][3]])
	}
	return ""
}

// javaPublicTypes returns the matches of javaPublic, but for nested types, which have no say in the file's name.
func javaPublicTypes(code []byte) [][]int {
	return slices.DeleteFunc(javaPublic().FindAllSubmatchIndex(code, -1), func(m []int) bool {
		return bytes.Count(code[:m[0]], []byte("{")) != bytes.Count(code[:m[0]], []byte("}"))
	})
}
