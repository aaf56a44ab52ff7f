package driver

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/base/rule"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/method"
	"cpjudge/judge/internal/method/signature"
)

var goScalars = rule.Map(map[string]signature.Scalar{
	"int8": signature.Int, "int16": signature.Int, "uint16": signature.Int, "int32": signature.Int,
	"int": signature.Long, "int64": signature.Long,
	"uint": signature.Long, "uint32": signature.Long, "uint64": signature.Long,
	"float32": signature.Double, "float64": signature.Double, "bool": signature.Bool, "string": signature.String,
	"byte": signature.Char, "uint8": signature.Char, "rune": signature.Char,
	"ListNode": signature.ListNode, "TreeNode": signature.TreeNode, "Node": signature.Node,
})

// A goSource is the parsed files of one package.
type goSource struct {
	files       []goFile
	types       map[string]*ast.TypeSpec
	names       map[string]bool // all that is declared at the top level
	syntaxError error           // the first; what could be parsed is there all the same
}

type goFile struct {
	name   string
	pkg    string // as its clause has it, or ""
	data   []byte // with that clause blanked
	syntax *ast.File
	base   token.Pos // of data
}

func (f goFile) spanOf(node ast.Node) span {
	within := func(pos token.Pos) int { return min(max(0, int(pos-f.base)), len(f.data)) }
	return span{within(node.Pos()), max(within(node.Pos()), within(node.End()))}
}

func goLineDirective(name string) string { return "//line ./" + text.Escape(name) + ":1:1\n" }

func scanGo(files []File) goSource {
	s := goSource{types: map[string]*ast.TypeSpec{}, names: map[string]bool{}}
	for _, user := range files {
		f := goFile{name: user.Name}
		f.data, f.pkg = withoutPackageClause(user.Data)
		preamble := "package main\n" + goLineDirective(f.name)
		syntax, err := parser.ParseFile(token.NewFileSet(), "", preamble+string(f.data), 0)
		f.syntax, f.base = syntax, syntax.FileStart+token.Pos(len(preamble))
		s.files, s.syntaxError = append(s.files, f), cmp.Or(s.syntaxError, err)
		for _, declaration := range syntax.Decls {
			s.declare(declaration)
		}
	}
	return s
}

func (s goSource) declare(declaration ast.Decl) {
	switch d := declaration.(type) {
	case *ast.FuncDecl:
		s.names[d.Name.Name] = s.names[d.Name.Name] || d.Recv == nil
	case *ast.GenDecl:
		for _, spec := range d.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				s.types[spec.Name.Name], s.names[spec.Name.Name] = spec, true
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					s.names[name.Name] = true
				}
			}
		}
	}
}

// withoutPackageClause blanks the clause, if there is one, so that columns stay the same.
func withoutPackageClause(code []byte) (rest []byte, pkg string) {
	clause, err := parser.ParseFile(token.NewFileSet(), "", code, parser.PackageClauseOnly)
	if err != nil {
		return code, ""
	}
	rest = slices.Clone(code)
	erase(rest, span{int(clause.Package - clause.FileStart), int(clause.Name.End() - clause.FileStart)})
	return rest, clause.Name.Name
}

// functions takes "var f = func" for a declaration too, as some of the site's templates have that.
func (f goFile) functions() []*ast.FuncDecl {
	var functions []*ast.FuncDecl
	ast.Inspect(f.syntax, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.FuncDecl:
			functions = append(functions, n)
		case *ast.ValueSpec:
			for i, value := range n.Values[:min(len(n.Values), len(n.Names))] {
				if literal, ok := value.(*ast.FuncLit); ok {
					fn := &ast.FuncDecl{Name: n.Names[i], Type: literal.Type, Body: literal.Body}
					functions = append(functions, fn)
				}
			}
		}
		return false
	})
	return functions
}

func (f goFile) main() *ast.FuncDecl {
	for _, fn := range f.functions() {
		if fn.Name.Name == "main" && fn.Recv == nil {
			return fn
		}
	}
	return nil
}

func (s goSource) hasMain() bool {
	return slices.ContainsFunc(s.files, func(f goFile) bool { return f.main() != nil })
}

func (s goSource) isImportable() bool {
	return !slices.ContainsFunc(s.files, func(f goFile) bool { return f.pkg == "" || f.pkg == "main" })
}

// missingPackages returns the names that f uses as it would a package, and that nothing declares.
func (s goSource) missingPackages(f goFile) map[string]bool {
	missing := map[string]bool{}
	ast.Inspect(f.syntax, func(node ast.Node) bool {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if name, ok := selector.X.(*ast.Ident); ok && name.Obj == nil && !s.names[name.Name] {
				missing[name.Name] = true
			}
		}
		return true
	})
	for _, spec := range f.syntax.Imports {
		name := path.Base(strings.TrimSuffix(strings.Trim(spec.Path.Value, "\"`"), "/v2"))
		if spec.Name != nil {
			name = spec.Name.Name
		}
		delete(missing, name)
	}
	return missing
}

