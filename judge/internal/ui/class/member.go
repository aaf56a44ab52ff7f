package class

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/build"
)

// A member is a file or a folder, on disk or in a zip. A link is never followed.
type member struct {
	path string // with slashes; a zip's may hold ".."
	mode fs.FileMode
	open func() (io.ReadCloser, error)
}

func (m member) top() string {
	top, _, _ := strings.Cut(m.path, "/")
	return top
}

var toolsOwn = []string{"node_modules", "venv", "site-packages", "CMakeFiles", "Thumbs.db", "desktop.ini"}

// isClutter reports a name that a tool has made, and no person.
func isClutter(name string) bool {
	return name != ".." && (files.IsHidden(name) || files.IsScratch(name) || slices.Contains(toolsOwn, name))
}

func failing(err error) func() (io.ReadCloser, error) {
	return func() (io.ReadCloser, error) { return nil, err }
}

// listFolder lists all that is in root's folder dir, except the paths to skip.
func listFolder(root, dir string, skip []string) ([]member, error) {
	entries, err := os.ReadDir(filepath.Join(root, dir))
	var members []member
	for _, e := range entries {
		onDisk := filepath.Join(root, dir, e.Name())
		isSkipped := func(path string) bool { return files.Same(path, onDisk) }
		m := member{path.Join(dir, e.Name()), e.Type(), func() (io.ReadCloser, error) { return os.Open(onDisk) }}
		if m.mode&fs.ModeSymlink == 0 && slices.ContainsFunc(skip, isSkipped) {
			continue
		}
		members = append(members, m)
		if e.IsDir() && !isClutter(e.Name()) {
			inside, err := listFolder(root, m.path, skip)
			if members = append(members, inside...); err != nil {
				members = append(members, member{m.path + "/(a folder that cannot be read)", 0, failing(err)})
			}
		}
	}
	return members, err
}

// listZip puts prefix before each path.
func listZip(archive *zip.Reader, prefix string) []member {
	const encrypted = 1
	var members []member
	for _, f := range archive.File {
		parts := strings.FieldsFunc(f.Name, func(r rune) bool { return r == '/' || r == '\\' })
		parts = slices.DeleteFunc(parts, func(part string) bool { return part == "." })
		m := member{prefix + strings.Join(parts, "/"), f.Mode(), f.Open}
		if f.Flags&encrypted != 0 {
			m.open = failing(errors.New("it needs a password"))
		}
		if strings.HasSuffix(f.Name, `\`) {
			m.mode = fs.ModeDir
		}
		if len(parts) > 0 {
			members = append(members, m)
		}
	}
	return members
}

// head returns the start of a file, or nothing if it cannot be read.
func (m member) head() []byte {
	if !m.mode.IsRegular() {
		return nil
	}
	content, err := m.open()
	if err != nil {
		return nil
	}
	defer content.Close()
	head, _ := io.ReadAll(io.LimitReader(content, 4096))
	return head
}

// String adds what the member is, if it is no ordinary file.
func (m member) String() string {
	switch {
	case m.mode&fs.ModeSymlink != 0:
		return m.path + " (a link)"
	case !m.mode.IsRegular():
		return m.path + " (a special file)"
	}
	return m.path
}

func (m member) isZip() bool    { return strings.EqualFold(path.Ext(m.path), ".zip") }
func (m member) isScript() bool { return bytes.HasPrefix(m.head(), []byte("#!/")) }
func (m member) isSource() bool { return hasSourceEnding(m.copyName()) }

func hasSourceEnding(name string) bool { return build.IsSourceEnding(strings.ToLower(path.Ext(name))) }

// copyName is a path that any compiler can take, without the ".txt" that an editor has added to a source.
func (m member) copyName() string {
	name, ending := printable(m.path), path.Ext(m.path)
	if bare := strings.TrimSuffix(name, ending); strings.EqualFold(ending, ".txt") && hasSourceEnding(bare) {
		return bare
	}
	return name
}

func printable(name string) string {
	return strings.Map(func(r rune) rune {
		if r == utf8.RuneError || !unicode.IsPrint(r) {
			return '_'
		}
		return r
	}, name)
}

// read takes the file's size from the room that is left of a limit.
func (m member) read(room *units.Size, limit units.Size) ([]byte, error) {
	switch {
	case m.mode&fs.ModeSymlink != 0:
		return nil, errors.New("it is a link, which is not followed")
	case !m.mode.IsRegular():
		return nil, errors.New("it is a special file")
	}
	content, err := m.open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	data, err := io.ReadAll(io.LimitReader(content, int64(*room)+1))
	if err != nil {
		return nil, fmt.Errorf("it is damaged (%w)", err)
	}
	if *room -= units.Size(len(data)); *room < 0 {
		return nil, fmt.Errorf("too large: the limit for an entry is %v", limit)
	}
	return data, nil
}
