package build

import (
	"cmp"
	_ "embed"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/method/driver"
)

var pythonFamily = family{
	layOut:         layOutScript(driver.Python),
	syntax:         lexer.Python,
	importsOf:      pythonImportedFiles,
	importedFiles:  pythonModuleFiles,
	toRun:          pythonUserPackages,
	caveat:         pythonHiddenModule,
	missingPackage: pythonMissingPackage,
	forkServer:     pythonForkServer,
	traceHook: &traceHook{"sitecustomize.py", pythonTrace, func(path string) string {
		return "PYTHONPATH=" + strings.TrimSuffix(filepath.Dir(path)+":"+os.Getenv("PYTHONPATH"), ":")
	}},
}

//go:embed embedded/sitecustomize.py
var pythonTrace string

//go:embed embedded/forkserver.py
var pythonServer string

// pythonForkServer knows only the plain command: a flag could change what it means to run a script.
func pythonForkServer(args []string) []string {
	if len(args) < 3 || args[1] != "-B" || !filepath.IsAbs(args[2]) {
		return nil
	}
	return slices.Concat(args[:2], []string{"-c", pythonServer}, args[2:])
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

var (
	// sitePackage matches only packages that sites have: any other name may be a slip, or a module of the user's.
	sitePackage = lazy.Regexp(`No module named '(numpy|scipy|numba|sympy|networkx|sortedcontainers|more_itertools|` +
		`bitarray|mpmath|gmpy2|pandas|atcoder)'`)
	// sortedName is a name that LeetCode imports for a method.
	sortedName = lazy.Regexp(`NameError: .*\b(?:Sorted[A-Z]|sortedcontainers)`)
)

func pythonMissingPackage(p *Program, stderr []byte) string {
	name := "sortedcontainers"
	if m := sitePackage().FindSubmatch(stderr); m != nil {
		name = string(m[1])
	} else if p.Plan == nil || !sortedName().Match(stderr) {
		return ""
	}
	if name == "atcoder" {
		name = "ac-library-python"
	}
	return "the package " + name + " is not installed here; if the site has it, run: " +
		p.Language.Run[0] + " -m pip install " + name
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
