package build

import (
	"regexp"
	"slices"

	"cpjudge/judge/internal/signature"
)

var (
	pythonNoise = regexp.MustCompile(`(?s)#[^\n]*|""".*?"""|'''.*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)
	readsStdin  = regexp.MustCompile(`\binput\s*\(|\biter\(input\b|\bstdin\b|\b(?:open|read)\s*\(\s*0\b|\bfileinput\b`)
	fastInput   = regexp.MustCompile(`(?m)^input\s*=.*`) // a template's line, which reads nothing by itself
	devStdin    = regexp.MustCompile(`["']/dev/stdin["']`)
	statement   = regexp.MustCompile(`(?m)^(?:(?:if|for|while|with|try)\b|[\w.]+\s*\(|[\w.,*() ]+=.*\()`)
	preamble    = regexp.MustCompile(`^(?:sys\.)?setrecursionlimit`)
)

// layOutPython has no main to look for. A script has an entry point of its
// own if it mentions stdin and does something at its top level.
func layOutPython(src *source, sig *signature.Signature) (layout, error) {
	l := asItIs(src)
	if sig == nil {
		return l, nil
	}
	code := blanked(blanked(src.files[0].data, pythonNoise), fastInput)
	acts := slices.ContainsFunc(statement.FindAll(code, -1), func(s []byte) bool { return !preamble.Match(s) })
	defines := regexp.MustCompile(`\bdef\s+` + sig.Method + `\s*\(`).Match(code)
	reads := readsStdin.Match(code) || devStdin.Match(src.files[0].data)
	switch {
	case !defines && !acts && !reads:
		return l, noEntryPoint(sig)
	case defines && (!acts || !reads):
		l.generated, l.wrapped = []file{{"cpjudge_driver.py", driver("driver.py")}}, true
		l.driver = []string{"cpjudge_driver.py", sig.Class, sig.Method}
	}
	return l, nil
}
