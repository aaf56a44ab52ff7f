package build

import (
	"fmt"
	"os"
	"path/filepath"

	"cpjudge/judge/internal/base/files"
)

// A snapshot is the user's files as they were when a program was built. Interpreters
// read them again for each case, and the user may have saved them since.
type snapshot map[string]savedFile // by absolute path

// A savedFile has no data if it is too large to keep.
type savedFile struct {
	data  []byte
	stamp files.Stamp
}

// add takes the file at path, if there is one. The stamp comes first, so that no edit can slip in unseen.
func (s snapshot) add(path string) {
	stamp := files.StampOf(path)
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return
	}
	data, _ := readCode(path) // write reports the error if the copy is ever needed
	s[filepath.Clean(path)] = savedFile{data: data, stamp: stamp}
}

// snapshot returns the source with what it imports. Its own files are as they were first read.
func (s *source) snapshot() snapshot {
	taken := snapshot{}
	for _, dependency := range s.imports() {
		taken.add(s.resolve(dependency))
	}
	for _, f := range s.files {
		taken[filepath.Join(s.dir, f.name)] = savedFile{data: f.data, stamp: f.stamp}
	}
	return taken
}

func (s snapshot) edited() bool {
	for path, saved := range s {
		if !files.StampOf(path).SameContent(saved.stamp) {
			return true
		}
	}
	return false
}

// write makes a temporary folder that holds each file at its whole path, so that relative paths between them work.
func (s snapshot) write() (root string, err error) {
	if root, err = files.TempDir(); err != nil {
		return "", err
	}
	for path, saved := range s {
		if err := saved.write(root+path, path); err != nil {
			_ = files.RemoveTree(root) // the first error is the one to tell
			return "", err
		}
	}
	return root, nil
}

func (f savedFile) write(path, original string) error {
	if f.data == nil {
		return fmt.Errorf("%s has changed while it was being judged, and no copy could be kept", original)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, f.data, 0o700)
}

// linkNeighbours lets a copy below root find what else lies beside the original.
func linkNeighbours(root, dir string) {
	entries, _ := os.ReadDir(dir) // most programs need none
	for _, e := range entries {
		_ = os.Symlink(filepath.Join(dir, e.Name()), filepath.Join(root+dir, e.Name())) // fails where there is a copy
	}
}
