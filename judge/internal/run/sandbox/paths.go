package sandbox

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// Secrets are files and folders that stay hidden even where they lie inside something that may be read.
// They are sorted, since a problem can have thousands.
type Secrets []string

// NewSecrets adds the user's home and temporary folders to paths, and resolves them all.
func NewSecrets(paths ...string) Secrets {
	home, _ := os.UserHomeDir() // there may be none
	var secrets Secrets
	for _, path := range append([]string{home, os.TempDir()}, paths...) {
		if resolved := resolve(path); path != "" && resolved != "" {
			secrets = append(secrets, resolved)
		}
	}
	slices.Sort(secrets)
	return slices.Compact(secrets)
}

// resolve returns "" for a path that leads nowhere.
func resolve(path string) string {
	absolute, _ := filepath.Abs(path)
	resolved, _ := filepath.EvalSymlinks(absolute)
	return resolved
}

// Has reports whether path is one of the secrets itself.
func (s Secrets) Has(path string) bool { return s.hasResolved(resolve(path)) }

func (s Secrets) hasResolved(path string) bool {
	_, found := slices.BinarySearch(s, path)
	return found
}

func (s Secrets) anyInside(dir string) bool {
	prefix := strings.TrimSuffix(dir, "/") + "/"
	i, _ := slices.BinarySearch(s, prefix)
	return i < len(s) && strings.HasPrefix(s[i], prefix)
}

// Around returns paths that cover all of these but the secrets inside them. Landlock
// has no exceptions, so a folder that holds a secret gives way to its other entries.
func (s Secrets) Around(paths ...string) []string {
	var covering []string
	for _, path := range paths {
		path = resolve(path)
		if path == "" {
			continue
		}
		if !s.anyInside(path) {
			covering = append(covering, path)
			continue
		}
		entries, _ := os.ReadDir(path) // what cannot be listed stays hidden
		for _, e := range entries {
			if entry := filepath.Join(path, e.Name()); e.Type()&fs.ModeSymlink == 0 && !s.hasResolved(entry) {
				covering = append(covering, s.Around(entry)...)
			}
		}
	}
	return covering
}

// libraryFolders are where a program that is installed under a prefix finds its parts.
var libraryFolders = []string{"lib", "lib32", "lib64", "libexec", "include"}

// System returns a Policy with what any program needs of the machine.
func (s Secrets) System() *Policy {
	paths := []string{
		"/proc", "/sys/devices/system", "/sys/fs/cgroup", "/sys/kernel/mm",
		"/dev/random", "/dev/urandom", "/nix/store", "/gnu/store", "/snap",
	}
	for _, prefix := range []string{"/", "/usr", "/usr/local"} {
		for _, folder := range append([]string{"bin", "sbin", "share"}, libraryFolders...) {
			paths = append(paths, filepath.Join(prefix, folder))
		}
	}
	inEtc := slices.Concat(s, privateSettings())
	slices.Sort(inEtc)
	read := slices.Concat(s.Around(paths...), inEtc.Around("/etc"))
	return &Policy{Read: read, Write: []string{"/dev/null", "/dev/zero", "/dev/full"}}
}

// privateSettings lists what is in /etc that not everyone may read, but root could.
var privateSettings = sync.OnceValue(func() (private Secrets) {
	_ = filepath.WalkDir(resolve("/etc"), func(path string, e fs.DirEntry, err error) error {
		if err != nil || e.Type()&fs.ModeSymlink != 0 {
			return nil // what cannot be listed here cannot be read there
		}
		if info, err := e.Info(); err == nil && info.Mode()&0o004 == 0 {
			private = append(private, path)
		}
		return nil
	})
	return private
})

// Toolchain returns the paths that an installed program needs, wherever it is
// installed. That is the folder above its "bin", unless that one holds more than tools.
func (s Secrets) Toolchain(executable string) []string {
	home, _ := os.UserHomeDir() // there may be none
	general := []string{"/", "/usr", "/usr/local", "/opt"}
	for _, name := range []string{".local", ".cargo"} { // these keep the user's data and credentials too
		general = append(general, resolve(filepath.Join(home, name)))
	}
	paths := []string{executable}
	for _, path := range []string{executable, resolve(executable)} {
		if filepath.Base(filepath.Dir(path)) != "bin" {
			continue
		}
		prefix := resolve(filepath.Dir(filepath.Dir(path)))
		if !slices.Contains(general, prefix) && !s.hasResolved(prefix) && !s.anyInside(prefix) {
			paths = append(paths, prefix)
			continue
		}
		for _, folder := range libraryFolders {
			paths = append(paths, filepath.Join(prefix, folder))
		}
	}
	return s.Around(paths...)
}
