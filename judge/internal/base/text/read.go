package text

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"cpjudge/judge/internal/base/units"
)

// ReadAll reads r, and refuses more than limit. The name is for that error.
func ReadAll(r io.Reader, name string, limit units.Size) ([]byte, error) {
	var data bytes.Buffer
	size := sizeOf(r)
	if size <= limit {
		data.Grow(int(size) + bytes.MinRead)
		n, err := data.ReadFrom(io.LimitReader(r, int64(limit)+1))
		if err != nil {
			return nil, err
		}
		size = units.Size(n)
	}
	if size > limit {
		return nil, fmt.Errorf("%s: larger than the limit of %v", name, limit)
	}
	return data.Bytes(), nil
}

// sizeOf returns 0 for anything but a regular file.
func sizeOf(r io.Reader) units.Size {
	if f, ok := r.(*os.File); ok {
		if info, err := f.Stat(); err == nil && info.Mode().IsRegular() {
			return units.Size(info.Size())
		}
	}
	return 0
}

// ReadFile is ReadAll for a file.
func ReadFile(path string, limit units.Size) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, PathError(path, err)
	}
	defer f.Close()
	return ReadAll(f, path, limit)
}

// PathError words a failure to reach a file as "name: cause", without the system call.
func PathError(name string, err error) error {
	if pathErr, ok := errors.AsType[*os.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}
