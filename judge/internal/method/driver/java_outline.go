package driver

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/method"
	"cpjudge/judge/internal/method/signature"
)

const javaName = `[\pL_$][\pL\pN_$]*`

var (
	javaAnnotation = lazy.Regexp(`@\s*([\w.]+)\s*`)
	javaModifier   = lazy.Regexp(
		`\b(?:public|protected|private|static|final|abstract|synchronized|strictfp|default)\b`)
	// javaDeclarator captures a type, a name, and the brackets of "int a[]".
	javaDeclarator = lazy.Regexp(`(?s)^\s*(.*?)\s*(` + javaName + `)\s*((?:\[\s*\]\s*)*)$`)
	javaQualifier  = lazy.Regexp(javaName + `\s*\.\s*|\?\s*extends\b`)
	javaCollection = lazy.Regexp(`\b(?:(?:Array|Linked)?List|Collection|Iterable|(?:Array)?Deque|Queue|Stack|` +
		`Vector|(?:Hash|LinkedHash|Tree)?Set)\b`)
	javaText = lazy.Regexp(`\b(?:StringBuilder|StringBuffer|CharSequence)\b`)
	javaByte = lazy.Regexp(`\b[Bb]yte\b`)
	// javaLoose are the types whose values a driver knows, though a signature has no word for them.
	javaLoose = lazy.Regexp(`\bBig(?:Integer|Decimal)\b`)
)

type javaAccess uint8

const (
	javaPrivate javaAccess = iota
	javaUnmarked
	javaOpen
)

// A javaMember is a method or a constructor.
type javaMember struct {
	method.Function
	access    javaAccess
	overrides bool
}

// A javaClass is a type of any kind. The one without a scope holds a file's bare methods.
type javaClass struct {
	file    int // its index in the source
	scope   scope
	members []javaMember
}

func (c javaClass) name() string {
	if len(c.scope) == 0 {
		return ""
	}
	return c.scope[len(c.scope)-1]
}

// outlineJava also returns each class by the name that the outline has for it.
// In a design problem, the cases say which methods are meant, so any that is not private will do.
func outlineJava(sources []javaFile, design bool) (method.Outline, map[string]javaClass) {
	var (
		outline method.Outline
		classes []javaClass
	)
	for i, f := range sources {
		outline.Text += string(f.data) + "\n"
		outline.Code += f.code + "\n"
		classes = append(classes, javaClasses(f.code, javaClass{file: i})...)
	}
	// Of two namesakes, the outer one is meant.
	slices.SortStableFunc(classes, func(a, b javaClass) int { return len(a.scope) - len(b.scope) })
	named := map[string]javaClass{}
	for _, class := range classes {
		name := class.name()
		if _, taken := named[name]; taken {
			name = strings.Join(class.scope, "$")
		}
		if _, taken := named[name]; taken || name == "" && len(class.members) == 0 {
			continue
		}
		named[name] = class
		if name != "" {
			outline.Types = append(outline.Types, name)
		}
		public := class.publicMethods()
		for _, m := range class.members {
			m.Class = name
			m.Private = m.access == javaPrivate || !design && class.isHelper(m, public)
			if !m.Constructor {
				outline.Functions = append(outline.Functions, m.Function)
			} else if f, ok := class.asConstructor(m); ok {
				outline.Functions = append(outline.Functions, f)
			}
		}
	}
	// With nothing else to call, the overrides are what the problem is about.
	isOffered := func(f method.Function) bool { return !f.Private && !f.Constructor }
	if !design && !slices.ContainsFunc(outline.Functions, isOffered) {
		return outlineJava(sources, true)
	}
	return outline, named
}

func (c javaClass) publicMethods() []javaMember {
	return slices.DeleteFunc(slices.Clone(c.members), func(m javaMember) bool {
		return m.access != javaOpen || m.Constructor || m.overrides || m.Name == "main"
	})
}

// isHelper reports whether a method that is not private is still no candidate. An override outside
// Solution is there for a library. Beside public methods, any other is a helper unless it calls one of them.
func (c javaClass) isHelper(m javaMember, public []javaMember) bool {
	if m.overrides && c.name() != "Solution" {
		return true
	}
	calls := func(caller, callee javaMember) bool { return caller.Calls(callee.Name) }
	return m.access != javaOpen && len(public) > 0 &&
		!slices.ContainsFunc(public, func(p javaMember) bool { return calls(m, p) && !calls(p, m) })
}

