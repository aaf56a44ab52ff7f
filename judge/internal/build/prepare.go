package build

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/spec/setup"
)

// prepare returns the source as the problem has it built: confined, and with its included
// files. If that takes a copy, the caller must remove it, even after an error.
func (c *Config) prepare(src *source, r Request) (_ *source, err error) {
	src.lang = src.lang.without(r.Setup.Undefined)
	includes, original := c.includesFor(src.lang, r.Setup.Includes), src
	switch {
	case r.Confinement != nil:
		src, err = src.confined(r.Confinement, r.Signature)
	case includes != nil:
		src, err = src.copied()
	}
	if err != nil {
		return original, err
	}
	if r.Setup.OwnFiles && src.folder {
		owner := original
		if r.Confinement != nil {
			owner = src // which has none of the problem's files
		}
		if src.data, err = owner.ownData(); err != nil {
			return src, err
		}
	}
	if err := src.startIn(r.Entry); err != nil {
		return src, fmt.Errorf("%s: %w", r.Name, err)
	}
	if includes == nil {
		src.caveat = noneIncluded(r.Setup.Includes)
		return src, nil
	}
	data, err := src.include(includes)
	if err != nil {
		return src, err
	}
	src.data = append(src.data, data...)
	if r.Confinement == nil {
		linkNeighbours(src.copyRoot, original.dir) // last, so that nothing is written through a link
	}
	return src, nil
}

// ownData returns the files of a folder that are neither code nor a problem's.
func (s *source) ownData() ([]setup.Member, error) {
	members, err := setup.File{Path: s.dir}.Members()
	members = slices.DeleteFunc(members, func(m setup.Member) bool {
		return s.isCode(m.Name) || !files.IsRegular(m.Path) ||
			slices.Contains(problemEndings, strings.ToLower(filepath.Ext(m.Path)))
	})
	if len(members) > maxOwnFiles {
		return nil, fmt.Errorf("%s: more than %d files belong to it, and each case needs a copy", s.dir, maxOwnFiles)
	}
	return members, err
}

// without returns the language with no flag that defines one of the names.
func (l *Language) without(names []string) *Language {
	if len(names) == 0 || l == scripts {
		return l
	}
	changed := *l
	for _, name := range names {
		changed.Flags, changed.Run = changed.Flags.without(name), changed.Run.without(name)
	}
	return &changed
}

func (w words) without(name string) words {
	var kept words
	for i := 0; i < len(w); i++ {
		flag, _, _ := strings.Cut(w[i], "=")
		switch {
		case flag == "-D"+name || flag == "-define:"+name:
		case flag == "--cfg" && i+1 < len(w) && w[i+1] == name:
			i++
		default:
			kept = append(kept, w[i])
		}
	}
	return kept
}
