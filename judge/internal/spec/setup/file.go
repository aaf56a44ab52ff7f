package setup

import (
	"bytes"
	"encoding/base64"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
)

// A File is a file, or a folder that stands for all that it holds.
type File struct {
	Name string // as the script gives it
	Path string
}

// A Member is one file that a File stands for.
type Member struct {
	Name string // the one that a program finds it by
	Path string
}

// encoded ends the name of a file that a problem file could not hold as it is.
const encoded = ".base64"

// Encode returns the name and the content under which a Member reads as name and data.
func Encode(name string, data []byte) (string, []byte) {
	const bytesPerLine = 57
	var lines []byte
	for chunk := range slices.Chunk(data, bytesPerLine) {
		lines = append(base64.StdEncoding.AppendEncode(lines, chunk), '\n')
	}
	return name + encoded, lines
}

// IsEncoded reports whether a file of this name would be decoded.
func IsEncoded(name string) bool { return strings.HasSuffix(name, encoded) }

// Members lists the files that f stands for.
func (f File) Members() ([]Member, error) {
	dir, names := filepath.Dir(f.Path), []string{filepath.Base(f.Path)}
	if files.IsDir(f.Path) {
		var err error
		if names, err = files.List(f.Path); err != nil {
			return nil, err
		}
		dir = f.Path
	}
	members := make([]Member, len(names))
	for i, name := range names {
		members[i] = Member{Name: strings.TrimSuffix(name, encoded), Path: filepath.Join(dir, name)}
	}
	return members, nil
}

// CopyTo writes the file's content to w.
func (m Member) CopyTo(w io.Writer) error {
	f, err := os.Open(m.Path)
	if err != nil {
		return text.PathError(m.Path, err)
	}
	defer f.Close()
	var content io.Reader = f
	if IsEncoded(m.Path) {
		content = base64.NewDecoder(base64.StdEncoding, f)
	}
	if _, err := io.Copy(w, content); err != nil {
		return text.PathError(m.Name, err)
	}
	return nil
}

// Bytes returns the file's content.
func (m Member) Bytes() ([]byte, error) {
	var content bytes.Buffer
	err := m.CopyTo(&content)
	return content.Bytes(), err
}
