package cache

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"os"
	"path/filepath"

	"cpjudge/judge/internal/base/files"
)

// A Key names a cache entry by everything that its content depends on.
// Copies of a Key share its state.
type Key struct{ hash hash.Hash }

// NewKey returns a Key that begins with parts.
func NewKey(parts ...string) Key {
	k := Key{sha256.New()}
	k.Add(parts...)
	return k
}

// Add writes lengths too, so that no two lists of parts run together alike.
func (k Key) Add(parts ...string) {
	fmt.Fprint(k.hash, len(parts), " ")
	for _, part := range parts {
		fmt.Fprint(k.hash, len(part), " ", part)
	}
}

// AddFile adds a file's content. A failed read makes another key, which is safe.
func (k Key) AddFile(path string) {
	f, err := os.Open(path)
	if err != nil {
		return
	}
	defer f.Close()
	_, _ = io.Copy(k.hash, f)
}

// AddNearest adds, for each name, the content of the closest such file in dir
// or above, which is where tools look for their settings.
func (k Key) AddNearest(dir string, names []string) {
	contents := make([]string, len(names))
	for i, name := range names {
		for at := range files.UpFrom(dir) {
			data, err := os.ReadFile(filepath.Join(at, name))
			if err == nil {
				contents[i] = "=" + string(data) // the "=" tells an empty file from a missing one
				break
			}
		}
	}
	k.Add(contents...)
}

func (k Key) String() string { return hex.EncodeToString(k.hash.Sum(nil)[:16]) }
