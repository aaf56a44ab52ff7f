package build

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/lexer"
)

// An ambiguity is a program that could start in several places. It is not a compile
// error: the user must say which of them the real judge would take.
type ambiguity struct {
	candidates []string
	advice     string
}

func (a *ambiguity) Error() string {
	return fmt.Sprintf("it could start in %s: %s", strings.Join(a.candidates, " or "), a.advice)
}

// putMainFirst finds the file in which a folder's program starts.
func (s *source) putMainFirst() {
	candidates := s.entryFiles()
	if len(candidates) > 1 {
		var names []string
		for _, f := range candidates {
			names = append(names, f.name)
		}
		s.unsettled = &ambiguity{names, "submit one of them, or make it the only one called main"}
	}
	if len(candidates) == 1 {
		main := slices.IndexFunc(s.files, func(f file) bool { return f.name == candidates[0].name })
		s.files[0], s.files[main] = s.files[main], s.files[0]
	}
}

// startIn has the program start in the named file or class, if one is named.
func (s *source) startIn(entry string) error {
	if entry == "" {
		return nil
	}
	s.unsettled = nil
	if s.lang.family().startsInClass {
		s.class = entry
		return nil
	}
	main := slices.IndexFunc(s.files, func(f file) bool {
		return f.name == entry || stem(f.name) == entry || strings.EqualFold(stem(f.name)+"Kt", entry)
	})
	if main < 0 {
		return fmt.Errorf("it has no source %s to start in", entry)
	}
	s.files[0], s.files[main] = s.files[main], s.files[0]
	return nil
}

// entryFiles returns the files of a folder that have the best claim to be its main one.
func (s *source) entryFiles() []file {
	if named := filesWhere(s.files, isNamedMain); len(named) > 0 {
		return named
	}
	if s.lang.compilesTogether() {
		return filesWhere(s.files, s.lang.hasMain) // the others are compiled with it, wherever it stands
	}
	imported := map[string]bool{"__init__.py": true} // it only marks a package
	for _, f := range s.files {
		for _, name := range s.lang.importsOf(f) {
			imported[name] = imported[name] || name != f.name
		}
	}
	if roots := filesWhere(s.files, func(f file) bool { return !imported[f.name] }); len(roots) > 0 {
		return roots
	}
	return s.files
}

// Starts returns those of some sources in dir, of any languages, in which a program could start: the ones
// that no other imports and, if there are such, that have a main or read the input. It never returns none.
func (c *Config) Starts(dir string, names []string) []string {
	imported, hasEntry := map[string]bool{}, map[string]bool{}
	for _, name := range names {
		lang, err := c.languageOf(name, nil, Request{})
		if err != nil {
			continue // it may be a script
		}
		f := file{name: name}
		f.data, _ = readCode(filepath.Join(dir, name)) // its build reports the error
		for _, other := range lang.importsOf(f) {
			imported[other] = imported[other] || other != name
		}
		hasEntry[name] = lang.Entry.Match(f.data) && !lang.compilesTogether() || lang.hasMain(f)
	}
	for _, ruledOut := range []func(string) bool{
		func(name string) bool { return imported[name] },
		func(name string) bool { return !hasEntry[name] },
	} {
		if left := slices.DeleteFunc(slices.Clone(names), ruledOut); len(left) > 0 {
			names = left
		}
	}
	return names
}

var (
	// typedMain is the main of C and its kin, wherever it stands on its line.
	typedMain = lazy.Regexp(`\b(?:int|signed|void|auto|int32_t)\s+main\s*\(`)
	// optionalCode is what the preprocessor may leave out, often a main that tests a library.
	optionalCode = lazy.Regexp(`(?ms)^[ \t]*#\s*if.*?^[ \t]*#\s*endif`)
	goIgnored    = lazy.Regexp(`(?m)^//go:build\s+ignore\b`)
)

// hasMain reports whether the compiler is sure to find a main in f.
func (l *Language) hasMain(f file) bool {
	code := optionalCode().ReplaceAll([]byte(cmp.Or(l.family().syntax, lexer.C).Blank(string(f.data))), nil)
	return (l.Entry.Match(code) || typedMain().Match(code)) && !goIgnored().Match(f.data)
}

func filesWhere(files []file, keep func(file) bool) []file {
	return slices.DeleteFunc(slices.Clone(files), func(f file) bool { return !keep(f) })
}

// isNamedMain accepts main.cpp, Main.java and __main__.py alike.
func isNamedMain(f file) bool { return strings.EqualFold(strings.Trim(stem(f.name), "_"), "main") }

func stem(name string) string { return strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)) }

// compilesTogether reports whether the compiler is given all of a folder's sources, and not just the main one.
func (l *Language) compilesTogether() bool { return slices.Contains(l.Compile, "{sources}") }
