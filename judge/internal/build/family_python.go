package build

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/files"
	"cpjudge/judge/internal/method"
	"cpjudge/judge/internal/signature"
)

var pythonFamily = family{
	layOut:         layOutPython,
	importsOf:      pythonImportedFiles,
	importedFiles:  pythonModuleFiles,
	toRun:          pythonUserPackages,
	caveat:         pythonHiddenModule,
	missingPackage: pythonMissingPackage,
}

var (
	pythonCommentOrLiteral = regexp.MustCompile(
		`(?s)#[^\n]*|""".*?"""|'''.*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)
	pythonStdin = regexp.MustCompile(
		`\binput\s*\(|\biter\(input\b|\bstdin\b|\b(?:open|read)\s*\(\s*0\b|\bfileinput\b`)
	pythonStdinPath = regexp.MustCompile(`["']/dev/stdin["']`)
	pythonStatement = regexp.MustCompile(
		`(?m)^(?:(?:if|for|while|with|try)\b|[\w.]+\s*\(|[\w*(][\w.,*() ]*=.*\()`)

	// pythonTemplate matches lines of a template, which neither read nor do anything by themselves.
	pythonTemplate = regexp.MustCompile(
		`(?m)^(?:input\s*=|(?:from|import)\s|(?:sys\.)?setrecursionlimit).*|(?:\bdef +|\bself\.)input\b`)
	pythonMainGuard = regexp.MustCompile(`(?m)^if +__name__.*(?:\n(?:[ \t].*|\r?$))*`)
	pythonOwnMain   = regexp.MustCompile(`(?m)^def +main\(\).*(?:\n(?:[ \t].*|\r?$))*`)
)

// layOutPython has no main to look for. A script has an entry point of its
// own if it reads stdin and does something at its top level.
func layOutPython(src *source, sig *signature.Signature) (layout, error) {
	l := plainLayout(src)
	if sig == nil {
		return l, nil
	}
	data := src.main().decoded().data
	code := blanked(data, pythonCommentOrLiteral)
	outline := outlinePython(string(data), string(code))
	plan, err := method.Bind(sig, outline)

	code = blanked(code, pythonTemplate)
	if sig.Method == "" && err == nil && plan.Class != "" {
		code = blanked(code, pythonMainGuard) // the site's notation is nothing that its own test could read
		code = blanked(code, pythonOwnMain)
	}
	acts := pythonStatement.Match(code)
	reads := pythonStdin.Match(code) || pythonStdinPath.Match(data)
	if acts && reads || err != nil && (acts || reads) && !slices.Contains(outline.Types, "Solution") {
		return l, nil
	}
	if err != nil {
		return layout{}, err
	}
	l.driver, l.driverArgs, l.plan = "cpjudge_driver.py", []string{planJSON(plan)}, plan
	l.generated = []file{{name: l.driver, data: driver("driver.py")}}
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

var sortedContainers = regexp.MustCompile(`NameError: .*\b(?:Sorted[A-Z]|sortedcontainers)|named .sortedcontainers`)

func pythonMissingPackage(stderr []byte) (name, install string) {
	if !sortedContainers.Match(stderr) {
		return "", ""
	}
	return "sortedcontainers", "pip install sortedcontainers"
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
