package problem

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/spec/casefile"
)

// maxCreated is how much of its cases a new problem file takes in before the rest go to its folder.
const maxCreated = units.MiB

// Create stores a new problem, from the text of a problem file and further
// cases, which it keeps byte for byte. It never replaces anything, and the
// problem appears whole or not at all.
func Create(path string, file []byte, cases []Case) error {
	return CreateContext(context.Background(), path, file, cases)
}

// CreateContext is Create that gives up, and leaves nothing behind, when ctx ends.
func CreateContext(ctx context.Context, path string, file []byte, cases []Case) error {
	if len(cases) > maxCases {
		return fmt.Errorf("%s: %d cases are more than the limit of %d", path, len(cases), maxCases)
	}
	for _, taken := range []string{path, Folder(path)} {
		if files.Exists(taken) {
			return fmt.Errorf("%s already exists: choose another name, or move it away", taken)
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return text.PathError(path, err)
	}
	a, err := archive.Parse(path, file)
	if err != nil {
		return err
	}
	staging := files.TempName(path)
	defer os.RemoveAll(staging)
	var (
		sections []archive.Section
		size     Size
	)
	for _, c := range cases {
		if err := ctx.Err(); err != nil {
			return err
		}
		if !archive.ValidName(c.Name) {
			return fmt.Errorf("%q cannot name a case", c.Name)
		}
		if small, ok := asSections(c); ok && size < maxCreated {
			sections = append(sections, small...)
			size += Size(len(small[0].Data) + len(small[len(small)-1].Data))
			continue
		}
		for part, data := range map[casefile.Part]*Data{casefile.Input: &c.Input, casefile.Answer: c.Answer} {
			if err := writeData(filepath.Join(staging, part.Of(c.Name)), data); err != nil {
				return fmt.Errorf("storing case %s: %w", c.Name, err)
			}
		}
	}
	if files.Exists(staging) {
		if err := os.Rename(staging, Folder(path)); err != nil {
			return text.PathError(Folder(path), err)
		}
		defer func() {
			if err != nil {
				_ = os.Rename(Folder(path), staging) // to be removed
			}
		}()
	}
	if err = files.Create(path, bytes.NewReader(a.Edit(nil, sections...))); errors.Is(err, fs.ErrExist) {
		err = fmt.Errorf("%s already exists", path)
	}
	return err
}

// asSections returns a case as it would stand in the archive, if it is fit to.
func asSections(c Case) ([]archive.Section, bool) {
	read := func(d Data) ([]byte, error) {
		if d.Path == "" {
			return d.Bytes, nil
		}
		return text.ReadFile(d.Path, maxArchived)
	}
	input, inputErr := read(c.Input)
	sections := []archive.Section{{Name: casefile.Input.Of(c.Name), Data: input}}
	if c.Answer == nil {
		return sections, inputErr == nil && fitsArchive(input, nil)
	}
	answer, answerErr := read(*c.Answer)
	sections = append(sections, archive.Section{Name: casefile.Answer.Of(c.Name), Data: answer})
	return sections, inputErr == nil && answerErr == nil && fitsArchive(input, answer)
}

func writeData(path string, data *Data) error {
	if data == nil {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	var r io.Reader = bytes.NewReader(data.Bytes)
	if data.Path != "" {
		f, err := os.Open(data.Path)
		if err != nil {
			return err
		}
		defer f.Close()
		r = f
	}
	return files.Write(path, r)
}
