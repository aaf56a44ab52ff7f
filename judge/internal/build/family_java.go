package build

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/method"
	"cpjudge/judge/internal/signature"
)

var javaFamily = family{layOut: layOutJava, dependencies: javaDependencies}

// javaImports are what a wrapped source may use without importing it.
const javaImports = "import java.util.*; import java.util.function.*; import java.util.stream.*; " +
	"import java.util.concurrent.*; import java.util.concurrent.atomic.*; import java.util.concurrent.locks.*; " +
	"import java.util.regex.*; import java.io.*; import java.math.*; import java.text.*; import java.time.*; "

// javaWrapper is the class that is put around bare methods.
const javaWrapper = "CpjudgeSolution"

var (
	javaMain   = regexp.MustCompile(`\bvoid\s+main\s*\(`)
	javaPublic = regexp.MustCompile(`\bpublic\s+(?:(?:final|abstract|strictfp|sealed)\s+)*` +
		`(?:class|interface|enum|record)\s+([\pL_$][\pL\pN_$]*)`)
	javaPackage = regexp.MustCompile(`^\s*package\s+([\pL\pN_$.]+)\s*;`)
	javaStdin   = regexp.MustCompile(`\bSystem\s*\.\s*in\b|\bFileDescriptor\b`)
	javaPair    = regexp.MustCompile(`\b(?:Pair|javafx)\b`)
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
	class, mainErr := javaMainClass(sources)
	l := layout{aliases: map[string]string{}, class: class}
	if sig != nil {
		outline, classes := outlineJava(sources, sig.Design)
		own := ownStart{hasMain: class != "" || mainErr != nil, readsStdin: javaStdin.MatchString(outline.Code)}
		var err error
		if l.plan, err = bindUnlessWhole(sig, outline, own); err != nil {
			return layout{}, err
		}
		if l.plan != nil {
			l.class = "cpjudge.Main"
			sources, l.generated = wrapJava(sources, classes, l.plan)
		}
	}
	if l.class == "" {
		return layout{}, cmp.Or(mainErr, errors.New("no class has a main method"))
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

// wrapJava returns the sources as the site would complete them, and the files to compile with them.
// The driver has a package of its own, so that no names clash.
func wrapJava(sources []javaFile, classes map[string]javaClass, plan *method.Plan) ([]javaFile, []file) {
	bare, hasBare := classes[""]
	isBare := func(file int) bool { return hasBare && file == bare.file }
	binaryName := func(class javaClass) string {
		if isBare(class.file) {
			class.scope = append(scope{javaWrapper}, class.scope...)
		}
		return sources[class.file].className(class.scope)
	}
	owner := classes[plan.Class]
	var added []file
	var kinds []string
	for _, kind := range plan.Kinds {
		if !kind.Supplied {
			kinds = append(kinds, binaryName(classes[string(kind.Name)]))
			continue
		}
		kinds = append(kinds, sources[owner.file].className(scope{string(kind.Name)}))
		clause := javaPackage.Find(sources[owner.file].code)
		added = append(added, file{name: "site/" + string(kind.Name) + ".java", data: javaNode(clause, kind)})
	}
	added = append(added, file{name: "cpjudge/Main.java", data: javaCall(plan, binaryName(owner), kinds)})
	library := []string{"cpjudge/Driver.java", "cpjudge/Input.java", "cpjudge/Nodes.java", "cpjudge/Output.java"}
	imports := javaImports
	if slices.ContainsFunc(sources, func(f javaFile) bool { return javaPair.Match(f.code) }) {
		// Any Pair of the user's own outranks one that is imported with a star.
		library, imports = append(library, "javafx/util/Pair.java"), imports+"import javafx.util.*; "
	}
	for _, name := range library {
		added = append(added, file{name: name, data: driver("java/" + name)})
	}
	completed := make([]javaFile, len(sources))
	for i, f := range sources {
		completed[i] = f.completed(imports, isBare(i))
	}
	return completed, added
}

// completed returns f with imports, and with a class around it if its methods
// are bare. What it adds goes on existing lines, so numbers hold.
func (f javaFile) completed(imports string, isBare bool) javaFile {
	f.data = slices.Clone(f.data)
	// The site's definition of a node is public too, and javac takes only one such class in a file.
	for i, m := range javaPublicTypes(f.code) {
		if i > 0 {
			erase(f.data, span{m[0], m[0] + len("public")})
		}
	}
	opening, closing := " "+imports, ""
	if isBare {
		opening, closing = opening+"class "+javaWrapper+" { ", "\n}\n"
		f.public = "" // whatever was public is a member now
	}
	headerEnd := len(javaHeader.Find(f.code))
	f.data = slices.Concat(f.data[:headerEnd], []byte(opening), f.data[headerEnd:], []byte(closing))
	return f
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

// javaCall returns the main that tells the driver the plan. The classes have their binary names.
func javaCall(plan *method.Plan, owner string, kinds []string) []byte {
	code := []byte("package cpjudge;\nclass Main {\n  public static void main(String[] args) throws Throwable {\n")
	code = fmt.Appendf(code, "    Driver driver = new Driver(%q);\n", owner)
	tell := func(what string, words []string) {
		code = fmt.Appendf(code, "    driver.%s(%s);\n", what, quotedList(words))
	}
	for i, kind := range plan.Kinds {
		tell("kind", append([]string{kinds[i]}, fieldNames(kind)...))
	}
	if len(plan.Constructor.Params) > 0 {
		tell("constructor", javaErasures(plan.Constructor))
	}
	for _, f := range plan.Functions {
		names := []string{f.Name, ""}
		if f.Then != nil {
			names[1] = f.Then.Name
		}
		tell("function", append(names, javaErasures(f)...))
	}
	return append(code, "    driver.run();\n  }\n}\n"...)
}

// javaErasures returns the simple names of the parameters' classes, which tell overloads apart.
func javaErasures(f method.Function) []string {
	var names []string
	for _, p := range f.Params {
		name := p.Type.Spelling
		if open, end := strings.Index(name, "<"), strings.LastIndex(name, ">"); 0 <= open && open < end {
			name = name[:open] + name[end+1:]
		}
		names = append(names, name)
	}
	return names
}

// javaNode defines a linked type, with a constructor for any first few of its fields.
func javaNode(packageClause []byte, kind method.NodeKind) []byte {
	name := string(kind.Name)
	code := fmt.Appendf(nil, "%s\npublic class %s {\n  public %[2]s() {}\n", packageClause, name)
	var params, assignments []string
	for _, f := range kind.Fields {
		spelling, initial := name, ""
		switch f.Role {
		case method.IntField:
			spelling = "int"
		case method.BoolField:
			spelling = "boolean"
		case method.Links:
			spelling, initial = "java.util.List<"+name+">", " = new java.util.ArrayList<>()"
		}
		params, assignments = append(params, spelling+" "+f.Name), append(assignments, "this."+f.Name+" = "+f.Name+";")
		code = fmt.Appendf(code, "  public %s %s%s;\n", spelling, f.Name, initial)
		code = fmt.Appendf(code, "  public %s(%s) { %s }\n",
			name, strings.Join(params, ", "), strings.Join(assignments, " "))
	}
	return append(code, "}\n"...)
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
	return slices.DeleteFunc(javaPublic.FindAllSubmatchIndex(code, -1), func(m []int) bool {
		return bytes.Count(code[:m[0]], []byte("{")) != bytes.Count(code[:m[0]], []byte("}"))
	})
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
