package present

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"

	"cpjudge/judge"
)

// A Document is a report that takes the results of solutions one at a time. It
// keeps only their text, and that on disk once it is long. The caller must Close it.
type Document struct {
	format format
	body   Spool
	err    error // the first
}

// A format writes an entry for each solution, and at the end knows what goes around them.
type format interface {
	entry(w io.Writer, source string, r judge.Result) error
	frame() (head, tail string)
}

// Add appends the result of a source. An error is kept for Reader.
func (d *Document) Add(source string, r judge.Result) {
	if d.err == nil {
		d.err = d.format.entry(&d.body, source, r)
	}
}

// Reader returns the whole text.
func (d *Document) Reader() (io.Reader, error) {
	if d.err != nil {
		return nil, fmt.Errorf("keeping the report: %w", d.err)
	}
	head, tail := d.format.frame()
	return io.MultiReader(strings.NewReader(head), d.body.Reader(), strings.NewReader(tail)), nil
}

// Print writes the whole text to w.
func (d *Document) Print(w io.Writer) error {
	r, err := d.Reader()
	if err != nil {
		return err
	}
	_, err = io.Copy(w, r)
	return err
}

// Close frees the text.
func (d *Document) Close() { d.body.Close() }

// A Spool is a buffer that overflows into a temporary file. The caller must Close it.
// A short report needs no file, and so can tell of a bad TMPDIR.
type Spool struct {
	file   *os.File
	filed  int64
	recent bytes.Buffer
}

func (s *Spool) Write(p []byte) (int, error) {
	const mostInMemory = 256 << 10
	if s.recent.Len() > mostInMemory {
		if err := s.overflow(); err != nil {
			return 0, err
		}
	}
	return s.recent.Write(p)
}

func (s *Spool) overflow() error {
	if s.file == nil {
		f, err := os.CreateTemp("", "cpjudge-")
		if err != nil {
			return err
		}
		s.file = f
		// Without a name, it is gone however the judge ends.
		if err := os.Remove(f.Name()); err != nil {
			return err
		}
	}
	n, err := s.recent.WriteTo(s.file)
	s.filed += n
	return err
}

// Close frees the text.
func (s *Spool) Close() {
	if s.file != nil {
		s.file.Close()
	}
}

// Reader returns all that has been written.
func (s *Spool) Reader() io.Reader {
	recent := bytes.NewReader(s.recent.Bytes())
	if s.file == nil {
		return recent
	}
	return io.MultiReader(io.NewSectionReader(s.file, 0, s.filed), recent)
}
