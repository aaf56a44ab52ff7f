//go:build unix

package proc

import (
	"io"
	"slices"

	"golang.org/x/sys/unix"

	"cpjudge/judge/internal/base/units"
)

// A capture carries one output of a child through a pipe into the judge's file.
// Given the file itself, a program that opens /dev/stdout for writing would empty
// it, and could leave flags or locks on it for the next.
type capture struct {
	pipe    int // the end to read
	file    int
	size    units.Size
	widened bool
}

// copyBuffer serves every capture: a spawner has one run at a time.
var copyBuffer [64 << 10]byte

// A pipe has an end for the spawner to read without waiting, and one for a child to write.
type pipe struct{ read, write int }

// sparePipes are made between two runs, while the spawner would otherwise only wait for the judge.
var sparePipes []pipe

func makeSparePipes() error {
	const outputs = 2
	for len(sparePipes) < outputs {
		ends, err := newPipe()
		if err != nil {
			return err
		}
		_, _ = unix.FcntlInt(uintptr(ends[0]), unix.F_SETFL, unix.O_NONBLOCK) // cannot fail on a new pipe
		sparePipes = append(sparePipes, pipe{read: ends[0], write: ends[1]})
	}
	return nil
}

// newCapture also returns the end of the pipe that the child is to write.
func newCapture(file int) (*capture, int, error) {
	if len(sparePipes) == 0 {
		if err := makeSparePipes(); err != nil {
			return nil, -1, err
		}
	}
	p := sparePipes[0]
	sparePipes = slices.Delete(sparePipes, 0, 1)
	return &capture{pipe: p.read, file: file}, p.write, nil
}

// drain moves what the pipe holds into the file, up to one byte more than
// limit, and reports whether there was anything.
func (c *capture) drain(limit units.Size) (moved bool, err error) {
	for range pipeSize / len(copyBuffer) { // a fast writer must not keep the spawner from its samples
		room := min(limit+1-c.size, units.Size(len(copyBuffer)))
		n, _ := unix.Read(c.pipe, copyBuffer[:room])
		if n <= 0 {
			break
		}
		if c.size+units.Size(n) > 4*units.KiB && !c.widened {
			c.widened = true
			widenPipe(c.pipe)
		}
		for data := copyBuffer[:n]; len(data) > 0; {
			written, err := unix.Pwrite(c.file, data, int64(c.size))
			if err != nil {
				return true, err
			}
			data, c.size = data[written:], c.size+units.Size(written)
		}
		moved = true
		if units.Size(n) < room {
			break
		}
	}
	return moved, nil
}

// finish cuts off what an earlier run left in the file.
func (c *capture) finish() error {
	if size, err := unix.Seek(c.file, 0, io.SeekEnd); err != nil || units.Size(size) == c.size {
		return err
	}
	return unix.Ftruncate(c.file, int64(c.size))
}

// pipeSize lets a program write at full speed between two drains.
const pipeSize = 1 << 20
