package build

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/run/proc"
)

// A manager keeps several versions of a tool behind one name on the PATH.
// Going through it costs up to 100 ms, which must not count as a solution's time.
type manager struct {
	program string

	// What its choice of version depends on:
	envPrefix  string
	localFiles []string // in the working folder or above
	globalFile string
	byFolder   bool // globalFile can choose by the working folder
}

// managerOf returns the manager behind an executable, or nil.
func managerOf(path string) *manager {
	if m := pyenvOf(path); m != nil {
		return m
	}
	return rustupOf(path)
}

func pyenvOf(path string) *manager {
	dir := filepath.Dir(path)
	root := filepath.Dir(dir)
	if filepath.Base(dir) != "shims" || !strings.Contains(filepath.Base(root), "pyenv") {
		return nil
	}
	program, err := exec.LookPath(filepath.Join(root, "bin", "pyenv"))
	if err != nil {
		program, err = exec.LookPath("pyenv")
	}
	if err != nil {
		return nil
	}
	return &manager{
		program:    program,
		envPrefix:  "PYENV_",
		localFiles: []string{".python-version"},
		globalFile: filepath.Join(root, "version"),
	}
}

func rustupOf(path string) *manager {
	program := filepath.Join(filepath.Dir(path), "rustup")
	if path == program || !files.Same(path, program) {
		return nil
	}
	home := os.Getenv("RUSTUP_HOME")
	if home == "" {
		home = filepath.Join(os.Getenv("HOME"), ".rustup")
	}
	return &manager{
		program:    program,
		envPrefix:  "RUSTUP_",
		localFiles: []string{"rust-toolchain", "rust-toolchain.toml"},
		globalFile: filepath.Join(home, "settings.toml"),
		byFolder:   true,
	}
}

// choiceKey names the version that m would choose for path in the folder dir.
func (m *manager) choiceKey(path, dir string) cache.Key {
	k := cache.NewKey("tool", path, os.Getenv("PATH"), files.StampOf(m.globalFile).String())
	k.Add(environment(m.envPrefix)...)
	k.AddNearest(dir, m.localFiles)
	if m.byFolder {
		k.Add(dir)
	}
	return k
}

// chosenBy returns the executable that m would run for path. It keeps the
// answer in a note, because asking costs as much as going through m.
func (b *Builder) chosenBy(ctx context.Context, m *manager, name, path string) (string, error) {
	c, err := b.openCache()
	if err != nil {
		return path, nil // slower, but it works
	}
	here, _ := os.Getwd()
	k := m.choiceKey(path, here)
	if known, ok := c.ReadNote(k); ok && files.Exists(known[0]) {
		return known[0], nil
	}
	which := []string{m.program, "which", filepath.Base(path)}
	output, _, err := b.execute(ctx, proc.Command{Args: which, Dir: here, Env: os.Environ()})
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	chosen := string(bytes.TrimSpace(output))
	if err != nil || !filepath.IsAbs(chosen) {
		const format = "%s is not installed: %s has no version of it chosen"
		return "", &MissingError{fmt.Sprintf(format, name, filepath.Base(m.program))}
	}
	return chosen, c.WriteNote(k, []string{chosen})
}
