package build

import (
	"go/build"
	"os"
	"path"
	"path/filepath"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/method/driver"
	"cpjudge/judge/internal/method/signature"
)

var goFamily = family{
	layOut:         layOutGo,
	syntax:         lexer.Go,
	toBuild:        goNeeds,
	importsFolders: true,
	isTest:         func(name string) bool { return strings.HasSuffix(name, "_test.go") },
	claimsFolder:   true,
}

var goModuleLine = lazy.Regexp(`(?m)^module\s+"?([^\s"]+)`)

func layOutGo(src *source, sig *signature.Signature) (layout, error) {
	plain := plainLayout(src)
	importPath, isPackage := goImportPath(src)
	if isPackage {
		plain.given = []string{"."}
	}
	if sig == nil {
		return plain, nil
	}
	wrapped, isModule, err := driver.Go(src.forDriver(), sig, importPath)
	if wrapped.Plan == nil {
		return plain, err
	}
	l := wrappedLayout(wrapped)
	if !isModule {
		return l.compilingAll(), nil
	}
	l.inGenerated, l.given = true, []string{"."}
	l.setUp, l.env = words{src.lang.Compile[0], "mod", "init", driver.GoModule}, []string{"GOWORK=off", "GOFLAGS="}
	return l, nil
}

// goImportPath returns the import path of a source that is a folder in a module.
func goImportPath(src *source) (string, bool) {
	if !src.folder {
		return "", false
	}
	for root := range files.UpFrom(src.dir) {
		mod, _ := os.ReadFile(filepath.Join(root, "go.mod"))
		if m := goModuleLine().FindSubmatch(mod); m != nil {
			return path.Join(string(m[1]), strings.TrimPrefix(src.dir, root)), true
		}
	}
	return "", false
}

// goNeeds gives confined builds a cache apart from the user's, which holds their other work.
// They share it, since each would otherwise compile the standard library again.
func goNeeds(p *plan, cacheRoot string) need {
	if p.request.Confinement == nil {
		return need{env: goCacheEnv(cacheRoot)}
	}
	cache := filepath.Join(cacheRoot, "go-build-sandbox")
	_ = os.MkdirAll(cache, 0o700) // the go command says if it cannot use it
	needed := need{write: []string{cache}, env: []string{"GOCACHE=" + cache, "GOPROXY=off"}}
	if modules := goModuleCache(); modules != "" {
		needed.read, needed.env = []string{modules}, append(needed.env, "GOMODCACHE="+modules)
	}
	return needed
}

// goModuleCache holds the libraries that a module requires, and the toolchains that the go command switches to.
func goModuleCache() string {
	if dir := os.Getenv("GOMODCACHE"); dir != "" {
		return dir
	}
	if roots := filepath.SplitList(build.Default.GOPATH); len(roots) > 0 {
		return filepath.Join(roots[0], "pkg", "mod")
	}
	return ""
}

// goCacheEnv gives the go command a cache when the user has no home to keep one in.
func goCacheEnv(cacheRoot string) []string {
	if os.Getenv("GOCACHE") != "" {
		return nil
	}
	fallback := []string{"GOCACHE=" + filepath.Join(cacheRoot, "go-build")}
	userCache, err := os.UserCacheDir()
	if err != nil {
		return fallback
	}
	if err := os.MkdirAll(filepath.Join(userCache, "go-build"), 0o777); err != nil {
		return fallback
	}
	return nil
}
