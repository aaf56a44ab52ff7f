package build

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"cpjudge/judge/internal/files"
)

// installed reports whether the programs that a language names are on the PATH.
func installed(lang *Language) bool {
	for _, command := range []words{lang.Compile, lang.Run} {
		if name, ok := toolOf(command); ok {
			if _, err := exec.LookPath(name); err != nil {
				return false
			}
		}
	}
	return true
}

func toolOf(command words) (name string, ok bool) {
	if len(command) == 0 || strings.HasPrefix(command[0], "{") {
		return "", false
	}
	return command[0], true
}

// A manager keeps several versions of a tool behind one name on the PATH.
// Going through it costs up to 100 ms, which must not count as a solution's time.
type manager struct {
	program string
	// The choice of version depends on variables with this prefix, on these
	// files in the working folder or above, and on one global file.
	envPrefix string
	files     []string
	global    string
}

func managerOf(path string) (manager, bool) {
	dir := filepath.Dir(path)
	if root := filepath.Dir(dir); filepath.Base(dir) == "shims" && strings.Contains(filepath.Base(root), "pyenv") {
		program, err := exec.LookPath(filepath.Join(root, "bin", "pyenv"))
		if err != nil {
			program, err = exec.LookPath("pyenv")
		}
		return manager{program, "PYENV_", []string{".python-version"}, filepath.Join(root, "version")}, err == nil
	}
	rustup, home := filepath.Join(dir, "rustup"), os.Getenv("RUSTUP_HOME")
	if home == "" {
		home = filepath.Join(os.Getenv("HOME"), ".rustup")
	}
	return manager{rustup, "RUSTUP_", []string{"rust-toolchain", "rust-toolchain.toml"}, filepath.Join(home, "settings.toml")},
		path != rustup && files.Same(path, rustup)
}

// locate returns the executable that name stands for.
func (b *Builder) locate(ctx context.Context, name string) (string, error) {
	path, err := exec.LookPath(name)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		if _, statErr := os.Stat(name); statErr == nil && strings.Contains(name, "/") {
			return "", fmt.Errorf("%s is not executable", name)
		}
		return "", &MissingError{name + " is not installed, or not on the PATH"}
	}
	m, managed := managerOf(path)
	if !managed {
		return path, nil
	}
	c, err := b.openCache()
	if err != nil {
		return path, nil
	}
	here, _ := os.Getwd()
	key := newKey("tool", path, os.Getenv("PATH"), stamp(m.global))
	key.add(environment(m.envPrefix)...)
	key.addNearest(here, m.files)
	if m.envPrefix == "RUSTUP_" {
		key.add(here) // settings.toml can choose by folder
	}
	if known, ok := c.readNote(key); ok && stamp(known[0]) != "" {
		return known[0], nil
	}
	output, err := b.execute(ctx, []string{m.program, "which", filepath.Base(path)}, here, os.Environ())
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	chosen := string(bytes.TrimSpace(output))
	if err != nil || !filepath.IsAbs(chosen) {
		return "", &MissingError{fmt.Sprintf("%s is not installed: %s has no version of it chosen", name, filepath.Base(m.program))}
	}
	return chosen, c.writeNote(key, []string{chosen})
}

// identify returns text that changes with a tool's version. Asking takes
// javac 200 ms, so a real executable is known by its file, and only a wrapper,
// which could run anything, is asked.
func (b *Builder) identify(ctx context.Context, lang *Language, path string) string {
	id := path + stamp(path)
	target, _ := filepath.EvalSymlinks(path)
	name := strings.TrimSuffix(filepath.Base(path), "++")
	if isScript(target) || !strings.Contains(filepath.Base(target), name) || strings.Contains(target, "ccache") {
		version, _ := b.version(ctx, lang, path) // a tool that cannot tell has only its file
		id += string(version)
	}
	return id
}

func (b *Builder) version(ctx context.Context, lang *Language, path string) ([]byte, error) {
	args := lang.Version
	if len(args) == 0 {
		args = words{"--version"}
	}
	return b.execute(ctx, append([]string{path}, args...), "", withEnv(lang.Env))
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
	version, _ := b.version(ctx, lang, path) // the sample program is the real test
	line, _, _ := strings.Cut(strings.TrimSpace(string(version)), "\n")
	return line, nil
}

func isScript(path string) bool {
	head, _ := files.Head(path, 2)
	return string(head) == "#!"
}
