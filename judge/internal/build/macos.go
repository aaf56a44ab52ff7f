package build

import (
	_ "embed"
	"os"
	"path/filepath"
)

// This file has what C and C++ need on macOS, whose g++ is clang with libc++.

//go:embed embedded/stdc++.h
var wholeLibrary []byte

// supplyHeader writes our bits/stdc++.h into dir, and returns the flags that make a C++ compiler find it.
// The compiler looks there last, so one that has the header keeps its own, and nothing need be detected.
func (l *Language) supplyHeader(dir string) ([]string, error) {
	if !l.family().precompiles {
		return nil, nil
	}
	if err := os.Mkdir(filepath.Join(dir, "bits"), 0o777); err != nil {
		return nil, err
	}
	return []string{"-idirafter", dir}, os.WriteFile(filepath.Join(dir, "bits", "stdc++.h"), wholeLibrary, 0o666)
}

// stackFlags link for a stack of 512 MiB, the most that arm64 takes. No limit can give more than 64 MiB there.
func (l *Language) stackFlags(system string) []string {
	if system != "darwin" || !l.family().likeGCC {
		return nil
	}
	return []string{"-Wl,-stack_size,0x20000000"}
}
