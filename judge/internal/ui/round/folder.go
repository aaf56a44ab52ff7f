// Package round tells, by names and times alone, which of a folder's files go
// together: a problem, its solutions, its reference and its generator.
// Where more than one would fit, it lists them and chooses none.
package round

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"cpjudge/judge/internal/base/files"
)

// A Folder is the problem files and the sources that are directly in one, by their paths.
type Folder struct {
	Dir               string
	Problems, Sources []string
}

// Read lists a folder, in which a source is a file whose name isSource accepts.
// One that cannot be read holds nothing to choose.
func Read(dir string, isSource func(name string) bool) Folder {
	f := Folder{Dir: dir}
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		path := strings.TrimPrefix(strings.TrimSuffix(dir, "/")+"/", "./") + e.Name()
		isProblem := filepath.Ext(path) == ".txtar"
		switch {
		case files.IsHidden(e.Name()) || !isProblem && !isSource(e.Name()) || !files.IsRegular(path):
		case isProblem:
			f.Problems = append(f.Problems, path)
		default:
			f.Sources = append(f.Sources, path)
		}
	}
	return f
}

// DirOf returns the folder that holds a file or folder. Unlike filepath.Dir, it takes no ".." back over a symlink.
func DirOf(path string) string {
	dir, name := filepath.Split(strings.TrimRight(path, "/"))
	if name == "." || name == ".." {
		return dir + name + "/../"
	}
	return cmp.Or(dir, ".")
}

// ErrNone means that there is no candidate.
var ErrNone = errors.New("nothing to choose from")

// Only returns the one candidate, or ErrNone. If there are several, the error is the doubt and a list of them.
func Only(candidates []string, doubt string) (string, error) {
	switch len(candidates) {
	case 0:
		return "", ErrNone
	case 1:
		return candidates[0], nil
	}
	return "", errors.New(doubt + ":" + List(candidates))
}

// List sets out paths for a message, each on a new line.
func List(paths []string) string {
	const mostListed = 30
	listed := slices.SortedFunc(slices.Values(paths), files.NaturalOrder)
	if more := len(listed) - mostListed; more > 0 {
		listed = append(listed[:mostListed], fmt.Sprintf("… and %d more", more))
	}
	return "\n  " + strings.Join(listed, "\n  ")
}

// Newest returns the file that was saved last, or all that share that moment.
func Newest(paths []string) (newest []string) {
	var latest time.Time
	for _, path := range paths {
		info, err := os.Stat(path)
		switch {
		case err != nil: // an editor is replacing it
		case newest == nil || info.ModTime().After(latest):
			newest, latest = []string{path}, info.ModTime()
		case info.ModTime().Equal(latest):
			newest = append(newest, path)
		}
	}
	return newest
}

func where(paths []string, keep func(path string) bool) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !keep(path) })
}
