package judge

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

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
	if f, err := files.Open(data.Path); err == nil {
		n, _ := io.ReadFull(f, w.scratch)
		start = w.scratch[:n]
		_ = f.Close()
	}
	if tidy {
		return text.Tidy(start)
	}
	return start
}

// A box runs one program at a time, in an empty folder.
type box struct {
	runner                proc.Runner
	dir                   string
	stdin, stdout, stderr *proc.Buffer
	env                   []string // for program
	program               *Program
}

// reset empties the folder and the outputs.
func (b *box) reset() (err error) {
	for _, buffer := range []**proc.Buffer{&b.stdin, &b.stdout, &b.stderr} {
		if *buffer == nil {
			if *buffer, err = proc.NewBuffer(); err != nil {
				return err
			}
		}
	}
	if info, statErr := os.Lstat(b.dir); statErr != nil || !info.ModTime().Equal(unused) || info.Mode() != os.ModeDir|0o700 {
		err = cmp.Or(files.RemoveTree(b.dir), os.Mkdir(b.dir, 0o700), os.Chtimes(b.dir, unused, unused))
	}
	return cmp.Or(err, b.stdout.Reset(nil), b.stderr.Reset(nil))
}

// unused dates a new folder. Making anything in it changes the date, and
// looking at that is far cheaper than making a folder for each case.
var unused = time.Unix(1e9, 0)

// command prepares to run p on the box's own streams.
func (b *box) command(p *Program, args ...string) proc.Command {
	if b.program != p {
		b.program, b.env = p, append(slices.Clip(p.env), "PWD="+b.dir, "TMPDIR="+b.dir)
	}
	return proc.Command{
		Args: append(slices.Clip(p.args), args...), Env: b.env, Dir: b.dir, Limits: p.limits,
		Stdin: b.stdin.File, Stdout: b.stdout.File, Stderr: b.stderr.File,
	}
}

// runOn runs a command in a box that has been reset, with data on its stdin.
func (w *worker) runOn(ctx context.Context, b *box, command proc.Command, stdin problem.Data, tidy bool) (proc.Outcome, error) {
	f, done, err := w.open(b, stdin, tidy)
	if err != nil {
		return proc.Outcome{}, err
	}
	defer done()
	command.Stdin = f
	return b.runner.Run(ctx, command)
}

// log returns the two ends of what the last program wrote to stderr, with the user's file names.
func (b *box) log() []byte {
	const end = 32 << 10
	log, _ := b.stderr.Bytes() // an excerpt is not worth failing for
	if len(log) == 0 {
		return nil
	}
	if len(log) > 2*end {
		log = bytes.Join([][]byte{log[:end], log[len(log)-end:]}, []byte("…"))
	}
	return b.program.built.UserNames(log)
}

func (b *box) close() {
	b.runner.Close()
	for _, buffer := range []*proc.Buffer{b.stdin, b.stdout, b.stderr} {
		if buffer != nil {
			_ = buffer.Close()
		}
	}
}
