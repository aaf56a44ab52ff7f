package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// IsBelow reports whether a clean path lies in dir, at any depth.
func IsBelow(path, dir string) bool {
	return strings.HasPrefix(path, strings.TrimSuffix(dir, "/")+"/")
}

// Resolve returns the absolute path, free of symlinks, at which a file is or would be made.
func Resolve(path string) (string, error) {
	if !filepath.IsAbs(path) {
		dir, err := os.Getwd()
		if err != nil {
			return "", err
		}
		path = dir + "/" + path // Join would take ".." back over a symlink
	}
	const mostLinks = 40
	return resolveWithin(path, mostLinks)
}

func resolveWithin(path string, links int) (string, error) {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved, nil
	}
	dir, name := filepath.Split(strings.TrimRight(path, "/"))
	dir, err := resolveWithin(dir, links)
	if err != nil {
		return "", err
	}
	path = filepath.Join(dir, name)
	link, err := os.Readlink(path)
	switch {
	case err != nil: // it is no link
		return path, nil
	case links == 0:
		return "", errors.New("too many levels of symbolic links")
	case !filepath.IsAbs(link):
		link = dir + "/" + link
	}
	return resolveWithin(link, links-1)
}

// OwnStream returns stdout or stderr if it leads to this file.
func OwnStream(info fs.FileInfo) *os.File {
	for _, own := range []*os.File{os.Stdout, os.Stderr} {
		if ownInfo, err := own.Stat(); err == nil && os.SameFile(info, ownInfo) {
			return own
		}
	}
	return nil
}
