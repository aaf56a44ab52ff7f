package proc

import (
	"io"
	"os"
)

// A Buffer is a reusable nameless file for a process's input or output. Unlike
// a pipe it needs no reader, and a leftover child cannot hold it open.
type Buffer struct {
	*os.File
	view View
}

// NewBuffer returns an empty Buffer.
func NewBuffer() (*Buffer, error) {
	f, err := AnonymousFile()
	if err != nil {
		return nil, err
	}
	return &Buffer{File: f}, nil
}

// Reset empties the Buffer.
func (b *Buffer) Reset() error {
	b.view.Release()
	if size, err := b.Seek(0, io.SeekEnd); err != nil || size == 0 {
		return err
	}
	if err := b.Truncate(0); err != nil {
		return err
	}
	_, err := b.Seek(0, io.SeekStart)
	return err
}

// Bytes returns the content, which is valid until the next Bytes, Reset or Close.
func (b *Buffer) Bytes() ([]byte, error) { return b.view.Of(b.File) }

// Close frees the Buffer.
func (b *Buffer) Close() error {
	b.view.Release()
	return b.File.Close()
}
