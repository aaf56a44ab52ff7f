package driver

import (
	"bytes"
	"cmp"
	"fmt"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/base/rule"
	"cpjudge/judge/internal/method"
	"cpjudge/judge/internal/method/signature"
)

// goImports are the packages that a wrapped source may use without importing them.
var goImports = rule.Rows([]string{
	"bufio", "bytes", "cmp", "container/heap", "container/list", "container/ring", "context", "crypto/md5",
	"crypto/sha1", "crypto/sha256", "encoding/base64", "encoding/binary", "encoding/hex", "encoding/json", "errors",
	"fmt", "hash/crc32", "hash/fnv", "hash/maphash", "index/suffixarray", "io", "iter", "log", "maps", "math",
	"math/big", "math/bits", "math/cmplx", "math/rand", "net", "net/netip", "os", "path", "path/filepath", "reflect",
	"regexp", "runtime", "runtime/debug", "slices", "sort", "strconv", "strings", "sync", "sync/atomic", "time",
	"unicode", "unicode/utf16", "unicode/utf8", "unsafe",
})

// goGods is a library that the site has, and goGodsPackages are those that it imports from there.
const goGods = "github.com/emirpasic/gods"

var goGodsPackages = rule.Rows(strings.Fields(`arraylist arrayqueue arraystack avltree binaryheap btree circularbuffer
	doublylinkedlist hashbidimap hashmap hashset linkedhashmap linkedhashset linkedlistqueue linkedliststack
	priorityqueue redblacktree singlylinkedlist treebidimap treemap treeset`))

var goStdin = lazy.Regexp(`\bStdin\b|\bScan(?:f|ln)?\(`)

// goDriverFiles are in embedded/godriver.
var goDriverFiles = []string{"driver.go", "input.go", "nodes.go", "output.go"}

// GoModule is the name that a module must have for the files that Go returns with isModule.
const GoModule = "solution"

// Go keeps the driver and the user's code in different packages, so that no names clash.
// A source that is a folder in a module has an importPath. If it exports all that is to be
// called, the driver imports it. Any other source is copied into a new module, and isModule says so.
func Go(src Source, sig *signature.Signature, importPath string) (w Wrapped, isModule bool, err error) {
	if err := src.refuseDeepNesting(lexer.Go); err != nil {
		return Wrapped{}, false, err
	}
	user := scanGo(src.Files)
	outline := outlineGo(user, sig, src.Folder)
	own := ownStart{hasMain: user.hasMain(), readsStdin: goStdin().MatchString(outline.Code)}
	plan, err := bindUnlessWhole(sig, outline, own)
	switch {
	case err != nil: // a syntax error may have hidden the method
		return Wrapped{}, false, cmp.Or(user.syntaxError, err)
	case plan == nil:
		return Wrapped{}, false, nil
	}
	constructor := goConstructor(plan, outline)
	if importPath != "" && user.isImportable() && isExportedGo(plan, constructor) {
		return wrapGoPackage(importPath, plan, constructor), false, nil
	}
	w, err = wrapGoFiles(user, plan, constructor)
	return w, true, err
}

// goConstructor returns the name of the function that makes the plan's object, or "" for the zero value.
func goConstructor(plan *method.Plan, outline method.Outline) string {
	if plan.Constructor.Name != "" {
		return plan.Constructor.Name
	}
	for _, f := range outline.Functions {
		if f.Constructor && f.Class == plan.Class && len(f.Params) == 0 {
			return f.Name
		}
	}
	return ""
}

// isExportedGo reports whether another package can carry out the plan.
func isExportedGo(plan *method.Plan, constructor string) bool {
	names := []string{plan.Class, constructor}
	for _, f := range plan.Functions {
		if names = append(names, f.Name); f.Then != nil {
			names = append(names, f.Then.Name)
		}
	}
	return !slices.ContainsFunc(names, func(name string) bool { return name != "" && !token.IsExported(name) }) &&
		!slices.ContainsFunc(plan.Kinds, func(k method.NodeKind) bool { return k.Supplied })
}

// wrapGoPackage leaves a real package where it is, since it may import its neighbours.
func wrapGoPackage(importPath string, plan *method.Plan, constructor string) Wrapped {
	main := fmt.Appendf(nil, "package main\nimport user %q\n", importPath)
	main = append(main, goMain(plan, constructor, "user.", "")...)
	w := Wrapped{Plan: plan, Files: []File{{Name: "main.go", Data: main}}}
	for _, name := range goDriverFiles {
		code := bytes.Replace(embedded("godriver/"+name), []byte("package godriver"), []byte("package main"), 1)
		w.Files = append(w.Files, File{Name: name, Data: code})
	}
	return w
}

