package problem

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/files"
	"cpjudge/judge/internal/text"
)

// A Case is one test.
type Case struct {
	Name   string
	Input  Data
	Answer *Data // nil if it has none

	line int // of its input in the archive; 0 for a case in a folder
}

// Data is an input or an answer: the file at Path if that is set, and otherwise Bytes.
type Data struct {
	Bytes []byte
	Path  string
}

// Copy writes the data to w: as the clean file would be if tidy is set, and otherwise byte for byte.
func (d Data) Copy(w io.Writer, tidy bool) error {
	var r io.ReadSeeker = bytes.NewReader(d.Bytes)
	if d.Path != "" {
		f, err := os.Open(d.Path)
		if err != nil {
			return text.PathError(d.Path, err)
		}
		defer f.Close()
		r = f
	}
	if tidy {
		return text.CopyClean(w, r)
	}
	_, err := io.Copy(w, r)
	return err
}

// Where says where a case is stored, as "file:line" or a path.
func (p *Problem) Where(c Case) string {
	if c.line == 0 {
		return cmp.Or(c.Input.Path, p.Path)
	}
	return fmt.Sprintf("%s:%d", p.Path, c.line)
}

// The endings of a case's files.
const (
	inputPart     = ".in"
	answerPart    = ".ans"
	altAnswerPart = ".out"
)

var parts = []string{inputPart, answerPart, altAnswerPart}

// splitCaseFile returns an empty part for a file that belongs to no case.
func splitCaseFile(file string) (name, part string) {
	part = path.Ext(file)
	name = strings.TrimSuffix(file, part)
	if !slices.Contains(parts, part) || name == "" || strings.HasSuffix(name, "/") {
		return file, ""
	}
	return name, part
}

func (p *Problem) archivedCases() ([]Case, error) {
	var cases []Case
	index := map[string]int{}
	for _, s := range p.store.archive.Sections {
		if name, part := splitCaseFile(s.Name); part == inputPart {
			index[name] = len(cases)
			cases = append(cases, Case{Name: name, Input: Data{Bytes: s.Data}, line: s.Line})
		}
	}
	for _, s := range p.store.archive.Sections {
		name, part := splitCaseFile(s.Name)
		switch i, ok := index[name]; {
		case part == "" || part == inputPart:
		case ok && cases[i].Answer != nil:
			return nil, fmt.Errorf("%s:%d: duplicate answer: case %s has both %s and %s",
				p.Path, s.Line, name, answerPart, altAnswerPart)
		case ok:
			cases[i].Answer = &Data{Bytes: s.Data}
		case !bytes.Contains(p.store.archive.Script, []byte(path.Base(s.Name))):
			p.notef("%s:%d: %s is not used: there is no %s", p.Path, s.Line, s.Name, name+inputPart)
		}
	}
	return cases, nil
}

func (p *Problem) casesIn(dir string) ([]Case, error) {
	names, err := files.List(dir)
	if err != nil {
		return nil, err
	}
	present := make(map[string]bool, len(names))
	for _, file := range names {
		present[file] = true
	}
	var cases []Case
	removed := p.removedFiles()
	for _, file := range names {
		name, part := splitCaseFile(file)
		c := Case{Name: name, Input: Data{Path: filepath.Join(dir, file)}}
		if part == answerPart && !present[name+inputPart] && removed[stamp(c.Input.Path)] == "" {
			p.notef("%s is not used: there is no %s beside it", c.Input.Path, name+inputPart)
		}
		if part != inputPart || len(removed) > 0 && removed[stamp(c.Input.Path)] != "" {
			continue
		}
		for _, part := range []string{altAnswerPart, answerPart} {
			if present[name+part] {
				c.Answer = &Data{Path: filepath.Join(dir, name+part)}
			}
		}
		cases = append(cases, c)
	}
	return cases, nil
}

// IncludeFolder adds the cases in a folder, unless they are there already.
func (p *Problem) IncludeFolder(dir string) error {
	if p.store.extracted != "" && strings.HasPrefix(dir, p.store.extracted) ||
		slices.ContainsFunc(p.store.folders, func(known string) bool { return files.Same(known, dir) }) {
		return nil
	}
	cases, err := p.casesIn(dir)
	if err != nil {
		return err
	}
	entries, _ := os.ReadDir(dir) // casesIn has read it
	isFile := func(e os.DirEntry) bool { return !e.IsDir() && e.Name()[0] != '.' }
	if len(cases) == 0 && slices.ContainsFunc(entries, isFile) {
		p.notef("%s adds no cases: it holds no NAME.in ('cpjudge import' knows other namings)", dir)
	}
	p.store.folders = append(p.store.folders, dir)
	return p.include(cases)
}

// SortAsText makes the cases run in the order 1, 10, 2, as the ICPC package format has it.
func (p *Problem) SortAsText() {
	p.textOrder = true
	p.Cases = slices.SortedStableFunc(slices.Values(p.Cases), p.order)
}

func (p *Problem) order(a, b Case) int {
	if p.textOrder {
		return slices.Compare(strings.Split(a.Name, "/"), strings.Split(b.Name, "/"))
	}
	return files.NaturalOrder(a.Name, b.Name)
}

func (p *Problem) include(cases []Case) error {
	p.Cases = slices.Concat(p.Cases, cases)
	if len(p.Cases) > maxCases {
		return fmt.Errorf("%s: %d cases are more than the limit of %d", p.Path, len(p.Cases), maxCases)
	}
	slices.SortStableFunc(p.Cases, p.order)
	for i := 1; i < len(p.Cases); i++ {
		if first, second := p.Cases[i-1], p.Cases[i]; first.Name == second.Name {
			return fmt.Errorf("%s: duplicate case name %q: %s has it too",
				p.Where(first), first.Name, p.Where(second))
		}
	}
	return nil
}
