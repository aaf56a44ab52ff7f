//go:build unix

package files

import (
	"errors"
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// mapAbove is the size from which mapping a file is cheaper than reading it.
const mapAbove = 256 << 10

// A View shows a file as bytes, without copying a large one to the heap.
type View struct{ small, mapped []byte }

// Of returns the content of f, which is valid until the next Of or Release.
func (v *View) Of(f *os.File) ([]byte, error) {
	v.Release()
	var stat unix.Stat_t
	err := unix.Fstat(int(f.Fd()), &stat)
	if err != nil || stat.Size == 0 {
		return nil, err
	}
	if stat.Size > mapAbove {
		v.mapped, err = unix.Mmap(int(f.Fd()), 0, int(stat.Size), unix.PROT_READ, unix.MAP_SHARED)
		return v.mapped, err
	}
	if int(stat.Size) > len(v.small) {
		v.small = make([]byte, max(2*stat.Size, 4096))
	}
	n, err := f.ReadAt(v.small[:stat.Size], 0)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return v.small[:n], err
}

// Release gives back the memory of a large file.
func (v *View) Release() {
	if v.mapped != nil {
		_ = unix.Munmap(v.mapped) // fails only for a range that is not a mapping
		v.mapped = nil
	}
}
