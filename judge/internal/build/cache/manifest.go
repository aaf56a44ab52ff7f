package cache

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// ManifestFile lists what else an entry holds, so that a damaged one is rebuilt and never run.
const ManifestFile = "manifest"

// Seal records what a finished draft holds.
func (e *Entry) Seal() error {
	manifest, err := manifestOf(e.Dir)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(e.Dir, ManifestFile), manifest, 0o666)
}

// Intact reports whether an entry still holds what it did when it was sealed.
func (e *Entry) Intact() bool {
	sealed, sealErr := os.ReadFile(filepath.Join(e.Dir, ManifestFile))
	manifest, err := manifestOf(e.Dir)
	return sealErr == nil && err == nil && bytes.Equal(manifest, sealed)
}

// manifestOf guards against accidents, not forgery, so a checksum will do.
func manifestOf(dir string) ([]byte, error) {
	var manifest []byte
	root := os.DirFS(dir)
	err := fs.WalkDir(root, ".", func(name string, e fs.DirEntry, err error) error {
		if err != nil || !e.Type().IsRegular() || name == ManifestFile {
			return err
		}
		f, err := root.Open(name)
		if err != nil {
			return err
		}
		defer f.Close()
		info, err := f.Stat()
		if err != nil {
			return err
		}
		sum := crc32.NewIEEE()
		_, err = io.Copy(sum, f)
		manifest = fmt.Appendf(manifest, "%q %v %d %08x\n", name, info.Mode()&0o500, info.Size(), sum.Sum32())
		return err
	})
	return manifest, err
}
