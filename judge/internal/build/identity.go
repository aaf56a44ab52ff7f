package build

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/build/makerule"
)

// Identity is the same for two programs only if they run the same code: what the compiler made, or
// the interpreter with the sources and their imports. It does not depend on where they are kept.
// The program must not be confined.
func (p *Program) Identity() string {
	k := cache.NewKey("program", p.Language.Name)
	k.Add(p.Language.Run...)
	k.Add(p.Language.Env...)
	k.Add(slices.Concat(p.placeholders["flags"], p.placeholders["class"])...)
	if tool := p.run[0]; tool != p.original && filepath.IsAbs(tool) {
		k.Add(tool, files.StampOf(tool).String())
	}
	for _, source := range p.placeholders["source"] {
		k.Add(filepath.Base(source))
	}
	if p.entry != nil {
		addBuild(k, p.entry.Dir)
	}
	if p.copyRoot != "" && p.original == "" {
		addCopies(k, p.copyRoot)
	}
	for _, m := range p.Data {
		k.Add(m.Name)
		k.AddFile(m.Path)
	}
	sources := p.sources.withNamedFiles(p.Language, p.original)
	for _, path := range slices.Sorted(maps.Keys(sources)) {
		name, _ := filepath.Rel(filepath.Dir(p.original), path) // both are absolute
		k.Add(name, filepath.Base(p.original), string(sources[path].data))
		if sources[path].data == nil {
			k.AddFile(path)
		}
	}
	return k.String()
}

// addBuild leaves out the records that differ between two builds of the same code.
func addBuild(k cache.Key, dir string) {
	_ = filepath.WalkDir(dir, func(path string, e fs.DirEntry, err error) error {
		name := strings.TrimPrefix(path, dir+"/")
		isRecord := name == cache.ManifestFile || name == warningsFile || name == makerule.File
		if err == nil && !e.IsDir() && !isRecord {
			k.Add(name)
			k.AddFile(path)
		}
		return nil // what is left out makes another key, which is safe
	})
}

// addCopies adds the sources that were copied to be built with a problem's files, but no link to their neighbours.
func addCopies(k cache.Key, root string) {
	_ = filepath.WalkDir(root, func(path string, e fs.DirEntry, err error) error {
		if err == nil && e.Type().IsRegular() {
			k.Add(e.Name())
			k.AddFile(path)
		}
		return nil
	})
}

var pathWord = lazy.Regexp(`[\w./-]+`)

// withNamedFiles adds the code that a script loads in ways that its language's import pattern cannot
// follow: a source that it names in full, or a module in a folder that it names, as for sys.path.
func (s snapshot) withNamedFiles(lang *Language, main string) snapshot {
	found := maps.Clone(s)
	for queue := slices.Collect(maps.Keys(s)); len(queue) > 0; queue = queue[1:] {
		for _, path := range namedFiles(lang, queue[0], found[queue[0]].data) {
			_, known := found[path]
			if ending := filepath.Ext(path); known || ending == "" || ending != filepath.Ext(main) {
				continue
			}
			if found.add(path); found[path].data != nil {
				queue = append(queue, path)
			}
		}
	}
	return found
}

// namedFiles returns the paths that the words of a source could stand for.
func namedFiles(lang *Language, source string, code []byte) []string {
	if slices.Contains(code, 0) { // an executable
		return nil
	}
	dir, imports := filepath.Dir(source), lang.importsOf(file{name: filepath.Base(source), data: code})
	folders, paths := []string{dir}, []string{}
	words := pathWord().FindAllString(string(code), -1)
	slices.Sort(words)
	for _, word := range slices.Compact(words) {
		for _, path := range []string{filepath.Join(dir, word), filepath.Join(dir, "..", word), filepath.Clean(word)} {
			info, err := os.Stat(path)
			switch {
			case err != nil || !filepath.IsAbs(path):
			case info.IsDir():
				folders = append(folders, path)
			case !files.Same(path, source):
				paths = append(paths, path)
			}
		}
	}
	for _, folder := range folders {
		for _, name := range imports {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	return paths
}
