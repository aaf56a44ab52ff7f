package build

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/build/cache"
)

// A traceHook is code that an interpreter runs before a program. No pattern can find all that a
// script loads, so the hook appends each path, with a NUL after it, to traceLog in its own folder.
type traceHook struct {
	name, code string
	setting    func(path string) string // the environment variable that has it run
}

const traceLog = "loaded"

// A Trace tells which files a program has loaded, in any of its runs so far. A nil Trace knows of none.
// Its names are relative to the source's folder, so that a copy of the folder elsewhere has the same.
type Trace struct {
	dir     string   // of the hook and its log
	base    string   // the source's folder
	own     []string // folders whose files are part of the program's Identity
	began   time.Time
	digests sync.Map // by name
}

// trace has p's interpreter report what it loads, if it can.
func (p *Program) trace(src *source, out string) error {
	hook := src.lang.family().traceHook
	if hook == nil {
		return nil
	}
	dir, err := files.TempDir()
	if err != nil {
		return err
	}
	p.Trace = &Trace{dir: dir, base: withoutLinks(strings.TrimPrefix(src.dir, src.copyRoot)), began: time.Now()}
	for _, own := range []string{dir, out, src.copyRoot} {
		if own != "" {
			p.Trace.own = append(p.Trace.own, withoutLinks(own)+"/")
		}
	}
	path := filepath.Join(dir, hook.name)
	p.env = append(p.env, hook.setting(path))
	return errors.Join(os.WriteFile(path, []byte(hook.code), 0o600), os.WriteFile(dir+"/"+traceLog, nil, 0o600))
}

// withoutLinks resolves the links in a path, if it exists.
func withoutLinks(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// untraced matches what the kernel makes up, bytecode, and installed packages, which belong to the toolchain.
var untraced = lazy.Regexp(`^/(?:dev|proc|sys)/|/(?:__pycache__|site-packages|dist-packages)/`)

// Loaded returns the names of the files, some of which may be missing.
func (t *Trace) Loaded() ([]string, error) {
	if t == nil {
		return nil, nil
	}
	log, err := os.ReadFile(filepath.Join(t.dir, traceLog))
	var names []string
	for path := range strings.SplitSeq(string(log), "\x00") {
		if !filepath.IsAbs(path) || untraced().MatchString(path) {
			continue
		}
		path = withoutLinks(path) // a copy of the source has links to its neighbours
		if !slices.ContainsFunc(t.own, func(dir string) bool { return strings.HasPrefix(path, dir) }) {
			name, _ := filepath.Rel(t.base, path) // both are absolute
			names = append(names, name)
		}
	}
	return names, err
}

// Digest stands for the content of a file. If that has been saved since the program
// was built, a run may have seen either text, so no later Trace gives the same digest.
func (t *Trace) Digest(name string) string {
	if t == nil {
		return ""
	}
	path := filepath.Join(t.base, name)
	info, err := os.Stat(path)
	switch {
	case err != nil || !info.Mode().IsRegular():
		return "missing"
	case info.ModTime().After(t.began) && info.ModTime().Before(time.Now()):
		return t.dir
	}
	digest, known := t.digests.Load(name)
	if !known {
		k := cache.NewKey()
		k.AddFile(path)
		digest, _ = t.digests.LoadOrStore(name, k.String())
	}
	return digest.(string)
}
