package build

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/files"
	"cpjudge/judge/internal/signature"
)

var pythonFamily = family{
	layOut:        layOutPython,
	importedFiles: pythonModuleFiles,
	toRun:         pythonUserPackages,
	caveat:        pythonHiddenModule,
}

var (
	pythonCommentOrLiteral = regexp.MustCompile(
		`(?s)#[^\n]*|""".*?"""|'''.*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)
	pythonStdin = regexp.MustCompile(
		`\binput\s*\(|\biter\(input\b|\bstdin\b|\b(?:open|read)\s*\(\s*0\b|\bfileinput\b`)
	pythonStdinPath = regexp.MustCompile(`["']/dev/stdin["']`)
	pythonStatement = regexp.MustCompile(
		`(?m)^(?:(?:if|for|while|with|try)\b|[\w.]+\s*\(|[\w.,*() ]+=.*\()`)

	// These two are lines of a template, which neither read nor do anything by themselves.
	pythonFastInput      = regexp.MustCompile(`(?m)^input\s*=.*`)
	pythonRecursionLimit = regexp.MustCompile(`^(?:sys\.)?setrecursionlimit`)
)

// layOutPython has no main to look for. A script has an entry point of its
// own if it mentions stdin and does something at its top level.
func layOutPython(src *source, sig *signature.Signature) (layout, error) {
	l := plainLayout(src)
	if sig == nil {
		return l, nil
	}
	data := src.main().data
	code := blanked(blanked(data, pythonCommentOrLiteral), pythonFastInput)
	acts := slices.ContainsFunc(pythonStatement.FindAll(code, -1), func(statement []byte) bool {
		return !pythonRecursionLimit.Match(statement)
	})
	reads := pythonStdin.Match(code) || pythonStdinPath.Match(data)
	defines := regexp.MustCompile(`\bdef\s+` + sig.Method + `\s*\(`).Match(code)
	switch {
	case !defines && !acts && !reads:
		return layout{}, noEntryPoint(sig)
	case !defines, acts && reads:
		return l, nil
	}
	l.driver = "cpjudge_driver.py"
	l.driverArgs = []string{sig.Class, sig.Method}
	l.generated = []file{{name: l.driver, data: driver("driver.py")}}
	l.wrapped = true
	return l, nil
}

// pythonModuleFiles allows for a module being a file or a package.
func pythonModuleFiles(module string) []string {
	path := strings.TrimPrefix(strings.ReplaceAll(module, ".", "/"), "/")
	return []string{path + ".py", path + "/__init__.py"}
}

// pythonUserPackages are those of "pip install --user", which belong to the toolchain.
func pythonUserPackages() need {
	home, _ := os.UserHomeDir() // without one there are none
	base := cmp.Or(os.Getenv("PYTHONUSERBASE"), filepath.Join(home, ".local"))
	packages, _ := filepath.Glob(filepath.Join(base, "lib", "py*", "site-packages"))
	if packages == nil {
		return need{}
	}
	return need{read: packages, env: []string{"PYTHONUSERBASE=" + base}}
}

// pythonModules are the standard ones that solutions import, or that those import in turn.
const pythonModules = `array ast bisect calendar collections contextlib copy copyreg csv dataclasses datetime decimal
	dis enum fractions functools graphlib hashlib heapq inspect itertools json keyword linecache locale math numbers
	opcode operator queue random re reprlib select selectors signal statistics string struct threading token tokenize
	traceback types typing warnings weakref`

// pythonHiddenModule finds a file beside the source that Python takes for one of its own.
func pythonHiddenModule(src *source) string {
	for module := range strings.FieldsSeq(pythonModules) {
		if name := module + ".py"; files.Exists(src.resolve(name)) {
			return name + " in the source's folder hides Python's own module " + module + ": rename it"
		}
	}
	return ""
}
