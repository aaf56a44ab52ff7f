package build

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/files"
	"cpjudge/judge/internal/text"
)

// A dependency is the path of a file that a build read, or would have read
// had it been there. Unless absolute it is relative to the source's folder,
// so that a copy of the folder elsewhere finds the same build.

func (s *source) resolve(dependency string) string {
	if filepath.IsAbs(dependency) {
		return dependency
	}
	return s.dir + "/" + dependency // not cleaned: ".." after a symlink is for the system to follow
}

func isSystem(path string) bool {
	return strings.HasPrefix(path, "/usr/include/") || strings.HasPrefix(path, "/usr/lib/")
}

// withDependencies extends a key by the present content of each dependency.
func (s *source) withDependencies(base key, dependencies []string) key {
	k := newKey(base.String())
	buffer := make([]byte, 64<<10)
	for _, dependency := range dependencies {
		if isSystem(dependency) { // there are hundreds, and they are replaced, not copied about
			k.add(dependency, stamp(dependency))
			continue
		}
		path := s.resolve(dependency)
		info, err := os.Stat(path)
		k.add(dependency)
		switch {
		case err != nil:
			k.add("missing")
		case info.IsDir(): // a package, which gains and loses files
			entries, _ := os.ReadDir(path)
			for _, e := range entries {
				if strings.HasSuffix(dependency, "/") || slices.Contains(s.lang.Extensions, filepath.Ext(e.Name())) {
					k.add(e.Name())
				}
			}
		case info.Mode().IsRegular():
			if f, err := os.Open(path); err == nil {
				_, _ = io.CopyBuffer(k.hash, struct{ io.Reader }{f}, buffer) // a failed read makes another key, which is safe
				_ = f.Close()
			}
		}
	}
	return k
}

// imports follows the language's import pattern through the local files. It
// works without a successful build, and lists the paths that do not exist too.
func (s *source) imports() []string {
	if s.lang.Imports.re == nil {
		return nil
	}
	var found []string
	for queue := slices.Clone(s.files); len(queue) > 0; queue = queue[1:] {
		for _, m := range s.lang.Imports.re.FindAllSubmatch(queue[0].data, -1) {
			name := string(m[len(m)-1])
			candidates := []string{name, name + s.lang.Extensions[0]}
			if importedFiles := s.lang.family().importedFiles; importedFiles != nil {
				candidates = importedFiles(name)
			}
			for _, path := range candidates {
				if !filepath.IsAbs(path) {
					path = filepath.Join(filepath.Dir(queue[0].name), path)
				}
				if slices.Contains(found, path) {
					continue
				}
				found = append(found, path)
				if info, err := os.Stat(s.resolve(path)); err == nil && info.Mode().IsRegular() {
					data, _ := text.ReadFile(s.resolve(path), maxSource) // the compiler will complain
					queue = append(queue, file{path, data})
				}
			}
		}
	}
	return found
}

// reported returns the dependencies that the compiler tells of, after a build.
func (j *job) reported(ctx context.Context, out string) ([]string, error) {
	dependencies := readMakeRule(filepath.Join(out, "deps"))
	if len(j.src.lang.List) > 0 {
		listing, err := j.tool(ctx, j.src.lang.List, out)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(listing)) {
			path := strings.TrimSuffix(line, "\n")
			if !filepath.IsAbs(path) || strings.HasPrefix(path, out) {
				continue
			}
			if relative, err := filepath.Rel(j.src.dir, path); err == nil && files.Same(j.src.resolve(relative), path) {
				path = relative
			}
			dependencies = append(dependencies, path)
			if ext := filepath.Ext(path); !files.IsDir(j.src.resolve(path)) && !slices.Contains(j.src.lang.Extensions, ext) && !slices.Contains(j.src.lang.Project, filepath.Base(path)) {
				dependencies = append(dependencies, filepath.Dir(path)+"/") // embedded data, which any new neighbour may join
			}
		}
	}
	if infer := j.src.lang.family().dependencies; infer != nil {
		inferred, err := infer(out)
		if err != nil {
			return nil, err
		}
		dependencies = append(dependencies, inferred...)
	}
	return slices.DeleteFunc(dependencies, func(path string) bool { return strings.HasPrefix(path, j.cache.dir) }), nil
}

var (
	makeWord    = regexp.MustCompile(`(?:\\[ #]|\S)+`)
	makeEscapes = strings.NewReplacer(`\ `, " ", `\#`, "#", "$$", "$")
)

// readMakeRule returns the prerequisites of the first rule in a file, if there is one.
func readMakeRule(path string) []string {
	data, _ := os.ReadFile(path)
	return parseMakeRule(string(data))
}

func parseMakeRule(rules string) []string {
	rule, _, _ := strings.Cut(strings.ReplaceAll(rules, "\\\n", " "), "\n")
	_, prerequisites, _ := strings.Cut(rule, ": ")
	paths := makeWord.FindAllString(prerequisites, -1)
	for i, path := range paths {
		paths[i] = makeEscapes.Replace(path)
	}
	return paths
}
