package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"cpjudge/judge/internal/base/text"
)

// TempName returns an unused hidden name beside path. List passes over such names.
func TempName(path string) string {
	return filepath.Join(filepath.Dir(path), fmt.Sprintf(".cpjudge-%016x.tmp", rand.Uint64()))
}

// Write makes a new file with the content of r, safely on disk, or else none.
func Write(path string, r io.Reader) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = io.Copy(f, r)
	if err == nil {
		err = f.Sync()
	}
	if closeErr := f.Close(); err == nil {
		err = closeErr
	}
	if err != nil {
		_ = os.Remove(path) // the first error is the one to tell
	}
	return err
}

// Create makes a file appear whole or not at all, and never replaces one.
func Create(path string, r io.Reader) error {
	return place(path, r, func(temp string) error {
		err := os.Link(temp, path)
		if err != nil && !errors.Is(err, fs.ErrExist) && !Exists(path) { // a file system without links
			return os.Rename(temp, path)
		}
		if err != nil {
			return fs.ErrExist
		}
		return nil
	})
}

// Replace swaps in new content at once. It keeps the file's mode and owner, and any symlinks to it.
func Replace(path string, r io.Reader) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return text.PathError(path, err)
	}
	return place(target, r, func(temp string) error { return os.Rename(temp, target) })
}

// Stage writes a hidden file that is ready to be renamed to path. It has the mode and owner of any file there.
func Stage(path string, r io.Reader) (temp string, err error) {
	temp = TempName(path)
	if err := Write(temp, r); err != nil {
		return "", err
	}
	if old, err := os.Stat(path); err == nil {
		copyOwner(temp, old)
		if err := os.Chmod(temp, old.Mode()); err != nil {
			_ = os.Remove(temp) // the first error is the one to tell
			return "", err
		}
	}
	return temp, nil
}

// place writes a temporary file beside path, which commit then moves there.
func place(path string, r io.Reader, commit func(temp string) error) error {
	temp, err := Stage(path, r)
	if err == nil {
		defer os.Remove(temp)
		err = commit(temp)
	}
	if err != nil {
		return text.PathError(path, err)
	}
	SyncDir(filepath.Dir(path))
	return nil
}

// SyncDir makes a folder's new names outlast a power cut, where the file system can.
func SyncDir(dir string) {
	if f, err := os.Open(dir); err == nil {
		_ = f.Sync()
		_ = f.Close()
	}
}
