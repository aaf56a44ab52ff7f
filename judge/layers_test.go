package judge_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// layers gives each folder on the map in doc.go its line, counted from the top.
type layers map[string]int

func readMap(t *testing.T) layers {
	t.Helper()
	doc, err := os.ReadFile("doc.go")
	if err != nil {
		t.Fatal(err)
	}
	l := layers{}
	for i, line := range strings.Split(string(doc), "\n") {
		if row, onMap := strings.CutPrefix(line, "//\t"); onMap {
			folders, _, _ := strings.Cut(row, "  ")
			for _, folder := range strings.Fields(folders) {
				l[folder] = i
			}
		}
	}
	return l
}

// of returns the line of a package: that of the nearest folder at or above it that the map names.
func (l layers) of(t *testing.T, importPath string) int {
	t.Helper()
	folder := strings.TrimPrefix(importPath, "cpjudge/")
	folder = strings.TrimPrefix(strings.TrimPrefix(folder, "judge/"), "internal/")
	for ; folder != "."; folder = path.Dir(folder) {
		if line, ok := l[folder]; ok {
			return line
		}
	}
	t.Fatalf("%s is not on the map in doc.go", importPath)
	return 0
}

func TestImportsFollowTheMap(t *testing.T) {
	l := readMap(t)
	err := filepath.WalkDir(".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "testdata":
			return fs.SkipDir
		case filepath.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go"):
			return nil
		}
		source, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		own := l.of(t, path.Join("cpjudge/judge", path.Dir(file)))
		for _, spec := range source.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if strings.HasPrefix(imported, "cpjudge/") && l.of(t, imported) < own {
				t.Errorf("%s imports %s, which is above it on the map in doc.go", file, imported)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
