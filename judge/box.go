package judge

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"slices"
	"time"

	"cpjudge/judge/internal/files"
	"cpjudge/judge/internal/proc"
	"cpjudge/judge/problem"
)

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
