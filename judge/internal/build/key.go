package build

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// A key names a cache entry by everything that its content depends on.
type key struct{ hash hash.Hash }

func newKey(parts ...string) key { return key{sha256.New()}.add(parts...) }

func (k key) add(parts ...string) key {
	fmt.Fprint(k.hash, len(parts), " ")
	for _, part := range parts {
		fmt.Fprint(k.hash, len(part), " ", part)
	}
	return k
}

func (k key) String() string { return hex.EncodeToString(k.hash.Sum(nil)[:16]) }

// compilerVariables begin the names of environment variables that can change what a compiler makes.
var compilerVariables = []string{
	"CPATH=", "C_INCLUDE_PATH=", "CPLUS_INCLUDE_PATH=", "LIBRARY_PATH=", "GCC_", "COMPILER_PATH=", "SDKROOT=", "DEVELOPER_DIR=",
	"GO111MODULE=", "GOAMD64=", "GOARCH=", "GOARM", "GOEXPERIMENT=", "GOFLAGS=", "GOOS=", "GOROOT=", "GOTOOLCHAIN=", "GOWORK=",
	"JAVA_HOME=", "JDK_JAVAC_OPTIONS=", "RUSTC_",
}

func environment(prefixes ...string) []string {
	return slices.Sorted(slices.Values(slices.DeleteFunc(os.Environ(), func(v string) bool {
		return !slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(v, prefix) })
	})))
}

// withEnv returns this process's environment after settings. "NAME=" removes NAME.
func withEnv(settings ...[]string) []string {
	env := os.Environ()
	for _, setting := range slices.Concat(settings...) {
		name, value, _ := strings.Cut(setting, "=")
		env = slices.DeleteFunc(env, func(v string) bool { return strings.HasPrefix(v, name+"=") })
		if value != "" {
			env = append(env, setting)
		}
	}
	return env
}

// nearest returns, for each name, the content of the closest such file in dir or above.
func nearest(dir string, names []string) []string {
	contents := make([]string, len(names))
	for i, name := range names {
		for at, below := dir, ""; at != below; at, below = filepath.Dir(at), at {
			if data, err := os.ReadFile(filepath.Join(at, name)); err == nil {
				contents[i] = "=" + string(data)
				break
			}
		}
	}
	return contents
}

// stamp changes whenever a file is written or replaced. It is empty for a missing file.
func stamp(path string) string {
	var stat unix.Stat_t
	if unix.Stat(path, &stat) != nil {
		return ""
	}
	return fmt.Sprint(stat.Ino, stat.Size, stat.Ctim.Nano())
}

// changedSince goes by the time of the last change to the inode, which no tool can set back.
func changedSince(path string, t time.Time) bool {
	var stat unix.Stat_t
	return unix.Stat(path, &stat) == nil && stat.Ctim.Nano() > t.UnixNano()
}
