package files

import (
	"os"
	"path/filepath"
	"strings"
)

// UserConfigFile returns the path of a file in XDG_CONFIG_HOME or ~/.config, on every system. If only
// macOS's own folder for such files has it, that one counts. It is "" for a user who has no home.
func UserConfigFile(name string) string {
	home, err := os.UserHomeDir()
	dir := os.Getenv("XDG_CONFIG_HOME")
	if !filepath.IsAbs(dir) { // that standard has a relative path ignored
		if err != nil {
			return ""
		}
		dir = filepath.Join(home, ".config")
	}
	usual, onMac := filepath.Join(dir, name), filepath.Join(home, "Library", "Application Support", name)
	if err == nil && !Exists(usual) && Exists(onMac) {
		return onMac
	}
	return usual
}

// UserCacheDir is os.UserCacheDir, but ignores a relative XDG path.
func UserCacheDir() (string, error) {
	if dir, err := os.UserCacheDir(); err == nil {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(home, ".cache"), nil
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
