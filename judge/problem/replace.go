package problem

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
)

// Replace gives a case the data that change makes of it, while no other process edits the
// problem. A nil answer is none. What does not differ is not written. The case stays where
// it is, unless the problem file cannot hold it any more. An input that another case has is refused.
func (p *Problem) Replace(name string, change func(old Case) (input, answer []byte, err error)) (Case, error) {
	err := p.editAndFinish(func() error {
		old, err := p.Case(name)
		if err == nil {
			err = p.checkStored(old)
		}
		if err != nil {
			return err
		}
		input, answer, err := change(old)
		if err != nil {
			return err
		}
		return p.replace(old, input, answer)
	})
	if err != nil {
		return Case{}, err
	}
	return p.Case(name)
}

// A replacement is a case's new data, and what it takes to store it.
type replacement struct {
	whole   []archive.Section // the input, and any answer
	changed []archive.Section // those of them that differ
	dropped []string          // the answers that it is to lose
}

func (p *Problem) replace(old Case, input, answer []byte) error {
	var r replacement
	include := func(file string, was *Data, data []byte, tidy func(string, []byte) []byte) (differs bool) {
		if !was.is(data) {
			data = tidy(old.Name, data)
			differs = !was.is(data)
		}
		r.whole = append(r.whole, archive.Section{Name: file, Data: data})
		if differs {
			r.changed = append(r.changed, archive.Section{Name: file, Data: data})
		}
		return differs
	}
	if include(old.files.Input, &old.Input, input, p.inputFor) {
		twin, err := p.findTwin(old.Name, true, input)
		if err != nil {
			return err
		}
		if twin != nil && twin.Name != old.Name {
			return fmt.Errorf("duplicate input: case %s already has it", twin.Name)
		}
	}
	if answer == nil {
		r.dropped = old.files.Answers
	} else {
		include(old.answerFile(), old.Answer, answer, p.answerFor)
	}
	switch {
	case r.changed == nil && r.dropped == nil:
		return nil
	case old.line == 0:
		return r.storeIn(old.dir)
	case p.store.archive.HasFolder(old.answerFile()) && answer != nil:
		return fmt.Errorf("%s: case %s cannot have an answer: %s is a folder", p.Path, old.Name, old.answerFile())
	}
	return p.replaceArchived(old, r)
}

// is reports whether there is data, and it has exactly these bytes.
func (d *Data) is(data []byte) bool {
	rest := remainder(data)
	return d != nil && d.Copy(&rest, false) == nil && len(rest) == 0
}

// storeIn changes a case's files in their folder. Everything is written before any of them changes.
func (r replacement) storeIn(dir string) error {
	if len(r.changed) == 0 {
		for _, file := range slices.Backward(r.dropped) { // or a spare answer would come into use
			if err := os.Remove(filepath.Join(dir, file)); err != nil {
				return err
			}
		}
		return nil
	}
	path, data := filepath.Join(dir, r.changed[0].Name), bytes.NewReader(r.changed[0].Data)
	if !files.Exists(path) { // a new answer, which is the last
		return files.Create(path, data)
	}
	r.changed = r.changed[1:]
	return files.ReplaceAfter(path, data, func() error { return r.storeIn(dir) })
}

func (p *Problem) replaceArchived(old Case, r replacement) error {
	remove, holds := map[string]bool{}, true
	for _, file := range r.dropped {
		remove[file] = true
	}
	for _, s := range r.changed {
		remove[s.Name], holds = true, holds && archive.HoldsText(s.Data)
	}
	var size, oldSize Size
	for _, s := range r.whole {
		size += Size(len(s.Data))
		if was := p.store.archive.Section(s.Name); was != nil {
			oldSize += Size(len(was.Data))
		}
	}
	if holds && (size <= maxArchived || oldSize > maxArchived) {
		if edited := p.store.archive.Edit(remove, r.changed...); Size(len(edited)) <= maxFileSize {
			return files.Replace(p.Path, bytes.NewReader(edited))
		}
	}
	return p.moveToFolder(old, r.whole)
}

// moveToFolder swaps a case's sections for files in one step. The files are recorded as
// removed for as long as the problem file is unchanged, so until then they are not seen.
func (p *Problem) moveToFolder(old Case, sections []archive.Section) error {
	if p.hasStray(old.files.Name) {
		return fmt.Errorf("the problem file cannot hold case %s, and %s has a file of that name",
			old.Name, p.store.folders[0])
	}
	stamps, temps := map[string]string{}, map[string]string{}
	for _, s := range sections {
		path, err := filepath.Abs(filepath.Join(p.store.folders[0], s.Name))
		if err != nil {
			return err
		}
		temp := files.TempName(path)
		defer os.Remove(temp)
		if err := writeData(temp, &Data{Bytes: s.Data}); err != nil {
			return text.PathError(path, err)
		}
		stamps[stampAs(temp, path)], temps[path] = path, temp
	}
	if err := p.recordRemoval(p.store.archive.Edit(nil), stamps); err != nil {
		return err
	}
	for path, temp := range temps {
		if err := os.Rename(temp, path); err != nil {
			return err
		}
	}
	remove := map[string]bool{old.files.Input: true}
	for _, file := range old.files.Answers {
		remove[file] = true
	}
	return files.Replace(p.Path, bytes.NewReader(p.store.archive.Edit(remove)))
}
