package proc

import (
	"errors"
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// mapAbove is the size from which mapping a file is cheaper than reading it.
const mapAbove = 256 << 10

// A Buffer is a reusable nameless file for a process's input or output. Unlike
// a pipe it needs no reader, and a leftover child cannot hold it open.
type Buffer struct {
	*os.File
	view View
}

// NewBuffer returns an empty Buffer.
func NewBuffer() (*Buffer, error) {
	f, err := anonymousFile()
	if err != nil {
		return nil, err
	}
	return &Buffer{File: f}, nil
}

// Reset makes data the whole content, and rewinds.
func (b *Buffer) Reset(data []byte) error {
	b.view.Release()
	if len(data) == 0 && b.untouched() {
		return nil
	}
	if _, err := b.WriteAt(data, 0); err != nil {
		return err
	}
	if err := b.Truncate(int64(len(data))); err != nil {
		return err
	}
	_, err := b.Seek(0, io.SeekStart)
	return err
}

// untouched is one system call where emptying is two slower ones. It leaves the offset at the end.
func (b *Buffer) untouched() bool {
	size, err := b.Seek(0, io.SeekEnd)
	return err == nil && size == 0
}

// Bytes returns the content, which is valid until the next Bytes, Reset or Close.
func (b *Buffer) Bytes() ([]byte, error) { return b.view.Of(b.File) }

// Close frees the Buffer.
func (b *Buffer) Close() error {
	b.view.Release()
	return b.File.Close()
}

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
