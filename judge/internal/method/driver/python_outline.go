package driver

import (
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/method"
	"cpjudge/judge/internal/method/signature"
)

var (
	pythonHeading = lazy.Regexp(`(?m)^([ \t]*)(?:(class)|(?:async +)?def) +(\w+)`)
	// Python 2's template gives the types in a docstring, where prose may stand instead.
	pythonDocType   = lazy.Regexp(`(?m):type +(\w+): *(\S+(?:, \S+)*) *$`)
	pythonDocResult = lazy.Regexp(`(?m):rtype: *(?:(None|void)\b|(\S+(?:, \S+)*) *$)`)
	pythonReturn    = lazy.Regexp(`\byield\b|\breturn\b[ \t]*[^\s;]`)
	pythonStatic    = lazy.Regexp(`@staticmethod\s+(?:@.*\s+)*$`)
)

// outlinePython goes by indentation. Text and code have the same offsets.
func outlinePython(text, code string) method.Outline {
	outline := method.Outline{Text: text, Code: code, Dynamic: true}
	class, classEnd, functionEnd := "", 0, 0
	for _, m := range pythonHeading().FindAllStringSubmatchIndex(code, -1) {
		start, indent, isClass, name := m[0], m[3]-m[2], m[4] >= 0, code[m[6]:m[7]]
		if start >= classEnd {
			class = ""
		}
		if start < functionEnd {
			continue
		}
		end := pythonBlockEnd(code, m[1], indent)
		switch {
		case isClass && class == "":
			class, classEnd = name, end
			outline.Types = append(outline.Types, name)
		case isClass, class == "" && indent > 0:
			functionEnd = end // nothing in it can be called from outside
		default:
			functionEnd = end
			hasReceiver := class != "" && !pythonStatic().MatchString(code[max(0, start-200):start+indent])
			f := pythonFunction(name, text[m[1]:end], code[m[1]:end], hasReceiver)
			f.Class = class
			outline.Functions = method.Defining(outline.Functions, f)
		}
	}
	return outline
}

// pythonBlockEnd returns the start of the first line after a heading that is indented no further than it.
func pythonBlockEnd(code string, heading, indent int) int {
	for at := heading; at < len(code); at = afterBracket(code, at) {
		if code[at] != '\n' || strings.HasSuffix(code[:at], `\`) {
			continue
		}
		line, _, _ := strings.Cut(code[at+1:], "\n")
		if body := strings.TrimLeft(line, " \t"); strings.TrimSpace(body) != "" && len(line)-len(body) <= indent {
			return at + 1
		}
	}
	return len(code)
}

// pythonFunction reads what follows a function's name.
func pythonFunction(name, text, code string, hasReceiver bool) method.Function {
	f := method.Function{Name: name, Constructor: name == "__init__", Private: strings.HasPrefix(name, "_")}
	open := strings.IndexByte(code, '(')
	if open < 0 {
		return f
	}
	documented := map[string]string{}
	for _, m := range pythonDocType().FindAllStringSubmatch(text, -1) {
		documented[m[1]] = m[2]
	}
	for i, span := range betweenCommas(code, inside(code, open)) {
		declaration, _, optional := strings.Cut(code[span.start:span.end], "=")
		paramName, _, annotated := strings.Cut(declaration, ":")
		spelling := documented[strings.TrimSpace(paramName)]
		if annotated { // from the text, as it may be in quotes
			spelling = withoutPythonComments(text[span.start+len(paramName)+1 : span.start+len(declaration)])
		}
		if paramName = strings.TrimSpace(paramName); i == 0 && hasReceiver || strings.ContainsAny(paramName, "*/") {
			continue
		}
		f.Params = append(f.Params, method.Param{Name: paramName, Type: pythonType(spelling), Optional: optional})
	}
	closing := afterBracket(code, open)
	heading, body, _ := strings.Cut(code[closing:], ":")
	f.Body, f.Silent = body, !pythonReturn().MatchString(withoutInnerDefinitions(body))
	if arrow := strings.Index(heading, "->"); arrow >= 0 {
		f.Result = pythonType(text[closing+arrow+2 : closing+len(heading)])
	} else if m := pythonDocResult().FindStringSubmatch(text); m != nil {
		f.Result = pythonType(m[1] + m[2])
	}
	if f.Result.Scalar == signature.Unknown && strings.Contains(text, "Do not return anything") {
		f.Result = pythonType("None")
	}
	return f
}

func withoutInnerDefinitions(body string) string {
	var own strings.Builder
	end := 0
	for _, m := range pythonHeading().FindAllStringSubmatchIndex(body, -1) {
		if m[0] >= end {
			own.WriteString(body[end:m[0]])
			end = pythonBlockEnd(body, m[1], m[3]-m[2])
		}
	}
	return own.String() + body[end:]
}

// withoutPythonComments drops the white space too.
func withoutPythonComments(text string) string {
	var kept strings.Builder
	for line := range lexer.Python.Lines(text) {
		for _, token := range line.Tokens {
			kept.WriteString(token.Text)
		}
	}
	return kept.String()
}

func pythonType(spelling string) method.Type {
	t := method.TypeSpelt(strings.TrimSpace(spelling))
	if t.Scalar == signature.Int {
		t.Scalar = signature.Long
	}
	return t
}
