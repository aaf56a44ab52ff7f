package proc

import (
	"os"

	"cpjudge/judge/internal/base/files"
)

// A Buffer is a nameless file for a Command's output, which each run replaces.
type Buffer struct {
	*os.File
	view files.View
}

// NewBuffer returns an empty Buffer.
func NewBuffer() (*Buffer, error) {
	f, err := AnonymousFile()
	if err != nil {
		return nil, err
	}
	return &Buffer{File: f}, nil
}

// Bytes returns the content, which is valid until the next run, Bytes or Close.
func (b *Buffer) Bytes() ([]byte, error) { return b.view.Of(b.File) }

// Close frees the Buffer.
func (b *Buffer) Close() error {
	b.view.Release()
	return b.File.Close()
}
