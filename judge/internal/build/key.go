package build

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"iter"
	"os"
	"path/filepath"
)

// A key names a cache entry by everything that its content depends on.
// Copies of a key share its state.
type key struct{ hash hash.Hash }

func newKey(parts ...string) key {
	k := key{sha256.New()}
	k.add(parts...)
	return k
}

// add writes lengths too, so that no two lists of parts run together alike.
func (k key) add(parts ...string) {
	fmt.Fprint(k.hash, len(parts), " ")
	for _, part := range parts {
		fmt.Fprint(k.hash, len(part), " ", part)
	}
}

// addFile adds a file's content. A failed read makes another key, which is safe.
func (k key) addFile(path string) {
	f, err := os.Open(path)
	if err != nil {
		return
	}
	defer f.Close()
	_, _ = io.Copy(k.hash, f)
}

// addNearest adds, for each name, the content of the closest such file in dir
// or above, which is where tools look for their settings.
func (k key) addNearest(dir string, names []string) {
	contents := make([]string, len(names))
	for i, name := range names {
		for at := range upFrom(dir) {
			data, err := os.ReadFile(filepath.Join(at, name))
			if err == nil {
				contents[i] = "=" + string(data) // an empty file is not a missing one
				break
			}
		}
	}
	k.add(contents...)
}

func (k key) String() string { return hex.EncodeToString(k.hash.Sum(nil)[:16]) }

// upFrom yields dir and each folder above it.
func upFrom(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := dir; ; at = filepath.Dir(at) {
			if !yield(at) || at == filepath.Dir(at) {
				return
			}
		}
	}
}
