package build

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/signature"
	"cpjudge/judge/internal/text"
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
	"bufio", "bytes", "cmp", "container/heap", "container/list", "errors", "fmt", "maps",
	"math", "math/big", "math/bits", "math/rand", "os", "regexp", "slices", "sort",
	"strconv", "strings", "unicode", "unicode/utf8",
}

var goModuleLine = regexp.MustCompile(`(?m)^module\s+"?([^\s"]+)`)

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
	var (
		functions []*ast.FuncDecl
		rewritten []file
	)
	for i, f := range src.files {
		code := withoutPackageClause(f.decoded().data)
		// Syntax errors are left to the compiler, which explains them better.
		parsed, _ := parser.ParseFile(token.NewFileSet(), "", "package main\n"+string(code), 0)
		if parsed == nil {
			return plain, nil
		}
		functions = append(functions, goFunctions(parsed)...)
		rewritten = append(rewritten, file{
			name: fmt.Sprintf("user%d.go", i),
			data: append(goPreamble(parsed, f), code...),
		})
	}
	if slices.ContainsFunc(functions, isGoMain) {
		return plain, nil
	}
	method := goMethod(functions, sig.Method, src.folder)
	if method == nil {
		return layout{}, noEntryPoint(sig)
	}
	if isPackage && method.Name.IsExported() {
		return wrapGoPackage(importPath, method, sig), nil
	}
	return wrapGoFiles(src.lang, rewritten, method, sig), nil
}

func goFunctions(parsed *ast.File) []*ast.FuncDecl {
	var functions []*ast.FuncDecl
	for _, declaration := range parsed.Decls {
		if fn, ok := declaration.(*ast.FuncDecl); ok {
			functions = append(functions, fn)
		}
	}
	return functions
}

func isGoMain(fn *ast.FuncDecl) bool { return fn.Name.Name == "main" && fn.Recv == nil }

// goMethod finds a function by name, or returns nil. It ignores case, which in
// Go says what is exported. Of several, it prefers the exported one in a folder
// and the exact name in a lone file.
func goMethod(functions []*ast.FuncDecl, name string, folder bool) *ast.FuncDecl {
	var method *ast.FuncDecl
	for _, fn := range functions {
		if !strings.EqualFold(fn.Name.Name, name) {
			continue
		}
		preferred := fn.Name.Name == name
		if folder {
			preferred = fn.Name.IsExported()
		}
		if method == nil || preferred {
			method = fn
		}
	}
	return method
}

// wrapGoPackage leaves a real package where it is, since it may import its neighbours.
func wrapGoPackage(importPath string, method *ast.FuncDecl, sig *signature.Signature) layout {
	main := fmt.Appendf(nil, "package main\nimport user %q\n", importPath)
	main = append(main, goMain(method, "user.", "Run", sig)...)
	return layout{
		generated: []file{
			{name: "main.go", data: main},
			{name: "driver.go", data: goDriver("main")},
		},
		made: []string{"main.go", "driver.go"},
	}
}

// wrapGoFiles makes a module whose main package is the user's code, so that an
// unexported method can be called.
func wrapGoFiles(lang *Language, user []file, method *ast.FuncDecl, sig *signature.Signature) layout {
	main := []byte("package main\nimport cpjudge_driver \"solution/driver\"\n")
	main = append(main, goMain(method, "", "cpjudge_driver.Run", sig)...)
	return layout{
		generated: slices.Concat(user, []file{
			{name: "main.go", data: main},
			{name: "driver/driver.go", data: goDriver("driver")},
		}),
		given:       []string{"."},
		inGenerated: true,
		setUp:       words{lang.Compile[0], "mod", "init", "solution"},
		env:         []string{"GOWORK=off", "GOFLAGS="},
	}
}

func goDriver(pkg string) []byte {
	return append([]byte("package "+pkg+"\n"), driver("driver.go.txt")...)
}

// goMain returns a main that passes method to the driver's function run.
// The qualifier goes before the user's names.
func goMain(method *ast.FuncDecl, qualifier, run string, sig *signature.Signature) string {
	declaration := ""
	callee := qualifier + method.Name.Name
	if method.Recv != nil && len(method.Recv.List) == 1 {
		receiver := method.Recv.List[0].Type
		if pointer, ok := receiver.(*ast.StarExpr); ok {
			receiver = pointer.X
		}
		declaration = fmt.Sprintf("var cpjudge_receiver %s%v; ", qualifier, receiver)
		callee = "cpjudge_receiver." + method.Name.Name
	}
	return fmt.Sprintf("func main() { %s%s(%s, %q) }\n", declaration, run, callee, sig.Result.Scalar)
}

// withoutPackageClause blanks the clause, if there is one, so that columns stay the same.
func withoutPackageClause(code []byte) []byte {
	fset := token.NewFileSet()
	clause, err := parser.ParseFile(fset, "", code, parser.PackageClauseOnly)
	if err != nil {
		return code
	}
	start := fset.Position(clause.Package).Offset
	end := fset.Position(clause.Name.End()).Offset
	return slices.Concat(code[:start], []byte(strings.Repeat(" ", end-start)), code[end:])
}

// goPreamble gives a source the package clause and imports that LeetCode would,
// and then restores its name and line numbers.
func goPreamble(parsed *ast.File, f file) []byte {
	missing := map[string]bool{}
	for _, name := range parsed.Unresolved {
		missing[name.Name] = true
	}
	for _, spec := range parsed.Imports {
		delete(missing, path.Base(strings.Trim(spec.Path.Value, "\"`")))
		if spec.Name != nil {
			delete(missing, spec.Name.Name)
		}
	}
	preamble := []byte("package main\n")
	for _, pkg := range goImports {
		if missing[path.Base(pkg)] {
			preamble = fmt.Appendf(preamble, "import %q\n", pkg)
		}
	}
	return fmt.Appendf(preamble, "//line ./%s:1:1\n", text.Escape(f.name))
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
