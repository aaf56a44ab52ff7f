// Package landmark tells what a folder holds by the files that mark each format, such as
// problem.xml: a package that can be read, a contest of them, or a foreign kind that must be refused.
package landmark

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/unzip"
)

// A Format is a kind of folder that can be read.
type Format uint8

// The formats. A folder with no landmark is taken for Pairs.
const (
	Pairs Format = iota
	Polygon
	Kattis
	LibraryChecker
)

var formats = []struct {
	format    Format
	landmarks []string
}{
	{Polygon, []string{"problem.xml"}},
	{Kattis, []string{"problem.yaml", "data/secret", "data/sample"}},
	{LibraryChecker, []string{"info.toml"}},
}

// FormatOf returns the first format of which dir holds a landmark.
func FormatOf(dir string) Format {
	for _, f := range formats {
		for _, landmark := range f.landmarks {
			if files.Exists(filepath.Join(dir, landmark)) {
				return f.format
			}
		}
	}
	return Pairs
}

// IsPackage reports whether path is a zip file, or a folder that holds a package, even of a foreign kind.
func IsPackage(path string) bool {
	return FormatOf(path) != Pairs || unzip.IsZip(path) || files.IsDir(path) && isRefusedFolder(path)
}

// Innermost descends through folders that hold nothing but one other folder, and stops at a package.
func Innermost(dir string) string {
	entries, _ := os.ReadDir(dir)
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return files.IsHidden(e.Name()) })
	if FormatOf(dir) != Pairs || len(entries) != 1 || !entries[0].IsDir() {
		return dir
	}
	return Innermost(filepath.Join(dir, entries[0].Name()))
}
