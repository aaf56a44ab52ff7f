package files

import (
	"os"
	"path/filepath"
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
