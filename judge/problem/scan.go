package problem

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/spec/casefile"
)

// archivedCases returns the cases in the problem file, and notes what else in it looks like one.
func (p *Problem) archivedCases() ([]Case, error) {
	a := p.store.archive
	names := make([]string, len(a.Sections))
	for i, s := range a.Sections {
		names[i] = s.Name
	}
	mentioned := p.scriptWords()
	groups, rest := casefile.Pair(names)
	// A lone DATA.IN that the script names is only a file of the script's.
	groups = slices.DeleteFunc(groups, func(g casefile.Group) bool {
		return g.Answers == nil && casefile.HasCapitals(g.Input) && mentioned[path.Base(g.Input)]
	})
	cases := make([]Case, len(groups))
	var unused []casefile.Unused
	for i, g := range groups {
		input := a.Section(g.Input)
		cases[i] = Case{Name: g.Name, Input: Data{Bytes: input.Data}, line: input.Line, files: g}
		if len(g.Answers) > 1 && !casefile.HasCapitals(g.Input) && !casefile.HasCapitals(g.Answers[1]) {
			return nil, fmt.Errorf("%s:%d: duplicate answer: case %s has both %s and %s", p.Path,
				max(a.Section(g.Answers[0]).Line, a.Section(g.Answers[1]).Line),
				g.Name, casefile.Answer, casefile.AltAnswer)
		}
		if len(g.Answers) > 0 {
			cases[i].Answer = &Data{Bytes: a.Section(g.Answers[0]).Data}
		}
		unused = append(unused, g.Spare()...)
	}
	interactive := strings.Contains(p.Script(), "interact")
	for _, file := range rest {
		isKeptAsText := interactive && conversation().MatchString(file)
		if !mentioned[path.Base(file)] && casefile.Resembles(file) && !isKeptAsText {
			unused = append(unused, casefile.Stray(file))
		}
	}
	for i, u := range unused {
		unused[i].File = fmt.Sprintf("%s:%d: %s", p.Path, a.Section(u.File).Line, u.File)
	}
	p.noteUnused(append(unused, p.mistypedMarkers(a.NearMarkers)...))
	return cases, nil
}

// conversation matches the files in which import keeps the samples of an interactive problem.
var conversation = lazy.Regexp(`^sample/\d+-(?:in|out)put\.txt$`)

func (p *Problem) mistypedMarkers(near []archive.NearMarker) []casefile.Unused {
	var unused []casefile.Unused
	for _, m := range near {
		unused = append(unused, casefile.Unused{
			File: fmt.Sprintf("%s:%d: %s", p.Path, m.Line, m.Name),
			Why:  fmt.Sprintf(`its line is read as data, since a marker is written "-- %s --"`, m.Name),
		})
	}
	return unused
}

// scriptWords returns the words of the script's commands, with paths taken apart.
func (p *Problem) scriptWords() map[string]bool {
	separates := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`'"/=<>|&;()`, r) }
	words := map[string]bool{}
	for line := range strings.Lines(p.Script()) {
		for word := range strings.FieldsFuncSeq(line, separates) {
			if word[0] == '#' {
				break
			}
			words[word] = true
		}
	}
	return words
}

// notData matches the notes and programs that people keep with their cases.
var notData = lazy.Regexp(`(?i)(?:^|/)(?:readme|license|makefile|thumbs\.db|desktop\.ini)[^/]*$|` +
	`\.(?:md|pdf|sh|py|c|cc|cpp|h|go|rs|java|js|ya?ml|json)$`)

// casesIn returns the cases in a folder, and notes what else in it looks like one.
func (p *Problem) casesIn(dir string) ([]Case, error) {
	names, passed, err := files.Survey(dir)
	if err != nil {
		return nil, err
	}
	groups, rest := casefile.Pair(names)
	cases := make([]Case, len(groups))
	unused := casefile.Unlisted(passed)
	explained := map[string]bool{}
	for _, u := range unused {
		explained[u.File] = true
	}
	for i, g := range groups {
		for len(g.Answers) > 1 && casefile.IsCompiled(dir, g.Answers[1]) {
			g.Answers = slices.Delete(g.Answers, 1, 2)
		}
		cases[i] = Case{Name: g.Name, Input: Data{Path: filepath.Join(dir, g.Input)}, dir: dir, files: g}
		if len(g.Answers) > 0 {
			cases[i].Answer = &Data{Path: filepath.Join(dir, g.Answers[0])}
		}
		unused = append(unused, g.Spare()...)
	}
	isOwn := len(p.store.folders) > 0 && dir == p.store.folders[0] // so it has no other purpose
	for _, file := range rest {
		if name, part := casefile.Split(file); part != casefile.None && isOwn {
			p.store.strays[name] = true
		}
		isSuspect := casefile.Resembles(file) || isOwn && !notData().MatchString(file) && !explained[file]
		if isSuspect && !casefile.IsCompiled(dir, file) {
			unused = append(unused, casefile.Stray(file))
		}
	}
	for i, u := range unused {
		unused[i].File = filepath.Join(dir, u.File)
	}
	p.noteUnused(unused)
	return cases, nil
}

// noteMisnamedFolders points out folders that were meant to be PROBLEM.cases.
func (p *Problem) noteMisnamedFolders() {
	own := p.store.folders[0]
	parent, stem := filepath.Split(strings.TrimSuffix(own, ".cases"))
	if strings.EqualFold(filepath.Ext(stem), ".txtar") {
		stem = strings.TrimSuffix(stem, filepath.Ext(stem))
	}
	endings := []string{".cases", ".Cases", ".CASES", ".case", ".txtar.cases"}
	// Reading all of a large parent for each problem in it would be quadratic, so the likely names are tried too.
	names := someNames(filepath.Clean(parent))
	for _, ending := range endings {
		names = append(names, stem+ending, strings.ToLower(stem)+ending, strings.ToUpper(stem)+ending)
	}
	for _, name := range names {
		if !slices.ContainsFunc(endings, func(ending string) bool { return strings.EqualFold(name, stem+ending) }) {
			continue
		}
		dir := filepath.Join(parent, name)
		owner := strings.TrimSuffix(dir, ".cases") + ".txtar"
		if files.IsDir(dir) && !files.Same(dir, own) && !files.Exists(owner) && !p.scriptWords()[name] {
			p.notef("%s is not used: the problem's folder is called %s", dir, filepath.Base(own))
		}
	}
}

// someNames returns the names in a folder, or a few hundred of them.
func someNames(dir string) []string {
	f, err := os.Open(dir)
	if err != nil {
		return nil
	}
	defer f.Close()
	names, _ := f.Readdirnames(500) // they are only for a note
	return names
}

func (p *Problem) noteUnused(unused []casefile.Unused) {
	for _, note := range casefile.Notes(unused) {
		p.notef("%s", note)
	}
}
