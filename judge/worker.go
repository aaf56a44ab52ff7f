package judge

import (
	"cmp"
	"io"
	"os"
	"path/filepath"

	"cpjudge/judge/internal/files"
	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/text"
	"cpjudge/judge/problem"
)

// A worker has what one case needs, and keeps it for the next.
type worker struct {
	*Session
	dir              string
	solution, helper box
	answer, file     proc.View
	scratch          []byte
}

func newWorker(s *Session, dir string) *worker {
	return &worker{Session: s, dir: dir, solution: box{dir: filepath.Join(dir, "run")}, helper: box{dir: filepath.Join(dir, "helper")}, scratch: make([]byte, 64<<10)}
}

func (w *worker) close() {
	w.solution.close()
	w.helper.close()
	w.answer.Release()
	w.file.Release()
}

// open returns data as a file to read from its start. The caller must call done.
// A clean file is used where it lies, whatever its size.
func (w *worker) open(b *box, data problem.Data, tidy bool) (f *os.File, done func(), err error) {
	if data.Path == "" {
		if tidy {
			data.Bytes = text.Tidy(data.Bytes)
		}
		return b.stdin.File, func() {}, b.stdin.Reset(data.Bytes)
	}
	if f, err = files.Open(data.Path); err != nil {
		return nil, nil, err
	}
	clean := !tidy
	if tidy {
		clean, err = text.IsTidy(io.NewSectionReader(f, 0, 1<<62), w.scratch)
	}
	if !clean {
		_ = f.Close()
		path, saveErr := w.save("stdin", data, tidy)
		if err = cmp.Or(err, saveErr); err == nil {
			f, err = files.Open(path)
		}
	}
	return f, func() { _ = f.Close() }, err
}

// save writes data to a file of the worker's, for a program that is given a path.
func (w *worker) save(name string, data problem.Data, tidy bool) (string, error) {
	path := filepath.Join(w.dir, name)
	_ = os.Remove(path) // truncating makes ext4 write the old content out first
	f, err := os.Create(path)
	if err != nil {
		return "", err
	}
	return path, cmp.Or(data.Copy(f, tidy), f.Close())
}

// view returns data as bytes, which last until v is used again.
func view(v *proc.View, data problem.Data) ([]byte, error) {
	if data.Path == "" {
		return data.Bytes, nil
	}
	f, err := files.Open(data.Path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return v.Of(f)
}

// start returns enough of data for an excerpt.
func (w *worker) start(data problem.Data, tidy bool) []byte {
	start := data.Bytes[:min(len(data.Bytes), len(w.scratch))]
	if data.Path != "" {
		start, _ = files.Head(data.Path, int64(len(w.scratch))) // an excerpt is not worth failing for
	}
	if tidy {
		return text.Tidy(start)
	}
	return start
}
