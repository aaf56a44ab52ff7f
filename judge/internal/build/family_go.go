package build

import (
	"bytes"
	"cmp"
	"fmt"
	"go/build"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/method"
	"cpjudge/judge/internal/signature"
)

var goFamily = family{
	layOut:         layOutGo,
	toBuild:        goNeeds,
	importsFolders: true,
	isTest:         func(name string) bool { return strings.HasSuffix(name, "_test.go") },
	claimsFolder:   true,
}

// goImports are the packages that a wrapped source may use without importing them.
var goImports = []string{
	"bufio", "bytes", "cmp", "container/heap", "container/list", "container/ring", "context", "crypto/md5",
	"crypto/sha1", "crypto/sha256", "encoding/base64", "encoding/binary", "encoding/hex", "encoding/json", "errors",
	"fmt", "hash/crc32", "hash/fnv", "hash/maphash", "index/suffixarray", "io", "iter", "log", "maps", "math",
	"math/big", "math/bits", "math/cmplx", "math/rand", "net", "net/netip", "os", "path", "path/filepath", "reflect",
	"regexp", "runtime", "runtime/debug", "slices", "sort", "strconv", "strings", "sync", "sync/atomic", "time",
	"unicode", "unicode/utf16", "unicode/utf8", "unsafe",
}

// goGods is a library that the site has, and goGodsPackages are those that it imports from there.
const goGods = "github.com/emirpasic/gods"

var goGodsPackages = strings.Fields(`arraylist arrayqueue arraystack avltree binaryheap btree circularbuffer
	doublylinkedlist hashbidimap hashmap hashset linkedhashmap linkedhashset linkedlistqueue linkedliststack
	priorityqueue redblacktree singlylinkedlist treebidimap treemap treeset`)

var (
	goModuleLine = regexp.MustCompile(`(?m)^module\s+"?([^\s"]+)`)
	goStdin      = regexp.MustCompile(`\bStdin\b|\bScan(?:f|ln)?\(`)
)

// goDriverFiles are in drivers/godriver.
var goDriverFiles = []string{"driver.go", "input.go", "nodes.go", "output.go"}

// layOutGo keeps the driver and the user's code in different packages, so that no names clash.
func layOutGo(src *source, sig *signature.Signature) (layout, error) {
	plain := plainLayout(src)
	importPath, isPackage := goImportPath(src)
	if isPackage {
		plain.given = []string{"."}
	}
	if sig == nil {
		return plain, nil
	}
	user := scanGo(src.files)
	outline := outlineGo(user, sig, src.folder)
	own := ownStart{hasMain: user.hasMain(), readsStdin: goStdin.MatchString(outline.Code)}
	plan, err := bindUnlessWhole(sig, outline, own)
	switch {
	case err != nil: // a syntax error may have hidden the method
		return layout{}, cmp.Or(user.syntaxError, err)
	case plan == nil:
		return plain, nil
	}
	constructor := goConstructor(plan, outline)
	if isPackage && user.isImportable() && isExportedGo(plan, constructor) {
		return wrapGoPackage(importPath, plan, constructor), nil
	}
	return wrapGoFiles(src.lang, user, plan, constructor)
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
func wrapGoPackage(importPath string, plan *method.Plan, constructor string) layout {
	main := fmt.Appendf(nil, "package main\nimport user %q\n", importPath)
	main = append(main, goMain(plan, constructor, "user.", "")...)
	l := layout{plan: plan, generated: []file{{name: "main.go", data: main}}}
	for _, name := range goDriverFiles {
		code := bytes.Replace(driver("godriver/"+name), []byte("package godriver"), []byte("package main"), 1)
		l.generated = append(l.generated, file{name: name, data: code})
	}
	for _, f := range l.generated {
		l.made = append(l.made, f.name)
	}
	return l
}

// wrapGoFiles makes a module whose main package is the user's code, so that an
// unexported method can be called.
func wrapGoFiles(lang *Language, user goSource, plan *method.Plan, constructor string) (layout, error) {
	main := []byte("package main\nimport cpjudge_driver \"solution/godriver\"\n")
	main = append(main, goMain(plan, constructor, "", "cpjudge_driver.")...)
	for _, kind := range plan.Kinds {
		if kind.Supplied {
			main = append(main, goNode(kind)...)
		}
	}
	l := layout{
		generated:   []file{{name: "main.go", data: main}},
		given:       []string{"."},
		inGenerated: true,
		setUp:       words{lang.Compile[0], "mod", "init", "solution"},
		env:         []string{"GOWORK=off", "GOFLAGS="},
		plan:        plan,
	}
	for _, name := range goDriverFiles {
		l.generated = append(l.generated, file{name: "godriver/" + name, data: driver("godriver/" + name)})
	}
	for i, f := range user.files {
		code, err := user.completed(f)
		if err != nil {
			return layout{}, err
		}
		l.generated = append(l.generated, file{name: fmt.Sprintf("user%d.go", i), data: code})
	}
	return l, nil
}

// goMain returns a main that tells the driver the plan. The qualifiers go before the names of each.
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
	for _, name := range goGodsPackages {
		if missing[name] {
			return nil, refuseGods(name)
		}
	}
	preamble := []byte("package main\n")
	for _, pkg := range goImports {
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

// goImportPath returns the import path of a source that is a folder in a module.
func goImportPath(src *source) (string, bool) {
	if !src.folder {
		return "", false
	}
	for root := range upFrom(src.dir) {
		mod, _ := os.ReadFile(filepath.Join(root, "go.mod"))
		if m := goModuleLine.FindSubmatch(mod); m != nil {
			return path.Join(string(m[1]), strings.TrimPrefix(src.dir, root)), true
		}
	}
	return "", false
}

// goNeeds gives confined builds a cache apart from the user's, which holds their other work.
// They share it, since each would otherwise compile the standard library again.
func goNeeds(p *plan, cacheRoot string) need {
	if p.request.Confinement == nil {
		return need{env: goCacheEnv(cacheRoot)}
	}
	cache := filepath.Join(cacheRoot, "go-build-sandbox")
	_ = os.MkdirAll(cache, 0o700) // the go command says if it cannot use it
	needed := need{write: []string{cache}, env: []string{"GOCACHE=" + cache, "GOPROXY=off"}}
	if modules := goModuleCache(); modules != "" {
		needed.read, needed.env = []string{modules}, append(needed.env, "GOMODCACHE="+modules)
	}
	return needed
}

// goModuleCache holds the libraries that a module requires, and the toolchains that the go command switches to.
func goModuleCache() string {
	if dir := os.Getenv("GOMODCACHE"); dir != "" {
		return dir
	}
	if roots := filepath.SplitList(build.Default.GOPATH); len(roots) > 0 {
		return filepath.Join(roots[0], "pkg", "mod")
	}
	return ""
}

// goCacheEnv gives the go command a cache when the user has no home to keep one in.
func goCacheEnv(cacheRoot string) []string {
	if os.Getenv("GOCACHE") != "" {
		return nil
	}
	fallback := []string{"GOCACHE=" + filepath.Join(cacheRoot, "go-build")}
	userCache, err := os.UserCacheDir()
	if err != nil {
		return fallback
	}
	if err := os.MkdirAll(filepath.Join(userCache, "go-build"), 0o777); err != nil {
		return fallback
	}
	return nil
}
