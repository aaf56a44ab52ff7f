package driver

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/method"
	"cpjudge/judge/internal/method/signature"
)

var (
	// pythonStdin captures the name of a function that the source may have defined for another use.
	pythonStdin = lazy.Regexp(`\bstdin\b|\bfileinput\b|\biter\(input *,|\b(?:os|io)\.(?:open|fdopen|read)\s*\(\s*0\b|` +
		`(?:^|[^.\w])(?:(input)\s*\(|(open|read)\s*\(\s*0\b)`)
	pythonStdinPath = lazy.Regexp(`["']/dev/stdin["']`)
	pythonOwnName   = lazy.Regexp(`\bdef +(\w+) *\( *(self\b)?|\b(open|read) *= *lambda\b`)
	pythonTopLevel  = lazy.Regexp(`(?m)^(@.*\n)*(?:class|def) +(\w+)`)
	pythonStatement = lazy.Regexp(
		`(?m)^(?:(?:if|for|while|with|try)\b|[\w.]+\s*\(|[\w*(][\w.,*() ]*=.*\()`)

	// pythonTemplate matches lines of a template, which neither read nor do anything by themselves.
	pythonTemplate = lazy.Regexp(
		`(?m)^(?:input\s*=|(?:from|import)\s|(?:sys\.)?setrecursionlimit).*|\bdef +input *\( *self\b`)
	pythonMainGuard = lazy.Regexp(`(?m)^if +__name__.*(?:\n(?:[ \t].*|$))*`)
	pythonOwnMain   = lazy.Regexp(`(?m)^def +main\(\).*(?:\n(?:[ \t].*|$))*`)
)

// Python has no main to look for. A script has an entry point of its
// own if it reads stdin and does something at its top level.
func Python(src Source, sig *signature.Signature) (Wrapped, error) {
	if err := src.refuseDeepNesting(lexer.Python); err != nil {
		return Wrapped{}, err
	}
	text := pythonLineBreaks.Replace(string(src.Files[0].Data))
	code := lexer.Python.Blank(text)
	outline := outlinePython(text, code)
	plan, err := method.Bind(sig, outline)

	code = withStdinPathShown(text, code)
	code = pythonTemplate().ReplaceAllString(code, " ")
	if sig.Method == "" && err == nil && plan.Class != "" {
		// The input is in the site's notation, which no main is written to read: this one is the author's test.
		code = pythonMainGuard().ReplaceAllString(code, " ")
		code = pythonOwnMain().ReplaceAllString(code, " ")
	}
	acts := pythonStatement().MatchString(code)
	isScript := acts && pythonReads(pythonReached(code), code)
	if isScript || err != nil && (acts || pythonReads(code, code)) && !slices.Contains(outline.Types, "Solution") {
		return Wrapped{}, nil
	}
	if err != nil {
		return Wrapped{}, err
	}
	script := File{Name: "cpjudge_driver.py", Data: embedded("driver.py")}
	return Wrapped{Plan: plan, Files: []File{script}, Args: []string{planJSON(plan)}}, nil
}

// pythonLineBreaks reads them as Python does, even in a literal.
var pythonLineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// withStdinPathShown puts "/dev/stdin" back into blanked code, where it is a literal.
func withStdinPathShown(text, code string) string {
	shown := []byte(code)
	for _, m := range pythonStdinPath().FindAllStringIndex(text, -1) {
		if code[m[0]] == '"' {
			copy(shown[m[0]:], text[m[0]:m[1]])
		}
	}
	return string(shown)
}

// pythonReads reports whether a part of the code reads stdin.
func pythonReads(part, code string) bool {
	own := map[string]bool{}
	for _, m := range pythonOwnName().FindAllStringSubmatch(code, -1) {
		if isMethod := m[2] != ""; !isMethod {
			own[m[1]+m[3]] = true
		}
	}
	return slices.ContainsFunc(pythonStdin().FindAllStringSubmatch(part, -1), func(m []string) bool {
		return !own[m[1]+m[2]]
	})
}

// pythonReached returns the code that loading a source may run: its top level, and the definitions which that leads to.
func pythonReached(code string) string {
	var reached []string
	definitions, end := map[string][]string{}, 0
	for _, m := range pythonTopLevel().FindAllStringSubmatchIndex(code, -1) {
		if isDecorated := m[2] >= 0; m[0] >= end && !isDecorated { // a decorator may call it
			reached, end = append(reached, code[end:m[0]]), pythonBlockEnd(code, m[1], 0)
			name := code[m[4]:m[5]]
			definitions[name] = append(definitions[name], code[m[1]:end])
		}
	}
	reached = append(reached, code[end:])
	for i := 0; i < len(reached); i++ {
		for token := range lexer.Python.Tokens(reached[i]) {
			reached = append(reached, definitions[token.Text]...)
			delete(definitions, token.Text)
		}
	}
	return strings.Join(reached, "\n")
}
