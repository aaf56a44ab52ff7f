package export

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
)

func isZip(path string) bool { return strings.EqualFold(filepath.Ext(path), ".zip") }

// Vacant returns an error unless a package can go to path without replacing anything. An empty folder will do.
func Vacant(path string) error {
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return text.PathError(path, err)
	}
	if entries, err := os.ReadDir(path); err == nil && len(entries) == 0 && info.IsDir() && !isZip(path) {
		return nil
	}
	return fmt.Errorf("%s already exists, and export replaces nothing", path)
}

// Write makes a folder or a zip appear at path whole, or not at all.
func (p *Package) Write(ctx context.Context, path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	beside := path // the folders above it are made only once all is ready
	for !files.Exists(filepath.Dir(beside)) {
		beside = filepath.Dir(beside)
	}
	stage := files.TempName(beside)
	defer os.RemoveAll(stage)
	for _, f := range p.files {
		if err := errors.Join(ctx.Err(), f.writeIn(stage)); err != nil {
			return fmt.Errorf("%s: nothing was exported: %w", path, err)
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if !isZip(path) {
		_ = files.RemoveEmptyDir(path) // Rename tells of anything that is still there
		return os.Rename(stage, path)
	}
	zipped, pipe := io.Pipe()
	defer zipped.Close()
	go func() {
		w := zip.NewWriter(pipe)
		pipe.CloseWithError(errors.Join(w.AddFS(os.DirFS(stage)), w.Close(), ctx.Err()))
	}()
	return files.Create(path, zipped)
}

func (f file) writeIn(dir string) error {
	path, mode := filepath.Join(dir, f.name), fs.FileMode(0o666)
	if f.executable {
		mode = 0o777
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	return errors.Join(f.data.CopyTo(out), out.Close())
}