// asConstructor reports false for one that no case can mean, as another is more visible or needs no foreign type.
// If the class also has a constructor without parameters, this one's are optional.
func (c javaClass) asConstructor(m javaMember) (method.Function, bool) {
	isForeign := func(p method.Param) bool { return p.Type.Foreign }
	m.Params = slices.Clone(m.Params)
	for _, other := range c.members {
		if !other.Constructor {
			continue
		}
		outranks := other.access > m.access || other.access == m.access && slices.ContainsFunc(m.Params, isForeign)
		if outranks && !slices.ContainsFunc(other.Params, isForeign) {
			return method.Function{}, false
		}
		for i := range m.Params {
			m.Params[i].Optional = m.Params[i].Optional || len(other.Params) == 0
		}
	}
	return m.Function, true
}

// javaClasses returns class with the members that are in its body, and then the classes that are.
func javaClasses(body string, class javaClass) []javaClass {
	var nested []javaClass
	start, isField := 0, false
	for at := 0; at < len(body); at++ {
		switch body[at] {
		case ';':
			start, isField = at+1, false
		case '=':
			isField = true
		case '(':
			at = lexer.Closer(body, at)
		case '{':
			end := lexer.Closer(body, at)
			heading, block := body[start:at], body[at+1:end]
			if at = end; isField { // an array, a lambda or an anonymous class
				continue
			}
			start = min(end+1, len(body))
			plain := withoutAnnotations(heading)
			if name := declaredType(plain); name != "" {
				inner := javaClass{file: class.file, scope: append(slices.Clone(class.scope), name)}
				nested = append(nested, javaClasses(block, inner)...)
			} else if m, ok := javaMethod(plain, class.name()); ok {
				m.Body, m.overrides = block, strings.Contains(heading, "@Override")
				class.members = append(class.members, m)
			}
		}
	}
	return append([]javaClass{class}, nested...)
}

func withoutAnnotations(heading string) string {
	heading = strings.ReplaceAll(heading, "@interface", " interface")
	for {
		m := javaAnnotation().FindStringIndex(heading)
		if m == nil {
			return heading
		}
		if strings.HasPrefix(heading[m[1]:], "(") {
			m[1] = afterBracket(heading, m[1])
		}
		heading = heading[:m[0]] + " " + heading[m[1]:]
	}
}

// javaMethod reads the text before a brace, which may also be an initializer's or an enum constant's.
func javaMethod(heading, class string) (javaMember, bool) {
	open := strings.IndexByte(heading, '(')
	if open < 0 {
		return javaMember{}, false
	}
	m := javaMember{access: javaUnmarked}
	switch modifiers := javaModifier().FindAllString(heading[:open], -1); {
	case slices.Contains(modifiers, "public"):
		m.access = javaOpen
	case slices.Contains(modifiers, "private"):
		m.access = javaPrivate
	}
	declared := javaDeclarator().FindStringSubmatch(javaModifier().ReplaceAllString(heading[:open], ""))
	if declared == nil {
		return javaMember{}, false
	}
	result := declared[1]
	if strings.HasPrefix(result, "<") { // its type parameters
		result = result[indexOutsideAngles(result, func(byte) bool { return true }):]
	}
	end := lexer.Closer(heading, open)
	m.Name, m.Constructor = declared[2], result == ""
	if !m.Constructor {
		m.Result = javaType(result + strings.Repeat("[]", strings.Count(heading[end:], "[")))
	}
	for list := javaModifier().ReplaceAllString(heading[open+1:end], ""); list != ""; {
		comma := indexOutsideAngles(list, func(c byte) bool { return c == ',' })
		if p := javaDeclarator().FindStringSubmatch(list[:comma]); p != nil {
			m.Params = append(m.Params, method.Param{Name: p[2], Type: javaType(p[1] + p[3])})
		}
		list = list[min(comma+1, len(list)):]
	}
	return m, !m.Constructor || m.Name == class
}

// indexOutsideAngles returns the offset of the first byte that is wanted and in no type's arguments, or else len(s).
func indexOutsideAngles(s string, wanted func(byte) bool) int {
	depth := 0
	for at := range len(s) {
		switch {
		case s[at] == '<':
			depth++
		case s[at] == '>':
			depth--
		case depth == 0 && wanted(s[at]):
			return at
		}
	}
	return len(s)
}

// javaType drops the packages and outer classes from the spelling.
func javaType(spelling string) method.Type {
	spelling = javaQualifier().ReplaceAllString(strings.ReplaceAll(spelling, "...", "[]"), "")
	spelling = strings.Join(strings.Fields(spelling), "")
	known := javaCollection().ReplaceAllString(spelling, "List")
	known = javaByte().ReplaceAllString(javaText().ReplaceAllString(known, "String"), "int")
	t := method.TypeSpelt(javaLoose().ReplaceAllString(known, "?"))
	t.Spelling = spelling
	if t.IsLinked() && !strings.Contains(spelling, string(t.Scalar)) { // a class of its own, such as "node"
		t.Type, t.Foreign = signature.Type{}, true
	}
	return t
}
