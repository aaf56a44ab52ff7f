// Package template writes the source that a solution starts from: a whole
// program (builtin, or the user's own), or the stub of a problem's method.
// It also writes the start of a checker, an interactor, a generator or a brute force, and a whole validator.
package template

import (
	"embed"
	"fmt"
	"path/filepath"
	"slices"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/problem"
)

//go:embed builtin
var builtin embed.FS

// A Template starts solutions in one language.
type Template struct {
	Extension string

	language, family string
	program          []byte // nil if the language has none
}

// Load finds the template of a language.
func Load(config *build.Config, name string) (*Template, error) {
	lang, err := config.Language(name)
	if err != nil {
		return nil, err
	}
	t := &Template{Extension: extensionOf(config, lang), language: name, family: string(lang.Family)}
	for key := range config.Templates() {
		if _, err := config.Language(key); err != nil {
			return nil, fmt.Errorf("%s: templates: %w", config.Path, err)
		}
	}
	if path := config.Templates()[name]; path != "" {
		if t.program, err = readOwn(path, filepath.Dir(config.Path)); err != nil {
			return nil, fmt.Errorf("%s: the template for %s: %w", config.Path, name, err)
		}
		return t, nil
	}
	for _, file := range []string{name, t.family, ownerOf(config, t.Extension)} {
		if program, err := builtin.ReadFile("builtin/" + file + ".txt"); err == nil {
			t.program = program
			break
		}
	}
	return t, nil
}

// ownerOf returns the name of the language that an extension chooses.
func ownerOf(config *build.Config, extension string) string {
	hasIt := func(l *build.Language) bool { return slices.Contains(l.Extensions, extension) }
	return config.Languages[slices.IndexFunc(config.Languages, hasIt)].Name
}

// extensionOf prefers one that chooses this language, and not an earlier one that shares it.
func extensionOf(config *build.Config, lang *build.Language) string {
	earlier := config.Languages[:slices.Index(config.Languages, lang)]
	for _, extension := range lang.Extensions {
		hasIt := func(l *build.Language) bool { return slices.Contains(l.Extensions, extension) }
		if !slices.ContainsFunc(earlier, hasIt) {
			return extension
		}
	}
	return lang.Extensions[0]
}

func readOwn(path, configDir string) ([]byte, error) {
	return text.ReadFile(files.InSettings(configDir, path), 16*units.MiB)
}

// For returns the source for a problem, and notes on it for the user.
func (t *Template) For(p *problem.Problem) (code []byte, notes []string) {
	if p.Signature != nil {
		if d, ok := dialects[t.family]; ok {
			s := stubFor(p)
			return []byte(d.source(s)), s.notes
		}
		notes = append(notes, "methods cannot be called in "+t.language+", so it is a whole program that reads stdin")
	}
	if t.program == nil {
		notes = append(notes, "it is empty: name a file for "+t.language+" under templates in the configuration")
	}
	return t.program, notes
}
