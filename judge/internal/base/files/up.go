package files

import (
	"iter"
	"path/filepath"
)

// UpFrom yields dir and each folder above it.
func UpFrom(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := dir; ; at = filepath.Dir(at) {
			if !yield(at) || at == filepath.Dir(at) {
				return
			}
		}
	}
}