// wrapGoFiles makes a module whose main package is the user's code, so that an
// unexported method can be called.
func wrapGoFiles(user goSource, plan *method.Plan, constructor string) (Wrapped, error) {
	main := []byte("package main\nimport cpjudge_driver \"" + GoModule + "/godriver\"\n")
	main = append(main, goMain(plan, constructor, "", "cpjudge_driver.")...)
	for _, kind := range plan.Kinds {
		if kind.Supplied {
			main = append(main, goNode(kind)...)
		}
	}
	w := Wrapped{Plan: plan, Files: []File{{Name: "main.go", Data: main}}}
	for _, name := range goDriverFiles {
		w.Files = append(w.Files, File{Name: "godriver/" + name, Data: embedded("godriver/" + name)})
	}
	for i, f := range user.files {
		code, err := user.completed(f)
		if err != nil {
			return Wrapped{}, err
		}
		w.Files = append(w.Files, File{Name: fmt.Sprintf("user%d.go", i), Data: code})
	}
	return w, nil
}

// goMain returns a main that tells the driver the plan. User and driver qualify the names of those two packages.
func goMain(plan *method.Plan, constructor, user, driver string) []byte {
	code := fmt.Appendf(nil, "func main() {\n\tvar cpjudge_plan %sPlan\n", driver)
	for _, kind := range plan.Kinds {
		code = fmt.Appendf(code, "\tcpjudge_plan.Kind(%q, %s)\n", kind.Name, quotedList(fieldNames(kind)))
	}
	callee := user
	if plan.Class != "" {
		callee = "(*" + user + plan.Class + ")."
		function := "nil"
		if constructor != "" {
			function = user + constructor
		}
		code = fmt.Appendf(code, "\tcpjudge_plan.Object(&cpjudge_object, %s)\n", function)
	}
	for _, f := range plan.Functions {
		then := "nil"
		if f.Then != nil {
			then = callee + f.Then.Name
		}
		chars := strconv.FormatBool(f.Returns().Scalar == signature.Char)
		for _, p := range f.Params {
			chars += ", " + strconv.FormatBool(p.Type.Scalar == signature.Char)
		}
		code = fmt.Appendf(code, "\tcpjudge_plan.Function(%s%s, %s, %s)\n", callee, f.Name, then, chars)
	}
	code = append(code, "\tcpjudge_plan.Run()\n}\n"...)
	if plan.Class != "" {
		code = fmt.Appendf(code, "var cpjudge_object %s%s\n", user, plan.Class)
	}
	return code
}

func goNode(kind method.NodeKind) []byte {
	types := map[method.Role]string{
		method.IntField: "int", method.BoolField: "bool",
		method.Link: "*" + string(kind.Name), method.Links: "[]*" + string(kind.Name),
	}
	code := fmt.Appendf(nil, "type %s struct {\n", kind.Name)
	for _, f := range kind.Fields {
		code = fmt.Appendf(code, "\t%s%s %s\n", strings.ToUpper(f.Name[:1]), f.Name[1:], types[f.Role])
	}
	return append(code, "}\n"...)
}

// completed gives a file the package clause and imports that LeetCode would, and
// then restores its name and line numbers. Its own main gives way to the driver's.
func (s goSource) completed(f goFile) ([]byte, error) {
	missing := s.missingPackages(f)
	for _, spec := range f.syntax.Imports {
		if imported := strings.Trim(spec.Path.Value, "\"`"); strings.HasPrefix(imported, goGods) {
			return nil, refuseGods(path.Base(imported))
		}
	}
	for _, name := range goGodsPackages() {
		if missing[name] {
			return nil, refuseGods(name)
		}
	}
	preamble := []byte("package main\n")
	for _, pkg := range goImports() {
		if missing[path.Base(pkg)] {
			preamble = fmt.Appendf(preamble, "import %q\n", pkg)
		}
	}
	code := slices.Clone(f.data)
	if main := f.main(); main != nil {
		copy(code[f.spanOf(main.Name).start:], "_   ")
	}
	return fmt.Appendf(preamble, "%s%s", goLineDirective(f.name), code), nil
}

func refuseGods(pkg string) error {
	return &method.Refusal{Reason: fmt.Sprintf(
		"it uses the package %s of %s, which the site has and which cannot be supplied here", pkg, goGods)}
}
