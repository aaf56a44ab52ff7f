package driver

import (
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/method"
	"cpjudge/judge/internal/method/signature"
)

// javaImports are what a wrapped source may use without importing it.
const javaImports = "import java.util.*; import java.util.function.*; import java.util.stream.*; " +
	"import java.util.concurrent.*; import java.util.concurrent.atomic.*; import java.util.concurrent.locks.*; " +
	"import java.util.regex.*; import java.io.*; import java.math.*; import java.text.*; import java.time.*; "

// javaWrapper is the class that is put around bare methods.
const javaWrapper = "CpjudgeSolution"

var (
	javaStdin  = lazy.Regexp(`\bSystem\s*\.\s*in\b|\bFileDescriptor\b`)
	javaPair   = lazy.Regexp(`\b(?:Pair|javafx)\b`)
	javaHeader = lazy.Regexp(`^(?:\s*(?:package|import)\b[^;]*;)*`)
)

// JavaMain is the class in which a wrapped source starts.
const JavaMain = "cpjudge.Main"

// Java returns first the source's own files, in their order and under names that javac accepts.
func Java(src Source, sig *signature.Signature) (Wrapped, error) {
	if err := src.refuseDeepNesting(lexer.Java); err != nil {
		return Wrapped{}, err
	}
	var sources []javaFile
	for _, f := range src.Files {
		sources = append(sources, scanJava(f))
	}
	outline, classes := outlineJava(sources, sig.Design)
	own := ownStart{hasMain: len(JavaMainClasses(src)) > 0, readsStdin: javaStdin().MatchString(outline.Code)}
	plan, err := bindUnlessWhole(sig, outline, own)
	if plan == nil {
		return Wrapped{}, err
	}
	return Wrapped{Plan: plan, Files: wrapJava(sources, classes, plan)}, nil
}

// wrapJava returns the sources as the site would complete them, and the files to compile with them.
// The driver has a package of its own, so that no names clash.
func wrapJava(sources []javaFile, classes map[string]javaClass, plan *method.Plan) []File {
	bare, hasBare := classes[""]
	isBare := func(file int) bool { return hasBare && file == bare.file }
	binaryName := func(class javaClass) string {
		if isBare(class.file) {
			class.scope = append(scope{javaWrapper}, class.scope...)
		}
		return sources[class.file].className(class.scope)
	}
	owner := classes[plan.Class]
	var added []File
	var kinds []string
	for _, kind := range plan.Kinds {
		if !kind.Supplied {
			kinds = append(kinds, binaryName(classes[string(kind.Name)]))
			continue
		}
		kinds = append(kinds, sources[owner.file].className(scope{string(kind.Name)}))
		clause := javaPackage().FindString(sources[owner.file].code)
		added = append(added, File{Name: "site/" + string(kind.Name) + ".java", Data: javaNode(clause, kind)})
	}
	added = append(added, File{Name: "cpjudge/Main.java", Data: javaCall(plan, binaryName(owner), kinds)})
	library := []string{"cpjudge/Driver.java", "cpjudge/Input.java", "cpjudge/Nodes.java", "cpjudge/Output.java"}
	imports := javaImports
	if slices.ContainsFunc(sources, func(f javaFile) bool { return javaPair().MatchString(f.code) }) {
		// Any Pair of the user's own outranks one that is imported with a star.
		library, imports = append(library, "javafx/util/Pair.java"), imports+"import javafx.util.*; "
	}
	for _, name := range library {
		added = append(added, File{Name: name, Data: embedded("java/" + name)})
	}
	var completed []File
	for i, f := range sources {
		f = f.completed(imports, isBare(i))
		completed = append(completed, File{Name: f.alias(), Data: f.data})
	}
	return append(completed, added...)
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
	headerEnd := len(javaHeader().FindString(f.code))
	f.data = slices.Concat(f.data[:headerEnd], []byte(opening), f.data[headerEnd:], []byte(closing))
	return f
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
func javaNode(packageClause string, kind method.NodeKind) []byte {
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
