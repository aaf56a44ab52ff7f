package pool

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/run/proc"
	"cpjudge/judge/internal/run/sandbox"
)

// A Box runs one program at a time, in an empty folder. The program is handed
// only copies, made for this run, so it can change nothing that a later one gets.
type Box struct {
	root           string
	folders        []folder // from the root down to the program's own
	generation     int64    // how often they have been made
	exposed        bool     // a program has run in them unconfined
	held           bool     // Reset leaves them as they are
	runner         proc.Runner
	forkers        map[*Invocation]*forker // nil if its programs are never forked
	input          files.View
	stdins         stdins
	stdout, stderr *proc.Buffer
	hasStdout      bool // if not, the buffer holds an earlier program's output

	program *Invocation     // the latest to run
	env     []string        // its environment
	sandbox *sandbox.Policy // its policy, with the Box's folders added
}

// An Invocation is how to start a program.
type Invocation struct {
	Args, Env []string
	Limits    proc.Limits
	Sandbox   *sandbox.Policy // nil if it is not confined
	// ForkServer takes the place of Args where Forks allows that. It is nil for most programs.
	ForkServer []string
}

// Reset empties the Box's folders and outputs.
func (b *Box) Reset() error {
	b.hasStdout = false
	if err := b.openOutputs(); err != nil {
		return err
	}
	if b.held || b.folders != nil && !slices.ContainsFunc(b.folders, folder.touched) {
		return nil
	}
	// A sandbox is tied to these very folders, and a program inside it can change only what they hold.
	if b.folders != nil && !b.exposed && emptyFolders(b.folders) == nil {
		return nil
	}
	b.generation, b.program, b.exposed = b.generation+1, nil, false
	var err error
	b.folders, err = makeFolders(b.root, filepath.Dir(b.Dir()), b.Dir())
	return err
}

// Hold empties the Box, and then keeps what its programs leave in its folders until release is called.
func (b *Box) Hold() (release func(), err error) {
	if err := b.Reset(); err != nil {
		return nil, err
	}
	b.held = true
	return func() { b.held = false }, nil
}

func (b *Box) openOutputs() (err error) {
	if b.stdout == nil {
		b.stdout, err = proc.NewBuffer()
	}
	if b.stderr == nil && err == nil {
		b.stderr, err = proc.NewBuffer()
	}
	return err
}

// Dir returns the program's folder. The two above it are the Box's too, so that ".." leads to nothing lasting.
func (b *Box) Dir() string { return b.root + "/case/run" }

// Save copies data to a file outside the program's folder, and returns its path.
func (b *Box) Save(name string, data Content) (string, error) {
	path := filepath.Join(b.root, name)
	return path, save(path, data)
}

// Place copies data to a file in the program's folder.
func (b *Box) Place(name string, data Content) error {
	path := filepath.Join(b.Dir(), name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return save(path, data)
}

// Content is what a file in a Box can be made from.
type Content interface{ CopyTo(w io.Writer) error }

// Input is Content that can be a program's stdin.
type Input interface {
	Content
	Size() units.Size
	// Bytes returns all of it, which lasts until view is used again.
	Bytes(view *files.View) ([]byte, error)
}

func save(path string, data Content) error {
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	if err := data.CopyTo(f); err != nil {
		_ = f.Close() // the first error is the one to tell
		return err
	}
	return f.Close()
}

// Command prepares to run a program with its outputs kept in the Box, and no stdin yet.
func (b *Box) Command(program *Invocation, args ...string) proc.Command {
	b.exposed = b.exposed || program.Sandbox == nil
	if b.program != program {
		b.program, b.env = program, slices.Concat(program.Env, []string{"PWD=" + b.Dir(), "TMPDIR=" + b.Dir()})
		b.sandbox = program.Sandbox.With([]string{b.root}, []string{b.Dir()})
		if b.sandbox != nil {
			b.sandbox.Generation += b.generation
			b.env = append(b.env, "HOME="+b.Dir())
		}
	}
	return proc.Command{
		Args:    slices.Concat(program.Args, args),
		Env:     b.env,
		Dir:     b.Dir(),
		Limits:  program.Limits,
		Sandbox: b.sandbox,
		Stdout:  b.stdout.File,
		Stderr:  b.stderr.File,
	}
}

// Run runs a command on a copy of stdin.
func (b *Box) Run(ctx context.Context, command proc.Command, stdin Input) (proc.Outcome, error) {
	if err := ctx.Err(); err != nil {
		return proc.Outcome{}, err
	}
	f, err := b.openCopy(stdin)
	if err != nil {
		return proc.Outcome{}, fmt.Errorf("cannot copy the input: %w", err)
	}
	command.Stdin, b.hasStdout = f, true
	runner, forker := &b.runner, b.forkerFor(ctx, &command)
	if forker != nil {
		runner = &forker.runner
	}
	err = runner.Start(command)
	b.stdins.retire(f, stdin.Size())
	var outcome proc.Outcome
	if err == nil {
		outcome, err = runner.Wait(ctx)
	}
	if forker != nil && ctx.Err() == nil {
		forker.broken = err != nil || outcome.Exceeded == proc.Sleep
	}
	return outcome, err
}

// openCopy returns a file, not a pipe, because fast input routines map stdin or ask for its size.
func (b *Box) openCopy(data Input) (*os.File, error) {
	const largestInMemory = 16 * units.MiB
	if data.Size() > largestInMemory {
		path, err := b.Save("stdin", data)
		if err != nil {
			return nil, err
		}
		return os.Open(path)
	}
	content, err := data.Bytes(&b.input)
	if err != nil {
		return nil, err
	}
	defer b.input.Release()
	return b.stdins.holding(content)
}

// Runner is for a program whose streams the caller provides.
func (b *Box) Runner() *proc.Runner { return &b.runner }

// Stdout returns what the last program wrote there. It lasts until the next Reset.
func (b *Box) Stdout() ([]byte, error) {
	if !b.hasStdout {
		return nil, nil
	}
	return b.stdout.Bytes()
}

// WholeStderr returns what the last program wrote there. It lasts until the next Reset.
func (b *Box) WholeStderr() []byte {
	log, _ := b.stderr.Bytes() // an excerpt is not worth failing for
	return log
}

// Stderr returns the two ends of what the last program wrote there.
func (b *Box) Stderr() []byte {
	const end = 32 << 10
	log := b.WholeStderr()
	if len(log) > 2*end {
		return slices.Concat(log[:end], []byte("…"), log[len(log)-end:])
	}
	return log
}

func (b *Box) close() {
	b.runner.Close()
	for _, f := range b.forkers {
		f.runner.Close()
	}
	b.stdins.close()
	for _, buffer := range []*proc.Buffer{b.stdout, b.stderr} {
		if buffer != nil {
			_ = buffer.Close() // it has no name, so nothing is lost
		}
	}
}
