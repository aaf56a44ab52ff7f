package build

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/build/cache"
)

// A dependency is the path of a file that a build read, or would have read
// had it been there. Unless absolute it is relative to the source's folder,
// so that a copy of the folder elsewhere finds the same build.
//
// A folder stands for the names of the sources in it, or, with a slash at its
// end, for all the names in it.

// resolve does not clean the path: ".." after a symlink is for the system to follow.
func (s *source) resolve(dependency string) string {
	if filepath.IsAbs(dependency) {
		return dependency
	}
	return s.dir + "/" + dependency
}

func isSystem(path string) bool {
	return strings.HasPrefix(path, "/usr/include/") || strings.HasPrefix(path, "/usr/lib/")
}

// buildKey extends base by the present content of each dependency.
func (s *source) buildKey(base cache.Key, dependencies []string) cache.Key {
	k := cache.NewKey(base.String())
	for _, dependency := range dependencies {
		// A system file is known by its stamp, not its content, since it is never copied with a source.
		// For the 450 files behind bits/stdc++.h that takes 1.5 ms, where reading them takes over 10.
		if isSystem(dependency) {
			k.Add(dependency, files.StampOf(dependency).String())
			continue
		}
		k.Add(dependency)
		path := s.resolve(dependency)
		info, err := os.Stat(path)
		switch {
		case err != nil:
			k.Add("missing")
		case info.IsDir():
			entries, _ := os.ReadDir(path)
			for _, e := range entries {
				if strings.HasSuffix(dependency, "/") || s.lang.hasExtensionOf(e.Name()) {
					k.Add(e.Name())
				}
			}
		case info.Mode().IsRegular():
			k.AddFile(path)
		}
	}
	return k
}

// imports follows the language's import pattern through the local files. It
// works without a successful build, and lists the paths that do not exist too.
func (s *source) imports() []string {
	var found []string
	for queue := slices.Clone(s.files); len(queue) > 0; queue = queue[1:] {
		for _, dependency := range s.lang.importsOf(queue[0]) {
			if slices.Contains(found, dependency) {
				continue
			}
			found = append(found, dependency)
			path := s.resolve(dependency)
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
				data, _ := readCode(path) // the compiler will complain
				queue = append(queue, file{name: dependency, data: data})
			}
		}
	}
	return found
}

// importsOf returns every path that the imports in f could stand for.
func (l *Language) importsOf(f file) []string {
	if l.Imports.empty() {
		return nil
	}
	var paths []string
	if importsOf := l.family().importsOf; importsOf != nil {
		paths = importsOf(f)
	}
	for _, m := range l.Imports.compiled().FindAllSubmatch(f.data, -1) {
		for _, path := range l.importedFiles(string(m[len(m)-1])) {
			if !filepath.IsAbs(path) {
				path = filepath.Join(filepath.Dir(f.name), path)
			}
			paths = append(paths, path)
		}
	}
	return paths
}

func (l *Language) importedFiles(name string) []string {
	if importedFiles := l.family().importedFiles; importedFiles != nil {
		return importedFiles(name)
	}
	return []string{name, name + l.Extensions[0]}
}

// parseListing returns the dependencies in what a language's list command
// printed for a build in out. It ignores lines that are not absolute paths.
func (s *source) parseListing(listing, out string) []string {
	var dependencies []string
	for path := range strings.SplitSeq(listing, "\n") {
		if !filepath.IsAbs(path) || strings.HasPrefix(path, out) {
			continue
		}
		dependency := s.relative(path)
		dependencies = append(dependencies, dependency)
		if s.isEmbeddedData(dependency) { // any new neighbour may be embedded too
			dependencies = append(dependencies, filepath.Dir(dependency)+"/")
		}
	}
	return dependencies
}

// relative is the reverse of resolve. It keeps path if a symlink would lead elsewhere.
func (s *source) relative(path string) string {
	relative, err := filepath.Rel(s.dir, path)
	if err != nil || !files.Same(s.resolve(relative), path) {
		return path
	}
	return relative
}

func (s *source) isEmbeddedData(dependency string) bool {
	return !files.IsDir(s.resolve(dependency)) &&
		!s.lang.hasExtensionOf(dependency) &&
		!slices.Contains(s.lang.Project, filepath.Base(dependency))
}