// outlineGo needs the signature for what Go does not say: whether a byte is a character.
func outlineGo(s goSource, sig *signature.Signature, folder bool) method.Outline {
	var outline method.Outline
	for _, f := range s.files {
		code := lexer.Go.Blank(string(f.data))
		outline.Text += string(f.data) + "\n"
		outline.Code += code + "\n"
		for _, fn := range f.functions() {
			function := s.function(fn)
			if fn.Body != nil {
				body := f.spanOf(fn.Body)
				function.Body = code[body.start:body.end]
			}
			outline.Functions = append(outline.Functions, withGoChars(function, sig))
		}
	}
	for name := range s.types {
		outline.Types = append(outline.Types, name)
	}
	slices.Sort(outline.Types)

	// The site's templates export nothing, so a name in lower case is private only
	// where the author exports on purpose: in a folder, or beside an exported twin.
	for i, f := range outline.Functions {
		hasTwin := slices.ContainsFunc(outline.Functions, func(g method.Function) bool {
			return g.Class == f.Class && g.Name != f.Name && strings.EqualFold(g.Name, f.Name)
		})
		if !token.IsExported(f.Name) && (hasTwin && (folder || sig.Design) || folder && sig.Design) {
			outline.Functions[i].Private = true
		}
	}
	// The site's Constructor outranks any other.
	isFromTemplate := func(f method.Function) bool { return f.Constructor && f.Name == "Constructor" }
	if i := slices.IndexFunc(outline.Functions, isFromTemplate); i >= 0 {
		class := outline.Functions[i].Class
		outline.Functions = slices.DeleteFunc(outline.Functions, func(f method.Function) bool {
			return f.Constructor && f.Class == class && !isFromTemplate(f)
		})
	}
	return outline
}

func (s goSource) function(fn *ast.FuncDecl) method.Function {
	f := method.Function{Name: fn.Name.Name, Private: fn.Type.TypeParams != nil || fn.Name.Name == "_"}
	if fn.Recv != nil && len(fn.Recv.List) == 1 {
		f.Class = goTypeName(fn.Recv.List[0].Type)
		f.Private = f.Private || strings.Contains(f.Class, "[") // nothing says what to instantiate it with
	}
	for _, field := range fn.Type.Params.List {
		if len(field.Names) == 0 {
			f.Params = append(f.Params, method.Param{Name: "_", Type: s.typeOf(field.Type)})
		}
		for _, name := range field.Names {
			f.Params = append(f.Params, method.Param{Name: name.Name, Type: s.typeOf(field.Type)})
		}
	}
	switch fn.Type.Results.NumFields() {
	case 0:
		f.Result.Scalar = signature.Void
	case 1:
		result := fn.Type.Results.List[0].Type
		class := goTypeName(result)
		if fn.Recv == nil && s.types[class] != nil && (f.Name == "Constructor" || f.Name == "New"+class) {
			f.Class, f.Constructor = class, true
		} else {
			f.Result = s.typeOf(result)
		}
	}
	return f
}

func goTypeName(expr ast.Expr) string { return strings.Trim(types.ExprString(expr), "(*)") }

// typeOf follows the source's own names for slices and numbers.
func (s goSource) typeOf(expr ast.Expr) method.Type {
	t := method.Type{Spelling: types.ExprString(expr)}
	const mostSteps = 32 // a type may be made of itself
	for range mostSteps {
		switch e := expr.(type) {
		case *ast.ArrayType:
			expr, t.Depth = e.Elt, t.Depth+1
		case *ast.Ellipsis:
			expr, t.Depth = e.Elt, t.Depth+1
		case *ast.StarExpr:
			expr = e.X
		case *ast.ParenExpr:
			expr = e.X
		case *ast.Ident:
			if t.Scalar = goScalars()[e.Name]; t.Scalar != signature.Unknown {
				return t
			}
			if s.types[e.Name] == nil {
				return method.Type{Spelling: t.Spelling, Foreign: token.IsExported(e.Name) && len(e.Name) > 1}
			}
			expr = s.types[e.Name].Type
		case *ast.InterfaceType:
			return method.Type{Spelling: t.Spelling}
		default:
			return method.Type{Spelling: t.Spelling, Foreign: true}
		}
	}
	return method.Type{Spelling: t.Spelling}
}

// withGoChars lets the signature say which of f's integers are characters, where it knows.
func withGoChars(f method.Function, sig *signature.Signature) method.Function {
	isInteger := func(s signature.Scalar) bool { return s == signature.Int || s == signature.Long }
	settle := func(t *method.Type, declared signature.Scalar) {
		if t.Scalar == signature.Char && isInteger(declared) || isInteger(t.Scalar) && declared == signature.Char {
			t.Scalar = declared
		}
	}
	settle(&f.Result, sig.Result.Scalar)
	for i, p := range f.Params {
		declared := sig.Index(p.Name)
		if sig.Method != "" && len(f.Params) == len(sig.Params) {
			declared = i
		}
		if declared >= 0 {
			settle(&f.Params[i].Type, sig.Params[declared].Type.Scalar)
		}
	}
	return f
}
