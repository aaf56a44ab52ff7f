package build

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/run/proc"
)

// A MissingError says that this machine cannot run a source's language.
type MissingError struct{ Reason string }

func (e *MissingError) Error() string { return e.Reason }

// toolOf returns the installed program that a command starts, which a
// placeholder such as {out}/main is not.
func toolOf(command words) (name string, ok bool) {
	if len(command) == 0 || strings.HasPrefix(command[0], "{") {
		return "", false
	}
	return command[0], true
}

// installed reports whether the programs that a language names are on the PATH.
func (l *Language) installed() bool {
	for _, command := range []words{l.Compile, l.Run} {
		name, ok := toolOf(command)
		if !ok {
			continue
		}
		if _, err := exec.LookPath(name); err != nil {
			return false
		}
	}
	return true
}

// locate returns the executable that name stands for. The path is absolute,
// because tools and programs run in other folders.
func (b *Builder) locate(ctx context.Context, name string) (string, error) {
	path, err := exec.LookPath(name)
	if err != nil {
		return "", cannotExecute(name)
	}
	path, err = filepath.Abs(path)
	if err != nil {
		return "", cannotExecute(name)
	}
	if m := managerOf(path); m != nil {
		return b.chosenBy(ctx, m, name, path)
	}
	return path, nil
}

// cannotExecute tells a missing tool, which callers may skip, from a user's mistake.
func cannotExecute(name string) error {
	if _, err := os.Stat(name); err == nil && strings.Contains(name, "/") {
		return fmt.Errorf("%s is not executable", name)
	}
	return &MissingError{name + " is not installed, or not on the PATH"}
}

// identify returns text that changes with a tool's version. Asking takes
// javac 200 ms, so a real executable is known by its file, and only a wrapper,
// which could run anything, is asked.
func (b *Builder) identify(ctx context.Context, lang *Language, path string) string {
	id := path + files.StampOf(path).String()
	if !lang.family().hasLauncher && isWrapper(path) {
		id += b.askVersion(ctx, lang, path)
	}
	return id
}

// isWrapper reports whether path is a script, or a link to a program of another name.
func isWrapper(path string) bool {
	target, _ := filepath.EvalSymlinks(path)
	head, _ := files.Head(target, 2)
	name := strings.TrimSuffix(filepath.Base(path), "++") // clang++ is a link to clang
	return string(head) == "#!" ||
		!strings.Contains(filepath.Base(target), name) ||
		strings.Contains(target, "ccache")
}

// askVersion returns whatever a tool prints. One that cannot tell its version may still compile.
func (b *Builder) askVersion(ctx context.Context, lang *Language, path string) string {
	args := lang.Version
	if len(args) == 0 {
		args = words{"--version"}
	}
	output, _, _ := b.execute(ctx, proc.Command{Args: append([]string{path}, args...), Env: withEnv(lang.Env)})
	return string(output)
}

// Version returns the first line in which a language's tool describes itself.
func (b *Builder) Version(ctx context.Context, lang *Language) (string, error) {
	name, ok := toolOf(lang.Compile)
	if !ok {
		name, _ = toolOf(lang.Run)
	}
	path, err := b.locate(ctx, name)
	if err != nil {
		return "", err
	}
	line, _, _ := strings.Cut(strings.TrimSpace(b.askVersion(ctx, lang, path)), "\n")
	return line, nil
}
