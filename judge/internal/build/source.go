package build

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/files"
	"cpjudge/judge/internal/text"
	"cpjudge/judge/internal/units"
)

const maxSource = 16 * units.MiB

// A source is the user's code, read once.
type source struct {
	lang   *Language
	dir    string // absolute
	files  []file // the main one first
	folder bool
}

type file struct {
	name string // relative to its folder
	data []byte
}

// A MissingError says that this machine cannot run a source's language.
type MissingError struct{ Reason string }

func (e *MissingError) Error() string { return e.Reason }

// scripts is the "language" of a problem package's program that brings its own build and run scripts.
var scripts = &Language{
	Name:    "scripts",
	Compile: words{"/bin/sh", "-c", "test ! -f build || exec /bin/sh build"},
	Run:     words{"/bin/sh", "-c", `exec "$0" "$@"`, "{out}/src/run"},
	Family:  scriptsFamily,
}

// readSource finds the language of the file or folder at path. For a file
// that needs no building, it returns the command that runs it instead.
func (b *Builder) readSource(path string, r Request) (*source, []string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, nil, text.PathError(r.Name, err)
	}
	if info.IsDir() {
		src, err := b.readFolder(path, r)
		return src, nil, err
	}
	head, err := files.Head(path, 256)
	if err != nil {
		return nil, nil, text.PathError(r.Name, err)
	}
	lang, err := b.choose(path, shebang(head), r)
	switch {
	case err != nil:
		return nil, nil, err
	case lang != nil:
		data, err := text.ReadFile(path, maxSource)
		return &source{lang: lang, dir: filepath.Dir(path), files: []file{{filepath.Base(path), data}}}, nil, err
	case len(shebang(head)) > 0:
		return nil, append(shebang(head), path), nil
	case bytes.HasPrefix(head, []byte("\x7fELF")) || info.Mode()&0o111 != 0 && bytes.IndexByte(head, 0) >= 0:
		return nil, []string{path}, nil
	}
	return nil, nil, &MissingError{fmt.Sprintf("%s: no known language, nor an executable (see 'cpjudge help languages')", r.Name)}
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

// choose returns the language of a file, or nil.
func (b *Builder) choose(path string, interpreter []string, r Request) (*Language, error) {
	if r.Language != "" {
		return b.Config.Language(r.Language)
	}
	var candidates []*Language
	for _, lang := range b.Config.Languages {
		if slices.Contains(lang.Extensions, filepath.Ext(path)) {
			if len(interpreter) > 0 && lang.Shebang.Match([]byte(interpreter[0])) {
				return lang, nil
			}
			candidates = append(candidates, lang)
		}
	}
	for _, name := range slices.Concat(r.Prefer, b.Config.settings.Prefer) {
		lang, err := b.Config.Language(name)
		if err != nil {
			return nil, err
		}
		if slices.Contains(candidates, lang) && installed(lang) {
			return lang, nil
		}
	}
	if len(candidates) == 0 {
		return nil, nil
	}
	return candidates[0], nil
}

func (b *Builder) readFolder(dir string, r Request) (*source, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, text.PathError(r.Name, err)
	}
	src := &source{dir: dir, folder: true}
	if slices.ContainsFunc(entries, func(e os.DirEntry) bool { return !e.IsDir() && (e.Name() == "build" || e.Name() == "run") }) {
		src.lang = scripts
		return src, filepath.WalkDir(dir, func(path string, e os.DirEntry, err error) error {
			if err != nil || e.IsDir() {
				return err
			}
			return src.read(strings.TrimPrefix(path, dir+"/"))
		})
	}
	languages := map[*Language][]string{}
	for _, e := range entries {
		lang, err := b.choose(e.Name(), nil, r)
		if err != nil {
			return nil, err
		}
		if lang != nil && slices.Contains(lang.Extensions, filepath.Ext(e.Name())) &&
			!e.IsDir() && e.Name()[0] != '.' && !strings.HasSuffix(e.Name(), "_test.go") {
			languages[lang] = append(languages[lang], e.Name())
			// A Go package stays one whatever lies beside it.
			if src.lang == nil || src.lang.Family != goFamily {
				src.lang = lang
			}
		}
	}
	if src.lang == nil || len(languages) > 1 && src.lang.Family != goFamily {
		return nil, &MissingError{r.Name + ": a folder must hold sources of one known language"}
	}
	for _, name := range languages[src.lang] {
		if err := src.read(name); err != nil {
			return nil, err
		}
	}
	main := max(0, slices.IndexFunc(src.files, func(f file) bool {
		return strings.EqualFold(strings.Trim(strings.TrimSuffix(f.name, filepath.Ext(f.name)), "_"), "main")
	}))
	src.files[0], src.files[main] = src.files[main], src.files[0]
	return src, nil
}

func (s *source) read(name string) error {
	data, err := text.ReadFile(filepath.Join(s.dir, name), maxSource)
	s.files = append(s.files, file{name, data})
	return err
}
