package driver

import (
	"maps"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/method"
)

// A cppOutline is read from declarations alone. The compiler still has the last word.
type cppOutline struct {
	method.Outline
	hasMain bool

	prototypes []method.Function // that have no definition yet
}

// A cppScope is what holds at one place in a source.
type cppScope struct {
	path    string // of the namespaces and classes around it, each with "::"
	class   string // the innermost one's own name; empty in a namespace
	hidden  bool   // the driver cannot name the class
	private bool
	aliases map[string]cppAlias
	nested  []string // the types that the classes around it define
	generic []string // the parameters of a template
}

type cppAlias struct {
	params []string
	code   lexemes
}

// outlineCPP reads a source's text, and its code as the preprocessor gives it.
func outlineCPP(text string, code lexemes) cppOutline {
	o := cppOutline{Outline: method.Outline{Text: text, Code: code.String()}}
	o.readBlock(withoutCPPAttributes(code), cppScope{aliases: map[string]cppAlias{}})
	o.mergeConstructors()
	return o
}

func withoutCPPAttributes(code lexemes) lexemes {
	var kept lexemes
	for i := 0; i < len(code); i++ {
		switch {
		case code[i] == "[" && code.at(i+1) == "[":
			i = code.closer(i)
		case code[i] == "__attribute__" || code[i] == "alignas":
			i = code.closer(i + 1)
		default:
			kept = append(kept, code[i])
		}
	}
	return kept
}

func (o *cppOutline) readBlock(code lexemes, scope cppScope) {
	for len(code) > 0 {
		if code.at(1) == ":" && code[:1].has("public", "protected", "private") {
			scope.private, code = code[0] != "public", code[2:]
			continue
		}
		scope.generic = nil
		if code[0] == "template" && code.at(1) == "<" {
			end := 2 + code[2:].findInType(">")
			scope.generic = []string{}
			for _, param := range code[2:end].items() {
				scope.generic = append(scope.generic, param.at(param.find("=")-1))
			}
			code = code.from(end + 1)
		}
		end := cppHeadEnd(code)
		head, body, rest := code[:end], code.inside(end), code.from(code.closer(end)+1)
		keyword := head.find("class", "struct", "union", "enum")
		switch {
		case code.at(end) != "{":
			o.readStatement(head, scope)
		case head.has("namespace", "extern") && !head.has("(", "="):
			inner := scope
			if name := head.without("inline", "namespace", "extern", anyLiteral); len(name) > 0 {
				inner.path += name.String() + "::"
			}
			o.readBlock(body, inner)
		case keyword < len(head) && head.findInType("(", "=") == len(head):
			o.readClass(head[keyword:], body, &scope)
			if head[0] == "typedef" {
				o.define(rest.at(0), &scope)
			}
		default:
			o.readDefinition(head, body, scope)
		}
		code = rest
	}
}

// cppHeadEnd returns the index of the semicolon or the body that ends a declaration.
func cppHeadEnd(code lexemes) int {
	end := code.find(";", "{")
	colon := code[:end].find(":")
	if colon == end || !code[:colon].has(")") {
		return end
	}
	for code.at(end) == "{" && code[end-1] != ")" && code[end-1] != "}" { // it initialises a member
		end = min(code.closer(end)+1, len(code))
		end += code[end:].find(";", "{")
	}
	return end
}

func (o *cppOutline) define(name string, scope *cppScope) {
	switch {
	case !isName(name):
	case scope.class == "":
		o.Types = append(o.Types, name)
	default:
		scope.nested = append(slices.Clip(scope.nested), name)
	}
}

func (o *cppOutline) readClass(head, body lexemes, outer *cppScope) {
	names := head[:head.find(":", "<")].without("class", "struct", "union", "enum", "final")
	name := names.at(len(names) - 1)
	if len(names) == 1 {
		o.define(name, outer)
	}
	if name == "" || head[0] == "enum" {
		return
	}
	aliases := outer.aliases
	if body.has("using", "typedef") {
		aliases = maps.Clone(aliases)
	}
	o.readBlock(body, cppScope{
		path:    outer.path + names.String() + "::",
		class:   name,
		hidden:  outer.hidden || outer.private || outer.generic != nil,
		private: head[0] == "class",
		aliases: aliases,
		nested:  append(slices.Clip(outer.nested), cppForwardDeclared(body)...),
	})
}

// cppForwardDeclared returns the types that a class uses before it defines them.
func cppForwardDeclared(body lexemes) []string {
	var names []string
	for i, lexeme := range body {
		if (lexeme == "struct" || lexeme == "class") && body.at(i+2) == ";" {
			names = append(names, body[i+1])
		}
	}
	return names
}

func (o *cppOutline) readStatement(code lexemes, scope cppScope) {
	switch {
	case code.at(0) == "using" && code.at(2) == "=":
		o.alias(code[1], code[3:], scope)
	case code.at(0) == "typedef":
		var base lexemes // as in typedef struct ListNode Item, *Link;
		for i, item := range code[1:].items() {
			if len(item) == 0 {
				continue
			}
			o.alias(item[len(item)-1], slices.Concat(base, item[:len(item)-1]), scope)
			if i == 0 {
				base = item[:min(item.findInType("*"), len(item)-1)]
			}
		}
	default:
		f, ok := cppFunction(code, scope)
		if ok && code.at(len(code)-1) == "default" {
			o.Functions = append(o.Functions, f)
		} else if ok {
			o.prototypes = append(o.prototypes, f) // or a variable with an initialiser, which nothing will define
		}
	}
}

