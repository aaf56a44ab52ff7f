package problem

import (
	"bytes"
	"fmt"

	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/base/files"
)

// Replace gives a case the data that change makes of it, while no other process edits the
// problem. A nil answer is none. What does not differ is not written. The case stays where
// it is, unless the problem file cannot hold it any more. An input that another case has is refused.
func (p *Problem) Replace(name string, change func(old Case) (input, answer []byte, err error)) (Case, error) {
	err := p.edit(func() error {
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
		return p.commit(change{dir: old.dir, written: r.changed, removed: old.filesIn(r.dropped...)})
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

// moveToFolder swaps a case's sections for files.
func (p *Problem) moveToFolder(old Case, sections []archive.Section) error {
	if p.hasStray(old.files.Name) {
		return fmt.Errorf("the problem file cannot hold case %s, and %s has a file of that name",
			old.Name, p.store.folders[0])
	}
	remove := map[string]bool{old.files.Input: true}
	for _, file := range old.files.Answers {
		remove[file] = true
	}
	return p.commit(change{dir: p.store.folders[0], written: sections}.with(p.store.archive.Edit(remove)))
}
