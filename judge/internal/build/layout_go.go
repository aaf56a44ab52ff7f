package build

import (
	"fmt"
	"go/ast"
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

// goImports are the packages that a wrapped source may use without importing them.
var goImports = []string{
	"bufio", "bytes", "cmp", "container/heap", "container/list", "errors", "fmt", "maps", "math", "math/big", "math/bits",
	"math/rand", "os", "regexp", "slices", "sort", "strconv", "strings", "unicode", "unicode/utf8",
}

var modulePath = regexp.MustCompile(`(?m)^module\s+"?([^\s"]+)`)

// layOutGo keeps the driver and the user's code in different packages, so that no names clash.
func layOutGo(src *source, sig *signature.Signature) (layout, error) {
	plain := asItIs(src)
	if _, inModule := importPath(src.dir); src.folder && inModule {
		plain.given = []string{"."}
	}
	if sig == nil {
		return plain, nil
	}
	var (
		method    *ast.FuncDecl
		rewritten []file
	)
	for i, f := range src.files {
		parsed, code := asMainPackage(f)
		if parsed == nil {
			return plain, nil // the compiler explains it better
		}
		for _, declaration := range parsed.Decls {
			fn, ok := declaration.(*ast.FuncDecl)
			switch {
			case !ok:
			case fn.Name.Name == "main" && fn.Recv == nil:
				return plain, nil
			case strings.EqualFold(fn.Name.Name, sig.Method) && (method == nil || fn.Name.IsExported() && src.folder || fn.Name.Name == sig.Method && !src.folder):
				method = fn
			}
		}
		rewritten = append(rewritten, file{fmt.Sprintf("user%d.go", i), code})
	}
	if method == nil {
		return plain, noEntryPoint(sig)
	}
	if imported, inModule := importPath(src.dir); src.folder && inModule && method.Name.IsExported() {
		// A real package may import its neighbours, so it stays where it is.
		main := fmt.Appendf(nil, "package main\nimport user %q\n%s", imported, goMain(method, "user.", "Run", sig))
		return layout{generated: []file{{"main.go", main}, {"driver.go", goDriver("main")}}, made: []string{"main.go", "driver.go"}, wrapped: true}, nil
	}
	main := "package main\nimport cpjudge_driver \"solution/driver\"\n" + goMain(method, "", "cpjudge_driver.Run", sig)
	return layout{
		generated:   append(rewritten, file{"main.go", []byte(main)}, file{"driver/driver.go", goDriver("driver")}),
		given:       []string{"."},
		inGenerated: true,
		setUp:       words{src.lang.Compile[0], "mod", "init", "solution"},
		env:         []string{"GOWORK=off", "GOFLAGS="},
		wrapped:     true,
	}, nil
}

func goDriver(pkg string) []byte { return append([]byte("package "+pkg+"\n"), driver("driver.go")...) }

func goMain(method *ast.FuncDecl, qualifier, run string, sig *signature.Signature) string {
	receiver, callee := "", qualifier+method.Name.Name
	if method.Recv != nil && len(method.Recv.List) == 1 {
		typ := method.Recv.List[0].Type
		if pointer, ok := typ.(*ast.StarExpr); ok {
			typ = pointer.X
		}
		receiver, callee = fmt.Sprintf("var cpjudge_receiver %s%v; ", qualifier, typ), "cpjudge_receiver."+method.Name.Name
	}
	return fmt.Sprintf("func main() { %s%s(%s, %q) }\n", receiver, run, callee, sig.Result.Scalar)
}

// asMainPackage gives a source the package clause and imports that LeetCode would. It returns nil for one that is not Go.
func asMainPackage(f file) (*ast.File, []byte) {
	code, _ := text.Decode(f.data)
	files := token.NewFileSet()
	if clause, err := parser.ParseFile(files, "", code, parser.PackageClauseOnly); err == nil {
		code = slices.Clone(code)
		for i := files.Position(clause.Package).Offset; i < files.Position(clause.Name.End()).Offset; i++ {
			code[i] = ' '
		}
	}
	parsed, _ := parser.ParseFile(files, "", slices.Concat([]byte("package main\n"), code), 0) // errors are for the compiler
	if parsed == nil {
		return nil, nil
	}
	used := map[string]bool{}
	for _, name := range parsed.Unresolved {
		used[name.Name] = true
	}
	for _, spec := range parsed.Imports {
		used[path.Base(strings.Trim(spec.Path.Value, "\"`"))] = false
		if spec.Name != nil {
			used[spec.Name.Name] = false
		}
	}
	header := "package main\n"
	for _, pkg := range goImports {
		if used[path.Base(pkg)] {
			header += fmt.Sprintf("import %q\n", pkg)
		}
	}
	return parsed, fmt.Appendf(nil, "%s//line %s:1:1\n%s", header, "./"+text.Escape(f.name), code)
}

// importPath returns the import path of a folder, if it is in a module.
func importPath(dir string) (string, bool) {
	for root, below := dir, ""; root != below; root, below = filepath.Dir(root), root {
		mod, _ := os.ReadFile(filepath.Join(root, "go.mod"))
		if m := modulePath.FindSubmatch(mod); m != nil {
			return path.Join(string(m[1]), strings.TrimPrefix(dir, root)), true
		}
	}
	return "", false
}
