package build

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// errNoLanguage never reaches the user: whoever gets it tries the file as an executable.
var errNoLanguage = errors.New("no known language")

// languageOf chooses a file's language. Of those that share its extension, a
// "#!" line decides first, then the preferences, then the configuration's order.
func (c *Config) languageOf(path string, interpreter []string, r Request) (*Language, error) {
	if r.Language != "" {
		return c.Language(r.Language)
	}
	if !slices.ContainsFunc(c.Languages, func(lang *Language) bool { return lang.claimsExactly(path) }) {
		path = strings.ToLower(path)
	}
	var candidates []*Language
	for _, lang := range c.Languages {
		if !lang.claimsExactly(path) {
			continue
		}
		if len(interpreter) > 0 && lang.Shebang.Match([]byte(interpreter[0])) {
			return lang, nil
		}
		candidates = append(candidates, lang)
	}
	for _, name := range slices.Concat(r.Prefer, c.settings.Prefer) {
		lang, err := c.Language(name)
		if err != nil {
			return nil, err
		}
		if slices.Contains(candidates, lang) && lang.installed() {
			return lang, nil
		}
	}
	if len(candidates) == 0 {
		return nil, errNoLanguage
	}
	for _, lang := range candidates[1:] {
		if lang.family().standsIn && !candidates[0].installed() && lang.installed() {
			return lang, nil
		}
	}
	return candidates[0], nil
}

// languageOfFolder returns the one language of a folder, and the names of its sources.
func (c *Config) languageOfFolder(entries []fs.DirEntry, r Request) (*Language, []string, error) {
	var (
		chosen *Language
		firsts []string // a file of each language
	)
	names := map[*Language][]string{}
	for _, e := range entries {
		lang, err := c.languageOf(e.Name(), nil, r)
		if errors.Is(err, errNoLanguage) {
			continue
		}
		if err != nil {
			return nil, nil, err
		}
		if !lang.isSource(e) {
			continue
		}
		if names[lang] == nil {
			firsts = append(firsts, e.Name())
		}
		names[lang] = append(names[lang], e.Name())
		if chosen == nil || !chosen.family().claimsFolder {
			chosen = lang
		}
	}
	if chosen == nil || len(names) > 1 && !chosen.family().claimsFolder {
		reason := r.Name + ": a folder must hold sources of one known language"
		if chosen != nil {
			reason += ", not " + strings.Join(firsts, " and ")
		}
		return nil, nil, &MissingError{reason}
	}
	return chosen, names[chosen], nil
}

// claimsExactly comes first in choosing a language, since .C is C++ and .c is C.
func (l *Language) claimsExactly(path string) bool {
	return slices.Contains(l.Extensions, filepath.Ext(path))
}

func (l *Language) hasExtensionOf(path string) bool {
	return l.claimsExactly(path) || l.claimsExactly(strings.ToLower(path))
}

// isSource reports whether a folder's entry belongs to its program.
func (l *Language) isSource(e fs.DirEntry) bool {
	if e.IsDir() || strings.HasPrefix(e.Name(), ".") || !l.hasExtensionOf(e.Name()) {
		return false
	}
	isTest := l.family().isTest
	return isTest == nil || !isTest(e.Name())
}

// directCommand returns the command that runs a file of no known language.
func directCommand(path, name string) ([]string, error) {
	head, err := readHead(path, name)
	if err != nil {
		return nil, err
	}
	if interpreter := shebang(head); len(interpreter) > 0 {
		return append(interpreter, path), nil
	}
	if isBinary(path, head) {
		return []string{path}, nil
	}
	const reason = ": no known language, nor an executable (see 'cpjudge help languages')"
	return nil, &MissingError{name + reason}
}

// isBinary accepts an ELF file even without permission to execute it, so that
// the error names the missing permission and not an unknown language.
func isBinary(path string, head []byte) bool {
	if bytes.HasPrefix(head, []byte("\x7fELF")) {
		return true
	}
	info, err := os.Stat(path)
	return err == nil && info.Mode()&0o111 != 0 && bytes.IndexByte(head, 0) >= 0
}

// shebang returns the interpreter and arguments of a "#!" line, without env.
func shebang(code []byte) []string {
	line, _, _ := bytes.Cut(code, []byte("\n"))
	rest, ok := bytes.CutPrefix(line, []byte("#!"))
	if !ok {
		return nil
	}
	command := strings.Fields(string(rest))
	for len(command) > 1 && (filepath.Base(command[0]) == "env" || command[0] == "-S") {
		command = command[1:]
	}
	return command
}