func (o *cppOutline) alias(name string, code lexemes, scope cppScope) {
	code = scope.resolve(code)
	if code.without("struct", "class").String() == name {
		return
	}
	scope.aliases[name] = cppAlias{scope.generic, code}
	if scope.class == "" {
		o.define(name, &scope)
	}
}

func (o *cppOutline) readDefinition(head, body lexemes, scope cppScope) {
	f, ok := cppFunction(head, scope)
	if f.Name == "main" && f.Class == "" {
		o.hasMain = true
		return
	}
	if !ok {
		return
	}
	declares := func(p method.Function) bool {
		return p.Class == f.Class && p.Name == f.Name && len(p.Params) == len(f.Params)
	}
	i := slices.IndexFunc(o.prototypes, func(p method.Function) bool {
		return declares(p) && hasSameTypes(p.Params, f.Params)
	})
	isOutside := f.Class != strings.TrimSuffix(scope.path, "::")
	if i < 0 && isOutside { // the types may be aliases of the class's
		i = slices.IndexFunc(o.prototypes, declares)
	}
	if i >= 0 { // the prototype has the visibility and the default values
		names := f.Params
		f = o.prototypes[i]
		o.prototypes = slices.Delete(o.prototypes, i, i+1)
		for i := range f.Params {
			f.Params[i].Name = names[i].Name
		}
	} else if isOutside {
		return
	}
	f.Body = body.String()
	if f.Result.Spelling == "auto" && !cppReturnsValue().MatchString(f.Body) {
		f.Result = method.TypeSpelt("void")
	}
	o.Functions = append(o.Functions, f)
}

var cppReturnsValue = lazy.Regexp(`\breturn\b[^;]`)

func hasSameTypes(a, b []method.Param) bool {
	return slices.EqualFunc(a, b, func(p, q method.Param) bool { return p.Type.Type == q.Type.Type })
}

// cppFunction reads a declaration up to its body, and reports whether the driver could call it.
func cppFunction(head lexemes, scope cppScope) (method.Function, bool) {
	open := head.findInType("(", "=")
	for isInCPPResult(head, open) {
		end := min(head.closer(open)+1, len(head))
		open = end + head[end:].findInType("(", "=")
	}
	if head.at(open) != "(" || !isName(head.at(open-1)) || head[:open].has("operator", "friend", "~") {
		return method.Function{}, false
	}
	start := open - 1
	for head.at(start-1) == "::" && isName(head.at(start-2)) {
		start -= 2
	}
	f := method.Function{
		Class:   strings.TrimSuffix(scope.path+head[start:open-1].String(), "::"),
		Name:    head[open-1],
		Private: scope.private || scope.hidden,
	}
	if len(scope.generic) > 0 && !head.inside(open).has(scope.generic...) {
		f.Private = true // no argument tells which of its instances to call
	}
	result := head[:start].without("static", "inline", "virtual", "constexpr", "explicit", "extern", anyLiteral)
	after := head.from(head.closer(open) + 1)
	if after.at(after.find("->", ":")) == "->" {
		result = after[after.find("->")+1:].without("override", "final")
	}
	f.Constructor = len(result) == 0 && strings.HasSuffix("::"+f.Class, "::"+f.Name)
	if !f.Constructor {
		f.Result = scope.resultType(result)
	}
	for _, param := range head.inside(open).items() {
		if param.String() != "void" && param.at(0) != "this" {
			f.Params = append(f.Params, scope.param(param))
		}
	}
	return f, f.Constructor || len(result) > 0
}

// isInCPPResult reports whether the bracket at open is that of a decltype or a macro, before the function's name.
func isInCPPResult(head lexemes, open int) bool {
	after := head.from(head.closer(open) + 1)
	return head.at(open) == "(" && (head.at(open-1) == "decltype" ||
		isName(after.at(0)) && after.at(1) == "(" && !after[:1].has("noexcept", "throw", "requires"))
}

// mergeConstructors leaves those that a case could mean. A Plan has only the longest,
// so its further parameters become optional where a shorter one takes the first few.
func (o *cppOutline) mergeConstructors() {
	isCallable := func(f method.Function) bool {
		return f.Constructor && !f.Private &&
			!slices.ContainsFunc(f.Params, func(p method.Param) bool { return p.Type.Foreign || p.Type.Spelling == "" })
	}
	callable := slices.DeleteFunc(slices.Clone(o.Functions), func(f method.Function) bool { return !isCallable(f) })
	o.Functions = slices.DeleteFunc(o.Functions, func(f method.Function) bool {
		return f.Constructor && !isCallable(f) && (f.Private ||
			slices.ContainsFunc(callable, func(g method.Function) bool { return g.Class == f.Class }))
	})
	for _, long := range callable {
		for _, short := range callable {
			n := len(short.Params)
			if short.Class == long.Class && n < len(long.Params) && hasSameTypes(short.Params, long.Params[:n]) {
				long.Params[n].Optional = true
			}
		}
	}
}
