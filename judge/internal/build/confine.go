package build

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/run/sandbox"
)

// A Confinement asks that a program and its compiler run in the sandbox.
type Confinement struct {
	Secrets sandbox.Secrets
	paths   []string // that the user's configuration lets every program read
}

// Confine returns the Confinement that keeps these paths from a program, with the cache and the user's own folders.
func (b *Builder) Confine(secrets ...string) *Confinement {
	// A cache that cannot be made holds nothing to hide.
	if c, err := b.openCache(); err == nil {
		secrets = append(secrets, c.Dir)
	}
	if generated, err := cache.DataDir(); err == nil {
		secrets = append(secrets, generated)
	}
	return &Confinement{Secrets: sandbox.NewSecrets(append(secrets, ".")...), paths: b.Config.settings.SandboxPaths}
}

// policy allows the system, and the toolchains of these executables. It is nil for nil.
func (c *Confinement) policy(tools ...string) *sandbox.Policy {
	if c == nil {
		return nil
	}
	read := c.Secrets.Around(c.paths...)
	for _, tool := range tools {
		read = append(read, c.Secrets.Toolchain(tool)...)
	}
	policy := c.Secrets.System().With(read, nil)
	policy.Generation = rand.Int64() // an earlier program may have had other files at the same paths
	policy.Shell = slices.ContainsFunc(tools, isPlainShell)
	return policy
}

// around returns what may be read of paths that the user has named. It is nil for nil.
func (c *Confinement) around(paths []string) []string {
	if c == nil {
		return nil
	}
	return c.Secrets.Around(paths...)
}

// isPlainShell reports whether an executable is dash or one of its kin, or a script for one.
func isPlainShell(path string) bool {
	head, _ := files.Head(path, 256) // running it reports any error
	if interpreter := shebang(head); len(interpreter) > 0 {
		path = interpreter[0]
	}
	return slices.Contains([]string{"sh", "dash", "ash"}, filepath.Base(path))
}

// environ returns the environment after settings: the user's, or in the sandbox
// one that is made for the tool. "NAME=" removes NAME.
func (c *Confinement) environ(tool string, settings ...[]string) []string {
	if c == nil {
		return withEnv(settings...)
	}
	const systemPath = ":/usr/local/bin:/usr/bin:/bin"
	return applied([]string{"PATH=" + filepath.Dir(tool) + systemPath, "LANG=C.UTF-8"}, settings...)
}

// A need is what a family's tools must have in the sandbox, beyond their own toolchain.
type need struct {
	read, write []string
	env         []string
}

// markExecutable does for a confined linker what the sandbox does not let it do.
func markExecutable(out string) error {
	return filepath.WalkDir(out, func(path string, e fs.DirEntry, err error) error {
		if err != nil || !e.Type().IsRegular() {
			return err
		}
		return os.Chmod(path, 0o700)
	})
}
