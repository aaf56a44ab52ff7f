package driver

import (
	"slices"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/method"
	"cpjudge/judge/internal/method/signature"
)

var (
	pythonStdin = lazy.Regexp(
		`\binput\s*\(|\biter\(input\b|\bstdin\b|\b(?:open|read)\s*\(\s*0\b|\bfileinput\b`)
	pythonStdinPath = lazy.Regexp(`["']/dev/stdin["']`)
	pythonStatement = lazy.Regexp(
		`(?m)^(?:(?:if|for|while|with|try)\b|[\w.]+\s*\(|[\w*(][\w.,*() ]*=.*\()`)

	// pythonTemplate matches lines of a template, which neither read nor do anything by themselves.
	pythonTemplate = lazy.Regexp(
		`(?m)^(?:input\s*=|(?:from|import)\s|(?:sys\.)?setrecursionlimit).*|(?:\bdef +|\bself\.)input\b`)
	pythonMainGuard = lazy.Regexp(`(?m)^if +__name__.*(?:\n(?:[ \t].*|\r?$))*`)
	pythonOwnMain   = lazy.Regexp(`(?m)^def +main\(\).*(?:\n(?:[ \t].*|\r?$))*`)
)

// Python has no main to look for. A script has an entry point of its
// own if it reads stdin and does something at its top level.
func Python(src Source, sig *signature.Signature) (Wrapped, error) {
	text := string(src.Files[0].Data)
	code := lexer.Python.Blank(text)
	outline := outlinePython(text, code)
	plan, err := method.Bind(sig, outline)

	code = pythonTemplate().ReplaceAllString(code, " ")
	if sig.Method == "" && err == nil && plan.Class != "" {
		// The input is in the site's notation, which no main is written to read: this one is the author's test.
		code = pythonMainGuard().ReplaceAllString(code, " ")
		code = pythonOwnMain().ReplaceAllString(code, " ")
	}
	acts := pythonStatement().MatchString(code)
	reads := pythonStdin().MatchString(code) || pythonStdinPath().MatchString(text)
	if acts && reads || err != nil && (acts || reads) && !slices.Contains(outline.Types, "Solution") {
		return Wrapped{}, nil
	}
	if err != nil {
		return Wrapped{}, err
	}
	script := File{Name: "cpjudge_driver.py", Data: embedded("driver.py")}
	return Wrapped{Plan: plan, Files: []File{script}, Args: []string{planJSON(plan)}}, nil
}
