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

	"cpjudge/judge/internal/text"
)

const maxListed = 1_000_000

// List returns the files under dir, relative to it and in text order. It
// follows symlinks, and passes over hidden names, loops and what is no regular file.
// A broken link is listed, so that whoever needs it reports it.
func List(dir string) ([]string, error) {
	var (
		names []string
		seen  int // folders count too: links can make endless ones
		visit func(relative string, ancestors []fs.FileInfo) error
	)
	visit = func(relative string, ancestors []fs.FileInfo) error {
		here := filepath.Join(dir, relative)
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
			if mode&fs.ModeSymlink != 0 {
				mode = 0
				if target, err := os.Stat(filepath.Join(dir, name)); err == nil {
					mode = target.Mode()
				}
			}
			seen++
			switch {
			case IsHidden(e.Name()):
			case seen > maxListed:
				return fmt.Errorf("%s: more than %d files", dir, maxListed)
			case mode.IsRegular():
				names = append(names, name)
			case mode.IsDir():
				if err := visit(name, append(ancestors, self)); err != nil {
					return err
				}
			}
		}
		return nil
	}
	err := visit("", nil)
	return names, err
}

// IsHidden reports a name that no user has meant to be seen, such as those that macOS adds to a zip.
func IsHidden(name string) bool { return strings.HasPrefix(name, ".") || name == "__MACOSX" }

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
