package build

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/spec/setup"
)

const maxSource = 16 * units.MiB

// A source is the user's code, read once so that its key and its layout agree.
type source struct {
	lang   *Language
	dir    string // absolute
	files  []file // the main one first
	folder bool   // the user named dir, not a file in it
	extra  extraFlags
	cargo  *cargoTarget // nil unless Cargo builds it
	// unsettled is set while it is not known in which of a folder's files the program starts.
	unsettled *ambiguity
	// copyRoot, if set, is a temporary folder, and dir is a copy of the user's inside it.
	copyRoot string

	// What the problem has added or changed.
	included int               // how many of files are the problem's
	knownAs  map[string]string // the user's name for a file that was renamed
	class    string            // the one to start, if it is not to be found
	data     []setup.Member    // what the program is to find in its working folder
	caveat   string            // a note on these changes, which could explain a failure
}

func (s *source) main() file { return s.files[0] }

// A file is a source's name and content, whether the user's or generated.
type file struct {
	name  string // relative to its folder
	data  []byte
	stamp files.Stamp // from before data was read
}

// argument returns f's name in a form that cannot pass for a flag.
func (f file) argument() string { return "./" + f.name }

// readSource reads the file or folder at path. The error is errNoLanguage for
// a file that no language claims, which may yet be an executable.
func (c *Config) readSource(path string, r Request) (*source, error) {
	if files.IsDir(path) {
		return c.readFolder(path, r)
	}
	head, err := readHead(path, r.Name)
	if err != nil {
		return nil, err
	}
	lang, err := c.languageOf(path, shebang(head), r)
	if err != nil {
		return nil, err
	}
	src := &source{lang: lang, dir: filepath.Dir(path)}
	if err := src.add(filepath.Base(path)); err != nil {
		return nil, err
	}
	return src, nil
}

// isNamedPipe reports whether opening path could wait for ever. A pipe from the shell, as for <(…), is open already.
func isNamedPipe(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode()&fs.ModeNamedPipe != 0 &&
		!strings.HasPrefix(path, "/dev/") && !strings.HasPrefix(path, "/proc/")
}

// readHead returns enough of a file to tell what it is. Its error calls the file name.
func readHead(path, name string) ([]byte, error) {
	head, err := files.Head(path, 256)
	if err != nil {
		return nil, text.PathError(name, err)
	}
	return head, nil
}

func (c *Config) readFolder(dir string, r Request) (*source, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, text.PathError(r.Name, err)
	}
	if slices.ContainsFunc(entries, isBuildOrRunScript) {
		return readTree(dir, scripts)
	}
	lang, names, err := c.languageOfFolder(entries, r)
	if err != nil {
		return nil, err
	}
	src := &source{lang: lang, dir: dir, folder: true}
	for _, name := range names {
		if err := src.add(name); err != nil {
			return nil, err
		}
	}
	src.putMainFirst()
	return src, nil
}

// readTree takes every file under dir as a source.
func readTree(dir string, lang *Language) (*source, error) {
	src := &source{lang: lang, dir: dir, folder: true}
	err := filepath.WalkDir(dir, func(path string, e fs.DirEntry, err error) error {
		if err != nil || e.IsDir() {
			return err
		}
		return src.add(strings.TrimPrefix(path, dir+"/"))
	})
	if err != nil {
		return nil, err
	}
	return src, nil
}

func (s *source) add(name string) error {
	path := filepath.Join(s.dir, name)
	stamp := files.StampOf(path)
	data, err := readCode(path)
	if err != nil {
		return err
	}
	s.files = append(s.files, file{name: name, data: data, stamp: stamp})
	return nil
}

func readCode(path string) ([]byte, error) {
	if isNamedPipe(path) {
		return nil, fmt.Errorf("%s is a named pipe: save the source in a file", path)
	}
	return text.ReadFile(path, maxSource)
}

// changed reports whether the files differ now from when they were read.
func (s *source) changed() bool {
	return slices.ContainsFunc(s.files, func(f file) bool {
		now, _ := os.ReadFile(s.resolve(f.name))
		return !bytes.Equal(now, f.data)
	})
}
