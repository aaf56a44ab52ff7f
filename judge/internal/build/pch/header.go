// Package pch keeps the C++ library's header precompiled, to shorten the way from an edit to its verdict.
//
// A build never waits for a header. It takes one that is ready, or else compiles as usual and starts
// a compiler in the background, whose work serves later builds. A header only saves time: the program
// is the same with it or without.
package pch

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/build/makerule"
)

// bigHeader includes the whole C++ library. With it precompiled, a typical
// build takes 0.36 times as long.
const (
	bigHeader     = "bits/stdc++.h"
	bigHeaderSize = 200 * units.MiB // precompiled, with room to spare
)

// A Store has the headers that one compiler has made with one set of flags.
type Store struct {
	Cache     *cache.Cache
	Toolchain cache.Key // names the compiler and its flags
}

// A Header is bigHeader, precompiled in a cache entry. GCC uses it only where
// the result would be the same, and otherwise reads the real one.
// The zero Header is none, and adds nothing to a build.
type Header struct {
	entry        *cache.Entry
	Prelude      *Prelude // what was precompiled with it, if anything
	Dependencies []string // the library's files, which a compiler that uses the header does not report
}

// Release lets the cache evict the header.
func (h Header) Release() { h.entry.Release() }

// Dir returns the header's folder, or "" for none.
func (h Header) Dir() string {
	if h.entry == nil {
		return ""
	}
	return h.entry.Dir
}

// Flags make the compiler look in the header's entry. The copy that goes with a prelude needs the source's folder too.
func (h Header) Flags() []string {
	switch {
	case h.entry == nil:
		return nil
	case h.Prelude != nil:
		return []string{"-I", h.entry.Dir, "-iquote", "."}
	}
	return []string{"-I", h.entry.Dir}
}

// headerFile returns the name by which the header of a prelude, or of none, is included, and the text to precompile.
func headerFile(p *Prelude) (name, text string) {
	if p == nil {
		return bigHeader, "#include <" + bigHeader + ">\n"
	}
	return preludeHeader, p.header()
}

// IsBigHeader reports whether a dependency is the header that this package precompiles.
func IsBigHeader(path string) bool {
	return filepath.IsAbs(path) && strings.HasSuffix(path, "/"+bigHeader)
}

func (s Store) headerKey(p *Prelude) cache.Key {
	name, text := headerFile(p)
	return cache.NewKey(name, text, s.Toolchain.String())
}

// Find returns the header of a prelude if it is ready, or else the plain one. It never waits.
// The folders are those in which the user has the compiler look for headers.
func (s Store) Find(p *Prelude, folders []string) Header {
	if p != nil {
		h := s.readyHeader(p, folders)
		if h.entry != nil && files.Exists(filepath.Join(h.Dir(), preludeHeader+".gch")) {
			return h
		}
		h.Release()
	}
	return s.readyHeader(nil, folders)
}

func (s Store) readyHeader(p *Prelude, folders []string) Header {
	e := s.Cache.Find(s.headerKey(p))
	if e == nil {
		return Header{}
	}
	isOurs := func(path string) bool { return !filepath.IsAbs(path) }
	dependencies := slices.DeleteFunc(makerule.Read(e.Dir), isOurs)
	name, _ := headerFile(p)
	if isStaleHeader(e.Dir, name, dependencies) {
		_ = s.Cache.Discard(e) // if it is in use, a later build tries again
		return Header{}
	}
	if hidesAny(folders, dependencies) {
		e.Release()
		return Header{}
	}
	return Header{entry: e, Prelude: p, Dependencies: dependencies}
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
		if files.StampOf(filepath.Join(dir, made)).ChangedSince(done.ModTime()) {
			return true
		}
	}
	return slices.ContainsFunc(dependencies, func(path string) bool {
		return files.StampOf(path).ChangedSince(started.ModTime())
	})
}
