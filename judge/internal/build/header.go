package build

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/units"
)

// bigHeader includes the whole C++ library. With it precompiled, a typical
// build takes 0.36 times as long.
const (
	bigHeader     = "bits/stdc++.h"
	bigHeaderSize = 200 * units.MiB // precompiled, with room to spare
)

// A header is bigHeader, precompiled in a cache entry. GCC uses it only where
// the result would be the same, and otherwise reads the real one.
// The zero header is none, and adds nothing to a build.
type header struct {
	entry        *entry
	prelude      *prelude // what was precompiled with it, if anything
	dependencies []string // which a compiler that uses it no longer reports
}

func (h header) dir() string {
	if h.entry == nil {
		return ""
	}
	return h.entry.dir
}

// flags make the compiler look in the header's entry. The copy that goes with a prelude needs the source's folder too.
func (h header) flags() []string {
	switch {
	case h.entry == nil:
		return nil
	case h.prelude != nil:
		return []string{"-I", h.entry.dir, "-iquote", "."}
	}
	return []string{"-I", h.entry.dir}
}

// headerFile returns the name by which the header of a prelude, or of none, is included, and the text to precompile.
func headerFile(p *prelude) (name, text string) {
	if p == nil {
		return bigHeader, "#include <" + bigHeader + ">\n"
	}
	return preludeHeader, p.header()
}

func isBigHeader(path string) bool {
	return filepath.IsAbs(path) && strings.HasSuffix(path, "/"+bigHeader)
}

func (c compilation) headerKey(p *prelude) key {
	name, text := headerFile(p)
	return newKey(name, text, c.toolchain.String())
}

// prelude returns that of a whole program in one file, or nil. A driver includes the library before the source.
func (c compilation) prelude() *prelude {
	src := c.plan.src
	asItIs := slices.Equal(c.plan.layout.sources(""), []string{src.main().argument()})
	if !c.usesHeader() || !asItIs || !src.lang.compilesTogether() || len(src.extra.files) > 0 {
		return nil
	}
	return preludeOf(src.main().data)
}

func (c compilation) usesHeader() bool {
	return c.plan.src.lang.family().precompiles && c.builder.Config.settings.Precompile
}

// findHeader returns the header of a prelude if it is ready, or else the plain one. It never waits.
func (c compilation) findHeader(p *prelude) header {
	if p != nil {
		h := c.readyHeader(p)
		if h.entry != nil && files.Exists(filepath.Join(h.dir(), preludeHeader+".gch")) {
			return h
		}
		h.entry.release()
	}
	return c.readyHeader(nil)
}

func (c compilation) readyHeader(p *prelude) header {
	if !c.usesHeader() {
		return header{}
	}
	e := c.cache.find(c.headerKey(p))
	if e == nil {
		return header{}
	}
	isOurs := func(path string) bool { return !filepath.IsAbs(path) }
	dependencies := slices.DeleteFunc(readMakeRule(e.dir), isOurs)
	name, _ := headerFile(p)
	if isStaleHeader(e.dir, name, dependencies) {
		e.release()
		_ = c.cache.evict(e.dir) // if it is in use, a later build tries again
		return header{}
	}
	if hidesAny(c.plan.src.extra.folders, dependencies) {
		e.release()
		return header{}
	}
	return header{entry: e, prelude: p, dependencies: dependencies}
}

// hidesAny reports whether one of the user's folders may have a header to take the place of one of the library's.
func hidesAny(folders, library []string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool {
		return slices.ContainsFunc(library, func(path string) bool {
			parent, name := filepath.Split(path)
			return files.IsRegular(filepath.Join(folder, name)) ||
				files.IsRegular(filepath.Join(folder, filepath.Base(parent), name))
		})
	})
}

// isStaleHeader reports whether a header's making was cut short, or it or the library has changed since.
func isStaleHeader(dir, name string, dependencies []string) bool {
	started, err := os.Stat(filepath.Join(dir, "all.h"))
	done, doneErr := os.Stat(filepath.Join(dir, "done"))
	if err != nil || doneErr != nil {
		return true
	}
	for _, made := range []string{name, name + ".gch"} {
		if changedSince(filepath.Join(dir, made), done.ModTime()) {
			return true
		}
	}
	return slices.ContainsFunc(dependencies, func(path string) bool {
		return changedSince(path, started.ModTime())
	})
}
