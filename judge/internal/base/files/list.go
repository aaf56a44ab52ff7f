// Package files lists folders of test data, and writes files so that a crash leaves them whole.
package files

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
)

const maxListed = 1_000_000

// List returns the files under dir, relative to it and in text order. It
// follows symlinks, and passes over hidden names, loops and what is no regular file.
// A broken link is listed, so that whoever needs it reports it.
func List(dir string) ([]string, error) {
	w := walker{dir: dir}
	err := w.visit("", nil)
	return w.names, err
}

// A Reason is why a name gives no file to read.
type Reason string

// The reasons.
const (
	Hidden     Reason = "it is hidden"
	Irregular  Reason = "it is not a regular file"
	BrokenLink Reason = "it is a broken link"
)

// A Passed is a name that gives no file to read.
type Passed struct {
	Name   string
	Reason Reason
}

// Survey is List that also returns what it passes over, and the broken links.
// It leaves out what tools keep for themselves.
func Survey(dir string) ([]string, []Passed, error) {
	w := walker{dir: dir, surveying: true}
	err := w.visit("", nil)
	return w.names, w.passed, err
}

// A walker is one call of List or Survey.
type walker struct {
	dir       string
	surveying bool
	names     []string
	passed    []Passed
	seen      int // folders count too: links can make endless ones
}

func (w *walker) visit(relative string, ancestors []fs.FileInfo) error {
	here := filepath.Join(w.dir, relative)
	self, err := os.Stat(here)
	if err != nil {
		return text.PathError(here, err)
	}
	if slices.ContainsFunc(ancestors, func(a fs.FileInfo) bool { return os.SameFile(a, self) }) {
		return nil
	}
	entries, err := os.ReadDir(here)
	if err != nil {
		return text.PathError(here, err)
	}
	for _, e := range entries {
		name, mode := path.Join(relative, e.Name()), e.Type()
		w.seen++
		if IsHidden(e.Name()) {
			w.passHidden(name)
			continue
		}
		if mode&fs.ModeSymlink != 0 {
			mode = 0
			if target, err := os.Stat(filepath.Join(w.dir, name)); err == nil {
				mode = target.Mode()
			} else {
				w.passed = append(w.passed, Passed{name, BrokenLink})
			}
		}
		switch {
		case w.seen > maxListed:
			return fmt.Errorf("%s: more than %d files", w.dir, maxListed)
		case mode.IsRegular():
			w.names = append(w.names, name)
		case mode.IsDir():
			if err := w.visit(name, append(ancestors, self)); err != nil {
				return err
			}
		default:
			w.passed = append(w.passed, Passed{name, Irregular})
		}
	}
	return nil
}

// toolsOwn matches the hidden names of macOS, version control, Python, editors and cpjudge itself.
var toolsOwn = lazy.Regexp(`^(?:__MACOSX|\._.*|\.git|\.hg|\.svn|\.venv|\.#.*|.*\.sw.|\.cpjudge-.*)$`)

// passHidden records a hidden file, or the first files in a hidden folder, which may be some tool's huge cache.
func (w *walker) passHidden(name string) {
	if !w.surveying || toolsOwn().MatchString(path.Base(name)) {
		return
	}
	left := 1000
	root := filepath.Join(w.dir, name)
	_ = filepath.WalkDir(root, func(file string, e fs.DirEntry, err error) error {
		if err == nil && !e.IsDir() {
			w.passed = append(w.passed, Passed{name + strings.TrimPrefix(file, root), Hidden})
		}
		if left--; left == 0 {
			return fs.SkipAll
		}
		return nil // what cannot be read is hidden all the same
	})
}

// IsHidden reports a name that no user has meant to be seen, such as those that macOS adds to a zip.
func IsHidden(name string) bool { return strings.HasPrefix(name, ".") || name == "__MACOSX" }

// IsScratch matches editors' swap and backup files, hidden folders, and Python's cache.
func IsScratch(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "#") || strings.HasSuffix(name, "~") ||
		name == "__pycache__"
}

// Exists reports whether anything has this name, even a broken link.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// IsDir reports whether path leads to a folder.
func IsDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Same reports whether two paths lead to one file.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// Head returns up to n bytes from the start of a regular file. For anything
// else, such as a pipe that could keep it waiting, it returns none.
func Head(path string, n int64) ([]byte, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, err
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, n))
}
