package caseedit

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/kballard/go-shellquote"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/interrupt"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/ui/present"
)

// An editor that ends within atOnce was not closed by a person: it has probably opened a window and returned.
const atOnce = time.Second

// maxCopy allows for an input and an answer of the largest size, with every byte escaped.
const maxCopy = 8 * units.GiB

// An editCopy is a temporary file for the user's editor. It is deleted only when it holds nothing that could be lost.
type editCopy struct {
	editor, path string
	original     []byte
	// store checks the edited content, and puts it in the problem.
	store func(path string, edited []byte) error
}

// InCopy lets the user change content, in a file of this name.
func InCopy(ctx context.Context, name string, content []byte, store func(path string, edited []byte) error) error {
	editor, err := chosenEditor()
	if err != nil {
		return err
	}
	dir, err := files.TempDir()
	if err != nil {
		return err
	}
	c := editCopy{editor, filepath.Join(dir, name), content, store}
	keep := false
	if err = files.Write(c.path, bytes.NewReader(content)); err == nil {
		keep, err = c.edit(ctx)
	}
	if !keep {
		_ = files.RemoveTree(dir) // nothing more can be done
		return err
	}
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("%w\nnothing was stored; your edit is kept in %s", err, c.path)
	}
	present.NewTerminal(os.Stderr).Say("the copy is kept in " + c.path)
	return err
}

// chosenEditor returns a command for the shell.
func chosenEditor() (string, error) {
	editor := cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")))
	if editor == "" && present.IsTyping() {
		editor, _ = exec.LookPath("vi") // without it, the error below is the one to give
	}
	if editor == "" {
		return "", errors.New("no editor is chosen: set VISUAL or EDITOR, for example to nano or 'code --wait'")
	}
	if _, err := exec.LookPath(editor); err == nil { // a path may have spaces
		return shellquote.Join(editor), nil
	}
	return editor, nil
}

// edit opens the copy until it is stored or given up, and reports whether it must be kept.
func (c editCopy) edit(ctx context.Context) (keep bool, err error) {
	for {
		start := time.Now()
		if err := c.runEditor(ctx); err != nil {
			return ctx.Err() != nil || !c.isUntouched(), err
		}
		if time.Since(start) < atOnce && c.isUntouched() {
			const hint = "the editor returned at once; one that opens a window needs a flag such as --wait"
			if !confirm(ctx, hint+"\nSave the copy, then press Enter to store it. [Y/n] ") {
				present.NewTerminal(os.Stdout).Say("no change: " + hint)
				return true, ctx.Err()
			}
		}
		edited, err := text.ReadFile(c.path, maxCopy)
		switch {
		case err != nil:
			return files.Exists(c.path), err
		case bytes.Equal(edited, c.original):
			present.NewTerminal(os.Stdout).Say("no change")
			return false, nil
		}
		if err = c.store(c.path, edited); err == nil {
			return false, nil
		}
		_, isConflict := errors.AsType[*ConflictError](err)
		if isConflict || !confirm(ctx, err.Error()+"\nEdit it again? [Y/n] ") {
			return true, err
		}
	}
}

func (c editCopy) isUntouched() bool {
	content, err := text.ReadFile(c.path, maxCopy)
	return err == nil && bytes.Equal(content, c.original)
}

// runEditor goes through the shell, as git does, so that one setting serves both.
func (c editCopy) runEditor(ctx context.Context) error {
	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", c.editor+` "$@"`, "sh", c.path)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGHUP) } // on which editors save what they hold
	cmd.WaitDelay = time.Second
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("the editor (%s) failed: %w", c.editor, err)
	}
	return ctx.Err()
}

// confirm asks a question to which Enter means yes. Where nobody is typing, the answer is no.
func confirm(ctx context.Context, question string) bool {
	if !present.IsTyping() || ctx.Err() != nil {
		return false
	}
	fmt.Fprint(os.Stderr, text.EscapeLines(question))
	reply, err := interrupt.Await(ctx, func() (string, error) { return bufio.NewReader(os.Stdin).ReadString('\n') })
	reply = strings.ToLower(strings.TrimSpace(reply))
	return err == nil && strings.HasPrefix("yes", reply)
}
