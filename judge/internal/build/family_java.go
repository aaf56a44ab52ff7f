package build

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/signature"
)

var javaFamily = family{layOut: layOutJava, dependencies: javaDependencies}

// javaImports are what a wrapped source may use without importing it.
const javaImports = "import java.util.*; import java.util.function.*; import java.util.stream.*; " +
	"import java.util.concurrent.atomic.*; import java.io.*; import java.math.*; "

var (
	javaMain   = regexp.MustCompile(`\bvoid\s+main\s*\(`)
	javaPublic = regexp.MustCompile(`\bpublic\s+(?:(?:final|abstract|strictfp|sealed)\s+)*` +
		`(?:class|interface|enum|record)\s+([\pL_$][\pL\pN_$]*)`)
	javaPackage = regexp.MustCompile(`^\s*package\s+([\pL\pN_$.]+)\s*;`)
	javaHeader  = regexp.MustCompile(`^(?:\s*(?:package|import)\b[^;]*;)*`)
)

// A javaFile is a source with what it takes to name it and its classes.
type javaFile struct {
	name   string // the user's
	data   []byte
	code   []byte // the user's data, without comments and literals
	public string // its public top-level type, or ""
}

func scanJava(f file) javaFile {
	data := f.decoded().data
	code := blanked(data, commentOrLiteral)
	return javaFile{name: f.name, data: data, code: code, public: javaPublicType(code)}
}

// layOutJava copies each file under the name that javac insists on, and finds the class to start.
func layOutJava(src *source, sig *signature.Signature) (layout, error) {
	var sources []javaFile
	for _, f := range src.files {
		sources = append(sources, scanJava(f))
	}
	class, err := javaMainClass(sources)
	if err != nil {
		return layout{}, err
	}
	l := layout{aliases: map[string]string{}, class: class}
	if l.class == "" {
		if sig == nil {
			return layout{}, errors.New("no class has a main method")
		}
		owner, ok := methodScope(sources[0].code, sig)
		if !ok {
			return layout{}, noEntryPoint(sig)
		}
		sources[0], class = sources[0].completed(owner)
		l.generated = []file{javaDriver(class, sig.Method)}
		l.class = "CpjudgeDriver"
	}
	for _, f := range sources {
		l.aliases[f.name] = f.alias()
		l.generated = append(l.generated, file{name: f.alias(), data: f.data})
	}
	for _, f := range l.generated {
		l.made = append(l.made, f.name)
	}
	return l, nil
}

// javaMainClass looks in the first file that has a main. Of several there it takes the
// public class, Main or the one named as the file. It returns "" if there is none.
func javaMainClass(sources []javaFile) (string, error) {
	for _, f := range sources {
		mains := scopesOf(f.code, javaMain)
		mains = slices.CompactFunc(mains, slices.Equal) // overloads
		for _, preferred := range []string{f.public, "Main", stem(f.name)} {
			if indexScope(mains, scope{preferred}) >= 0 {
				return f.className(scope{preferred}), nil
			}
		}
		var names []string
		for _, main := range mains {
			names = append(names, f.className(main))
		}
		if len(names) > 1 {
			return "", &ambiguity{names, "make one of those classes public"}
		}
		if len(names) == 1 {
			return names[0], nil
		}
	}
	return "", nil
}

// completed returns f with the usual imports and a class around a bare method,
// and the method's class. What it adds goes on existing lines, so numbers hold.
func (f javaFile) completed(owner scope) (javaFile, string) {
	opening := " " + javaImports
	closing := ""
	if len(owner) == 0 {
		owner = scope{"CpjudgeSolution"}
		opening += "class CpjudgeSolution { "
		closing = "\n}\n"
		f.public = "" // whatever was public is a member now
	}
	headerEnd := len(javaHeader.Find(f.code))
	f.data = slices.Concat(f.data[:headerEnd], []byte(opening), f.data[headerEnd:], []byte(closing))
	return f, f.className(owner)
}

// alias returns a name under which javac accepts f.
func (f javaFile) alias() string {
	switch {
	case f.public != "":
		return f.public + ".java"
	case strings.HasSuffix(f.name, ".java"):
		return f.name
	}
	return stem(f.name) + ".java"
}

// className returns the name by which the JVM knows a class in f.
func (f javaFile) className(class scope) string {
	name := strings.Join(class, "$")
	if m := javaPackage.FindSubmatch(f.code); m != nil {
		return string(m[1]) + "." + name
	}
	return name
}

func javaDriver(class, method string) file {
	const target = "class CpjudgeTarget { static final java.lang.String OWNER = %q, METHOD = %q; }\n"
	const name = "CpjudgeDriver.java"
	return file{name: name, data: fmt.Appendf(driver(name+".txt"), target, class, method)}
}

// javaPublicType passes over nested types, which have no say in the file's name.
func javaPublicType(code []byte) string {
	for _, m := range javaPublic.FindAllSubmatchIndex(code, -1) {
		before := code[:m[0]]
		if bytes.Count(before, []byte("{")) == bytes.Count(before, []byte("}")) {
			return string(code[m[2]:m[3]])
		}
	}
	return ""
}

// javaDependencies goes by the classes built, since javac reports nothing and
// each may have come from a file beside the source.
func javaDependencies(out string) ([]string, error) {
	var dependencies []string
	err := fs.WalkDir(os.DirFS(out), ".", func(path string, _ fs.DirEntry, err error) error {
		if class, ok := strings.CutSuffix(path, ".class"); ok && !strings.Contains(class, "$") {
			dependencies = append(dependencies, class+".java")
		}
		return err
	})
	return dependencies, err
}
