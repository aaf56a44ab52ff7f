package pool

import (
	"os"
	"time"

	"cpjudge/judge/internal/files"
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
	// The clock that dates files is coarse, so a change made at once would not show against the present.
	longAgo := time.Unix(1e9, 0)
	var folders []folder
	for _, path := range paths {
		if err := os.Chtimes(path, longAgo, longAgo); err != nil {
			return nil, err
		}
		folders = append(folders, folder{path, files.StampOf(path)})
	}
	return folders, nil
}
