package driver

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/method"
)

const (
	jsName = `[\pL_$#][\pL\pN_$]*`
	// jsDefault stands for what a module exports without a name.
	jsDefault = "module.exports"
)

var (
	jsExport      = lazy.Regexp(`^export\b\s*(default\b\s*)?`)
	jsDeclaration = lazy.Regexp(`^(?:var|let|const)\b\s*`)
	jsAssignment  = lazy.Regexp(`^(?:static\s+)?((?:` + jsName + `\.)*` + jsName + `)\s*[=:]\s*`)
	jsClass       = lazy.Regexp(`^class\b\s*(` + jsName + `)?[^{]*\{`)
	jsKeyword     = lazy.Regexp(`^(?:async\s+)?function\b\s*\*?\s*(` + jsName + `)?\s*\(`)
	jsMethod      = lazy.Regexp(`^(?:(?:static|async)\s+)*\*?\s*(` + jsName + `)\s*\(`)
	jsArrow       = lazy.Regexp(`^(?:async\b\s*)?(?:\(|(` + jsName + `)\s*=>)`)
	jsNested      = lazy.Regexp(`(?:=>|\bfunction\b[^(]*\([^{]*\))\s*\{`)
	jsReturn      = lazy.Regexp(`\b(?:return[ \t]*[^\s;}]|yield\b)`)
	jsUsesThis    = lazy.Regexp(`\bthis\.`)
)

// A jsSource is a scanned file. Text and code have the same offsets.
type jsSource struct {
	text, code string
	statements []span // of the top level
	functions  []jsFunction
	classes    []string
}

type jsFunction struct {
	method.Function
	start int  // of its declaration
	body  span // with its braces, if it has any
}

func scanJavaScript(text string) *jsSource {
	s := &jsSource{text: text, code: lexer.JavaScript.Blank(text)}
	s.statements = jsStatements(s.code, span{0, len(text)})
	for _, statement := range s.statements {
		s.statement(statement)
	}
	// A function is a constructor if it has methods, or is written as one.
	for i, f := range slices.Clone(s.functions) {
		name := strings.TrimPrefix(f.Name, "_")
		isWrittenSo := name != "" && 'A' <= name[0] && name[0] <= 'Z' && jsUsesThis().MatchString(f.Body)
		if f.Class == "" && (isWrittenSo || slices.Contains(s.classes, f.Name)) {
			s.functions[i].Class, s.functions[i].Constructor = f.Name, true
			s.classes = append(s.classes, f.Name)
		}
	}
	for _, f := range slices.Clone(s.functions) {
		if f.Constructor && f.body.end-f.body.start > 2 {
			s.ownMethods(f)
		}
	}
	return s
}

func (s *jsSource) at(part span) string { return s.code[part.start:part.end] }

func (s *jsSource) statement(whole span) {
	part, unnamed := whole, ""
	if m := jsExport().FindStringSubmatch(s.at(part)); m != nil {
		if part.start += len(m[0]); m[1] != "" {
			unnamed = jsDefault
		}
	}
	keyword := jsDeclaration().FindString(s.at(part))
	for i, declarator := range betweenCommas(s.code, span{part.start + len(keyword), part.end}) {
		start := declarator.start
		if i == 0 {
			start = whole.start
		}
		if target, value, ok := s.assignment(declarator); ok {
			s.assigned(target, value, start)
		} else if name := cmp.Or(jsOwnName(s.at(declarator)), unnamed); name != "" {
			s.value("", name, declarator, start)
		}
	}
}

// jsOwnName returns the name that a function or a class is declared with, or "".
func jsOwnName(code string) string {
	for _, heading := range []*regexp.Regexp{jsKeyword(), jsClass()} {
		if m := heading.FindStringSubmatch(code); m != nil {
			return m[1]
		}
	}
	return ""
}

// assignment splits "a.b = value" or "a: value". Of "a = b = value" it takes the first target.
func (s *jsSource) assignment(part span) (target string, value span, ok bool) {
	for {
		m := jsAssignment().FindStringSubmatch(s.at(part))
		if m == nil || strings.IndexAny(s.at(part)[len(m[0]):], "=>") == 0 {
			return target, part, target != ""
		}
		target, part.start = cmp.Or(target, m[1]), part.start+len(m[0])
	}
}

