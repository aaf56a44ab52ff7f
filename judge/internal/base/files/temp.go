package files

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"cpjudge/judge/internal/base/text"
)

// TempDir makes a temporary folder: in TMPDIR, or if that fails in one of the usual places.
func TempDir() (string, error) {
	dir, err := tempDirIn(os.TempDir())
	if err == nil {
		return dir, nil
	}
	roots := []string{"/tmp", "/var/tmp"}
	if cache, err := UserCacheDir(); err == nil {
		roots = append(roots, cache)
	}
	for _, root := range roots {
		if dir, err := tempDirIn(root); err == nil {
			return dir, nil
		}
	}
	return "", fmt.Errorf("cannot make a temporary folder (set TMPDIR): %w", text.PathError(os.TempDir(), err))
}

// tempDirIn returns an absolute path, because programs that run in other folders are given it.
func tempDirIn(root string) (string, error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return "", err
	}
	return os.MkdirTemp(root, "cpjudge-")
}

// RemoveTree removes a folder even if a program has taken away permissions inside it.
func RemoveTree(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	_ = filepath.WalkDir(dir, func(path string, e fs.DirEntry, err error) error {
		if err == nil && e.IsDir() {
			_ = os.Chmod(path, 0o700) // RemoveAll reports what is still in the way
		}
		return nil
	})
	return os.RemoveAll(dir)
}
