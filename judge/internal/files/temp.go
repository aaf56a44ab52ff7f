package files

import (
	"io/fs"
	"os"
	"path/filepath"
)

// TempDir makes a temporary folder. Its path is absolute even if TMPDIR is
// not, because programs that run in other folders are given it.
func TempDir() (string, error) {
	root, err := filepath.Abs(os.TempDir())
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
