package files

import (
	"os"
	"path/filepath"
	"strings"
)

// UserConfigDir is os.UserConfigDir, but ignores a relative XDG path, as that standard asks.
func UserConfigDir() (string, error) { return userDir(os.UserConfigDir, ".config") }

// UserCacheDir is the same for os.UserCacheDir.
func UserCacheDir() (string, error) { return userDir(os.UserCacheDir, ".cache") }

func userDir(standard func() (string, error), inHome string) (string, error) {
	if dir, err := standard(); err == nil {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(home, inHome), nil
}

// InSettings returns what a path stands for in a file of settings in dir: it may be relative, or begin with "~/".
func InSettings(dir, path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		return filepath.Join(os.Getenv("HOME"), rest)
	}
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}
