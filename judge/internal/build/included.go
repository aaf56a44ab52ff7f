package build

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/spec/setup"
)

// includesFor returns the included files for a language: those listed under its name, or else
// under a language that it is a dialect of, or else under no language.
func (c *Config) includesFor(lang *Language, all []setup.Include) []setup.Include {
	isDialectOf := func(name string) bool {
		named, err := c.Language(name)
		return err == nil && lang.Family != "" &&
			(named.Family == lang.Family || lang.family().standsIn && slices.Equal(named.Extensions, lang.Extensions))
	}
	for _, applies := range []func(string) bool{
		func(name string) bool { return name == lang.Name },
		isDialectOf,
		func(name string) bool { return name == "" },
	} {
		found := slices.DeleteFunc(slices.Clone(all), func(i setup.Include) bool { return !applies(i.Language) })
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// noneIncluded returns a note if the problem includes files only for other languages, or else "".
func noneIncluded(all []setup.Include) string {
	var languages []string
	for _, included := range all {
		if included.Language != "" && !slices.Contains(languages, included.Language) {
			languages = append(languages, included.Language)
		}
	}
	if languages == nil {
		return ""
	}
	return "the problem has files to build a solution with, but only for " + strings.Join(languages, ", ")
}

// copied returns s in a temporary folder, with all that it imports.
func (s *source) copied() (*source, error) {
	root, err := s.snapshot().write()
	if err != nil {
		return nil, err
	}
	copied := *s
	copied.dir, copied.copyRoot = root+s.dir, root
	return &copied, nil
}

// include lays a problem's files over a source that is a copy, and returns those that are data.
func (s *source) include(includes []setup.Include) (data []setup.Member, err error) {
	var added []file
	for _, included := range includes {
		if err := s.rename(included.As); err != nil {
			return nil, err
		}
		members, err := included.Members()
		if err != nil {
			return nil, err
		}
		for _, m := range members {
			f, err := s.overwrite(m)
			switch {
			case err != nil:
				return nil, err
			case !s.isCode(f.name):
				data = append(data, m)
			case s.lang.hasExtensionOf(f.name) && filepath.Dir(f.name) == ".":
				added = append(filesWhere(added, func(other file) bool { return other.name != f.name }), f)
			}
		}
	}
	s.join(added)
	return data, nil
}

// rename gives a source of one file the name by which a grader imports it.
func (s *source) rename(name string) error {
	if name == "" || s.folder || name == s.main().name {
		return nil
	}
	if s.knownAs == nil {
		s.knownAs = map[string]string{name: s.main().name}
	}
	s.files = []file{{name: name, data: s.main().data}}
	return os.WriteFile(filepath.Join(s.dir, name), s.main().data, 0o700)
}

func (s *source) overwrite(m setup.Member) (file, error) {
	data, err := m.Bytes()
	if err != nil {
		return file{}, err
	}
	return file{name: m.Name, data: data}, savedFile{data: append([]byte{}, data...)}.write(s.resolve(m.Name), m.Path)
}

// isCode tells what a build reads from what only the running program does.
func (s *source) isCode(name string) bool {
	return s.lang.hasExtensionOf(name) || slices.Contains(headerEndings, strings.ToLower(filepath.Ext(name)))
}

// join adds included sources, and puts first the one in which the program starts.
func (s *source) join(added []file) {
	own := filesWhere(s.files, func(f file) bool {
		replaced := slices.ContainsFunc(added, func(other file) bool { return other.name == f.name })
		if replaced {
			s.caveat = fmt.Sprintf("the problem's own %s has taken the place of the solution's", f.name)
		}
		return !replaced
	})
	importsOwn := func(f file) bool {
		isOwn := func(name string) bool {
			return slices.ContainsFunc(own, func(other file) bool { return other.name == name })
		}
		return slices.ContainsFunc(s.lang.importsOf(f), isOwn)
	}
	startsProgram := importsOwn
	if s.lang.compilesTogether() {
		startsProgram = s.lang.hasMain
	}
	start := slices.IndexFunc(added, isNamedMain)
	if start < 0 {
		start = slices.IndexFunc(added, startsProgram)
	}
	s.included = len(added)
	if start >= 0 {
		s.unsettled = nil
	}
	if start < 0 && !s.lang.family().likeGCC {
		s.files = slices.Concat(own, added)
		return
	}
	if start > 0 {
		added[0], added[start] = added[start], added[0]
	}
	s.files = slices.Concat(added, own) // the last is the one whose headers a compiler reports
}
