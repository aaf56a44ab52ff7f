package class

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/build"
)

// The limits on one entry.
const (
	maxCode   = 16 * units.MiB
	maxZipped = 64 * units.MiB // its zips are held in memory
	maxFiles  = 1000           // of code
	maxNested = 3              // zips within zips
)

// Judge finds the entry's program and submits it, to be built as src says. An entry that
// cannot be judged is CE. The error is for what is wrong with the problem or the machine.
func (e Entry) Judge(ctx context.Context, session *judge.Session, languages *build.Config, src judge.Source,
	opts judge.Options,
) (judge.Result, error) {
	dir, err := files.TempDir()
	if err != nil {
		return judge.Result{}, err
	}
	defer os.RemoveAll(dir)
	refused := func(cause error) (judge.Result, error) {
		if errors.Is(cause, syscall.ENOSPC) {
			return judge.Result{}, cause
		}
		return judge.Result{Verdict: judge.CE, Message: text.Escape(cause.Error())}, nil
	}
	found, err := e.copyProgram(dir, languages)
	if err != nil {
		return refused(err)
	}
	src.Path, src.Name, src.Entry = filepath.Join(dir, found.path), path.Join(e.Name, found.path), found.entry
	if found.path == e.Name {
		src.Name = e.Name
	}
	result, err := session.Submit(ctx, src, opts)
	if build.IsDeclined(err) {
		if _, own := session.Build(ctx, src); build.IsDeclined(own) { // or else it was the checker
			return refused(fmt.Errorf("not judged: %w", own))
		}
	}
	result.Guesses = append(result.Guesses, found.guesses...)
	return result, err
}

// A program is what to submit of an entry's copy.
type program struct {
	path, entry string // as in a judge.Source
	guesses     []string
}

// copyProgram copies the entry's code into dir. Its error tells why there is not exactly one program.
func (e Entry) copyProgram(dir string, languages *build.Config) (program, error) {
	members, err := unzipped(e.members)
	if err != nil {
		return program{}, err
	}
	sources := sourcesAmong(members)
	if len(sources) == 0 {
		return program{}, noProgram(members)
	}
	code := slices.Concat(sources, where(members, func(m member) bool { return supportName().MatchString(m.path) }))
	if len(code) > maxFiles {
		return program{}, fmt.Errorf("more than %d files of code", maxFiles)
	}
	var written []string // the sources that are not blank
	room := maxCode
	for i, m := range code {
		data, err := m.read(&room, maxCode)
		if err == nil {
			err = writeNew(filepath.Join(dir, m.copyName()), data)
		}
		if err != nil {
			return program{}, text.PathError(m.path, err)
		}
		if i < len(sources) && len(bytes.TrimSpace(text.Clean(data))) > 0 {
			written = append(written, m.copyName())
		}
	}
	if written == nil {
		return program{}, errors.New("empty: there is nothing in " + listed(sources))
	}
	found, err := choose(languages.Starts(dir, written), len(sources) > 1)
	if len(where(members, member.isZip)) > 0 {
		found.guesses = append(found.guesses, "a zip beside its code was not opened")
	}
	return found, err
}

// choose takes the only place where a program could start, or else the one that is called main.
func choose(starts []string, severalSources bool) (program, error) {
	mains := where(starts, func(name string) bool { return strings.HasPrefix(stem(name), "main") })
	start := starts[0]
	switch {
	case !severalSources:
		return program{path: start}, nil
	case len(starts) == 1:
		found := program{path.Dir(start), path.Base(start), []string{"of its sources, it starts in " + start}}
		if path.Ext(start) == ".java" {
			found.entry = "" // that would be a class, which the build finds
		}
		return found, nil
	case len(mains) == 1 && stem(mains[0]) == "main":
		return program{path: mains[0], guesses: []string{mains[0] + " was judged, of " + listed(starts)}}, nil
	case len(starts) == 2:
		return program{}, errors.New("two programs: " + listed(starts))
	}
	return program{}, fmt.Errorf("%d programs: %s", len(starts), listed(starts))
}

// unzipped returns the files that a person meant to hand in. Zips are opened until some code appears.
func unzipped(members []member) ([]member, error) {
	room := maxZipped
	for depth := 0; ; depth++ {
		var kept []member
		for _, m := range members {
			parts := strings.Split(m.path, "/")
			if slices.Contains(parts, "..") {
				return nil, fmt.Errorf("%s leads outside its zip", m.path)
			}
			if !m.mode.IsDir() && !slices.ContainsFunc(parts, isClutter) {
				kept = append(kept, m)
			}
		}
		zips := where(kept, member.isZip)
		if len(zips) == 0 || depth == maxNested || len(sourcesAmong(kept)) > 0 {
			return kept, nil
		}
		members = slices.DeleteFunc(kept, member.isZip)
		for _, m := range zips {
			data, err := m.read(&room, maxZipped)
			if err != nil {
				return nil, text.PathError(m.path, err)
			}
			archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
			if err != nil {
				return nil, fmt.Errorf("%s is damaged, or is no zip", m.path)
			}
			prefix := ""
			if len(zips) > 1 {
				prefix = m.path + "/"
			}
			members = append(members, listZip(archive, prefix)...)
		}
	}
}

var (
	// A repository's tests and packaging have both such a name and such words. A solution may have either.
	testName  = lazy.Regexp(`(?:^|[^a-zA-Z])(?:conf)?test|Test|\.spec\.|(?:^|/)setup\.py$`)
	testWords = lazy.Regexp(`(?i)(?:unit|py|g|doc|node:)test|[jxn]unit|"testing"|catch2|catch\.hpp|subprocess|` +
		`child_process|setuptools|def test|\bexpect\(|\bassert`)
	// supportName matches what a build may need besides the sources.
	supportName = lazy.Regexp(`\.(?:h|hh|hpp|hxx|inc|inl|tpp)$|(?:^|/)(?:go\.mod|package\.json)$`)
)

// sourcesAmong leaves out tests, and takes scripts only for lack of a known language.
func sourcesAmong(members []member) []member {
	isTest := func(m member) bool { return testName().MatchString(m.path) && testWords().Match(m.head()) }
	sources := where(members, member.isSource)
	if len(sources) == 0 {
		sources = where(members, member.isScript)
	}
	if len(members) == 1 {
		return sources
	}
	return slices.DeleteFunc(sources, isTest)
}

func noProgram(members []member) error {
	switch {
	case len(members) == 0:
		return errors.New("empty")
	case slices.ContainsFunc(members, func(m member) bool { return path.Ext(m.path) == ".ipynb" }):
		return errors.New("only a notebook: " + listed(members))
	}
	return errors.New("found no program, only " + listed(members))
}

func writeNew(path string, data []byte) error {
	if files.Exists(path) {
		return errors.New("two files have that name")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o600)
}

// stem is in lower case.
func stem(name string) string {
	return strings.ToLower(strings.TrimSuffix(path.Base(name), path.Ext(name)))
}

func where[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return !keep(item) })
}

// listed names the first few.
func listed[T string | member](all []T) string {
	const most = 4
	var names []string
	for _, item := range all[:min(len(all), most)] {
		names = append(names, fmt.Sprint(item))
	}
	if len(all) > most {
		names = append(names, "…")
	}
	return strings.Join(names, ", ")
}
