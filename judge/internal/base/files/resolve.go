package files

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// mostLinks is how many links in a row are taken for a loop.
const mostLinks = 40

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

// Entry is Resolve for the name itself: if that is a link, it is not followed.
func Entry(path string) string {
	dir, name := filepath.Split(path)
	if resolved, err := Resolve(dir); err == nil {
		dir = resolved // or else using the path gives the error
	}
	return filepath.Join(dir, name)
}

// Through returns the items whose paths lead to one of these entries, or by way of one.
func Through[T any](items []T, pathOf func(T) string, entries map[string]bool) []T {
	type destination struct {
		path    string
		through bool
	}
	known := map[string]destination{"/": {path: "/"}}
	var follow func(path string, links int) destination
	follow = func(path string, links int) destination {
		if d, ok := known[path]; ok {
			return d
		}
		dir, name := filepath.Split(strings.TrimRight(path, "/"))
		parent := follow(cmp.Or(dir, "/"), links)
		d := destination{path: filepath.Join(parent.path, name)}
		d.through = parent.through || entries[d.path]
		if link, err := os.Readlink(d.path); err == nil && links > 0 && !d.through {
			if !filepath.IsAbs(link) {
				link = parent.path + "/" + link
			}
			d = follow(link, links-1)
		}
		known[path] = d
		return d
	}
	here, _ := Resolve(".") // without it, no relative path leads anywhere
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool {
		path := pathOf(item)
		if !filepath.IsAbs(path) {
			path = here + "/" + path
		}
		return !follow(path, mostLinks).through
	})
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
