package pool

import (
	"os"
	"path/filepath"
	"time"

	"cpjudge/judge/internal/base/files"
)

// A folder is one of a Box's, with the stamp that it had when it was empty. Making the
// folders anew for each case, in place of checking that, doubles the time of BenchmarkTinyCases.
type folder struct {
	path  string
	stamp files.Stamp
}

func (f folder) touched() bool { return files.StampOf(f.path) != f.stamp }

// makeFolders replaces the first path, and all in it, by a chain of empty folders.
func makeFolders(paths ...string) ([]folder, error) {
	if err := files.RemoveTree(paths[0]); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(paths[len(paths)-1], 0o700); err != nil {
		return nil, err
	}
	folders := make([]folder, len(paths))
	for i, path := range paths {
		folders[i].path = path
		if err := folders[i].mark(); err != nil {
			return nil, err
		}
	}
	return folders, nil
}

// emptyFolders removes all that a chain of folders holds, but keeps the chain.
func emptyFolders(folders []folder) error {
	for i := range folders {
		f := &folders[i]
		if !f.touched() {
			continue
		}
		entries, err := os.ReadDir(f.path)
		if err != nil {
			return err
		}
		for _, e := range entries {
			path := filepath.Join(f.path, e.Name())
			if i+1 < len(folders) && path == folders[i+1].path {
				continue
			}
			if err := files.RemoveTree(path); err != nil {
				return err
			}
		}
		if err := f.mark(); err != nil {
			return err
		}
	}
	return nil
}

// mark takes the stamp of a folder that is as it should be.
func (f *folder) mark() error {
	// The clock that dates files is coarse, so a change made at once would not show against the present.
	longAgo := time.Unix(1e9, 0)
	if err := os.Chtimes(f.path, longAgo, longAgo); err != nil {
		return err
	}
	f.stamp = files.StampOf(f.path)
	return nil
}
