package reportfile

import (
	"fmt"
	"os"
	"slices"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/problem"
)

// A Set is the reports that one command was asked for.
type Set []*File

// Asked returns those of the files whose flags were given.
func Asked(all ...*File) Set {
	return slices.DeleteFunc(all, func(f *File) bool { return f.Path == "" })
}

// Prepare refuses, before anything is judged, a report that must not or cannot be written.
// The inputs are the files, and the folders of cases or sources, that the command is to read.
func (s Set) Prepare(inputs []string) error {
	for _, f := range s {
		f.inputs = inputs
	}
	places := make([]place, len(s))
	for i, f := range s {
		var err error
		if places[i], err = f.check(); err != nil {
			return f.wrap(err)
		}
		if earlier := slices.IndexFunc(places[:i], places[i].collidesWith); earlier >= 0 {
			return fmt.Errorf("--%s and --%s need a FILE each", s[earlier].Flag, f.Flag)
		}
	}
	for i, f := range s {
		if err := f.prepare(places[i]); err != nil {
			return f.wrap(err)
		}
	}
	return nil
}

func (at place) collidesWith(other place) bool {
	a, b := at.path, other.path
	return at.occupant != stream && (a == b || files.Same(a, b) || files.IsBelow(a, b) || files.IsBelow(b, a))
}

// Spare refuses a report that is one of a problem's files under another name, as an empty answer can be.
func (s Set) Spare(p *problem.Problem) error {
	for _, f := range s {
		info, err := os.Stat(f.Path)
		if err != nil || info.Size() > 0 || isStream(f.Path) {
			continue
		}
		paths := p.Sources()
		for _, c := range p.Cases {
			paths = append(paths, c.Input.Path)
			if c.Answer != nil {
				paths = append(paths, c.Answer.Path)
			}
		}
		if i := slices.IndexFunc(paths, func(path string) bool { return files.Same(path, f.Path) }); i >= 0 {
			f.inputs = append(slices.Clip(f.inputs), paths[i]) // so that not even this error is written there
			return f.wrap(fmt.Errorf("it would take the place of %s, which is to be read", paths[i]))
		}
	}
	return nil
}
