// Package files lists folders of test data, and writes files so that a crash leaves them whole.
package files

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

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
			case strings.HasPrefix(e.Name(), ".") || e.Name() == "__MACOSX":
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

// NaturalOrder compares names with their runs of digits as numbers: 1, 2, 10.
func NaturalOrder(a, b string) int {
	digits := func(s string) string { return s[:len(s)-len(strings.TrimLeft(s, "0123456789"))] }
	i, j := 0, 0
	for i < len(a) && j < len(b) {
		if a[i]-'0' > 9 || b[j]-'0' > 9 {
			if a[i] != b[j] {
				return cmp.Compare(a[i], b[j])
			}
			i, j = i+1, j+1
			continue
		}
		x, y := digits(a[i:]), digits(b[j:])
		i, j = i+len(x), j+len(y)
		x, y = strings.TrimLeft(x, "0"), strings.TrimLeft(y, "0")
		if order := cmp.Or(cmp.Compare(len(x), len(y)), strings.Compare(x, y)); order != 0 {
			return order
		}
	}
	return cmp.Or(cmp.Compare(len(a)-i, len(b)-j), strings.Compare(a, b))
}

// Open opens a regular file for reading. It spares the system calls that
// os.Open spends on pipes, which show when cases are tiny.
func Open(path string) (*os.File, error) {
	for {
		fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
		if err == nil {
			return os.NewFile(uintptr(fd), path), nil
		}
		if !errors.Is(err, syscall.EINTR) {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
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