func (s *jsSource) assigned(target string, value span, start int) {
	isObject := strings.HasPrefix(s.at(value), "{")
	class, member, isPrototype := strings.Cut(target, ".prototype")
	switch {
	case isPrototype && isObject:
		s.classes = append(s.classes, class)
		s.members(class, betweenCommas(s.code, inside(s.code, value.start)))
	case isPrototype:
		s.classes = append(s.classes, class)
		s.value(class, strings.TrimPrefix(member, "."), value, start)
	case target == jsDefault && isObject:
		s.members("", betweenCommas(s.code, inside(s.code, value.start)))
	case target == jsDefault:
		if m := jsClass().FindStringSubmatch(s.at(value)); m != nil {
			target = cmp.Or(m[1], target)
		}
		s.value("", target, value, start)
	default:
		name := strings.TrimPrefix(strings.TrimPrefix(target, "module."), "exports.")
		if !strings.Contains(name, ".") {
			s.value("", name, value, start)
		}
	}
}

// value takes note of a function or a class, and passes over anything else.
func (s *jsSource) value(class, name string, part span, start int) {
	code := s.at(part)
	if heading := jsClass().FindString(code); heading != "" && class == "" {
		s.classes = append(s.classes, name)
		s.members(name, jsStatements(s.code, inside(s.code, part.start+len(heading)-1)))
		return
	}
	heading := jsKeyword().FindString(code)
	if heading != "" {
		s.function(class, name, span{part.start + len(heading) - 1, part.end}, start)
		return
	}
	switch m := jsArrow().FindStringSubmatch(code); {
	case m == nil:
	case m[1] != "":
		s.add(class, name, []method.Param{{Name: m[1]}}, span{part.start + len(m[0]), part.end}, start)
	default:
		end := afterBracket(code, len(m[0])-1)
		if strings.HasPrefix(strings.TrimSpace(code[end:]), "=>") {
			s.function(class, name, span{part.start + len(m[0]) - 1, part.end}, start)
		}
	}
}

func (s *jsSource) members(class string, members []span) {
	for _, member := range members {
		if m := jsMethod().FindStringSubmatch(s.at(member)); m != nil {
			s.function(class, m[1], span{member.start + len(m[0]) - 1, member.end}, member.start)
		} else if name, value, ok := s.assignment(member); ok {
			s.value(class, name, value, member.start)
		}
	}
}

// ownMethods finds those that a constructor gives to each object.
func (s *jsSource) ownMethods(constructor jsFunction) {
	for _, statement := range jsStatements(s.code, span{constructor.body.start + 1, constructor.body.end - 1}) {
		target, value, _ := s.assignment(statement)
		if name, ok := strings.CutPrefix(target, "this."); ok && !strings.Contains(name, ".") {
			s.value(constructor.Class, name, value, statement.start)
		}
	}
}

// function reads a part that begins with the parameters.
func (s *jsSource) function(class, name string, part span, start int) {
	code := s.code[:part.end]
	var params []method.Param
	for _, p := range betweenCommas(code, inside(code, part.start)) {
		declared, _, optional := strings.Cut(s.at(p), "=")
		declared, isRest := strings.CutPrefix(strings.TrimSpace(declared), "...")
		params = append(params, method.Param{Name: declared, Optional: optional || isRest})
	}
	body := trimmed(code, span{afterBracket(code, part.start), part.end})
	if strings.HasPrefix(s.at(body), "=>") {
		body.start += len("=>")
	}
	s.add(class, name, params, body, start)
	// A default value may call a helper too.
	s.functions[len(s.functions)-1].Body = s.at(part)
}

func (s *jsSource) add(class, name string, params []method.Param, body span, start int) {
	f := method.Function{
		Class: class, Name: name, Params: params, Body: s.at(body),
		Constructor: class != "" && name == "constructor", Private: strings.IndexAny(name, "_#") == 0,
	}
	s.functions = append(s.functions, jsFunction{f, start, trimmed(s.code, body)})
}

// returnsNothing reports whether no statement of f's own returns a value.
func (s *jsSource) returnsNothing(f jsFunction) bool {
	body := s.at(f.body)
	if !strings.HasPrefix(body, "{") {
		return false
	}
	var own strings.Builder
	for m := jsNested().FindStringIndex(body); m != nil; m = jsNested().FindStringIndex(body) {
		own.WriteString(body[:m[0]] + "f")
		body = body[afterBracket(body, m[1]-1):]
	}
	return !jsReturn().MatchString(own.String() + body)
}

func (s *jsSource) outline() method.Outline {
	outline := method.Outline{Text: s.text, Code: s.code, Dynamic: true}
	for _, name := range s.classes {
		// Where the site calls its type _Node, a Node is the source's own.
		if name != "Node" || !strings.Contains(s.text, "_Node") {
			outline.Types = append(outline.Types, strings.Replace(name, "_Node", "Node", 1))
		}
	}
	docs := s.documentation()
	for i, f := range s.functions {
		function := docs[i].apply(f.Function)
		function.Silent = function.Result.Spelling == "" && s.returnsNothing(f)
		outline.Functions = method.Defining(outline.Functions, function)
	}
	return outline
}
