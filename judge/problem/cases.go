package problem

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/spec/casefile"
	"cpjudge/judge/internal/spec/recipe"
)

// A Case is one test. One that a gen line declares has no data until judge.Session.Make has made it.
type Case struct {
	Name   string
	Input  Data
	Answer *Data // nil if it has none

	line  int            // of its input in the archive; 0 for a case in a folder
	dir   string         // the folder that it was found in
	files casefile.Group // its sections, or its files in dir

	generator *recipe.Generator // nil for a stored case
}

// Data is an input or an answer: the file at Path if that is set, and otherwise Bytes.
type Data struct {
	Bytes []byte
	Path  string
	// Recipe, if set, is how the data is yet to be made. Until then, reading it is an error.
	//
	// Deprecated: this is for the judge's own use. Call Case.IsGenerated.
	Recipe *recipe.Input
}

// Copy writes the data to w: as the clean file would be if tidy is set, and otherwise byte for byte.
func (d Data) Copy(w io.Writer, tidy bool) error {
	if d.Recipe != nil {
		return d.Recipe.Unmade()
	}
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

// Where says where a case is stored or declared, as "file:line" or a path.
func (p *Problem) Where(c Case) string {
	switch {
	case c.IsGenerated():
		return c.generator.Where(p.Path)
	case c.line == 0:
		return cmp.Or(c.Input.Path, p.Path)
	}
	return fmt.Sprintf("%s:%d", p.Path, c.line)
}

// IncludeFolder adds the cases in a folder, unless they are there already.
func (p *Problem) IncludeFolder(dir string) error {
	if name, inArchive := strings.CutPrefix(dir, p.store.extracted+"/"); inArchive && p.store.extracted != "" {
		if hidden := p.beside(name); files.IsDir(hidden) && !p.includes(hidden) {
			p.notef("%s is not used: the problem file has a folder of that name too", hidden)
		}
		return nil
	}
	if p.includes(dir) {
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

func (p *Problem) includes(dir string) bool {
	return slices.ContainsFunc(p.store.folders, func(known string) bool { return files.Same(known, dir) })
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
	renameClashes(p.Cases)
	if len(p.Cases) > maxCases {
		return fmt.Errorf("%s: %d cases are more than the limit of %d", p.Path, len(p.Cases), maxCases)
	}
	slices.SortStableFunc(p.Cases, p.order)
	for i := 1; i < len(p.Cases); i++ {
		if first, second := p.Cases[i-1], p.Cases[i]; first.Name == second.Name {
			if second.IsGenerated() { // its line is the one to change
				first, second = second, first
			}
			return fmt.Errorf("%s: duplicate case name %q: %s has it too",
				p.Where(first), first.Name, p.Where(second))
		}
	}
	return nil
}

// renameClashes calls a case such as 2.IN by its whole file name if another is called 2.
// Release 1 did not read such files, so the clash must not make the problem fail to open.
func renameClashes(cases []Case) {
	hasCapitals := func(c Case) bool { return casefile.HasCapitals(c.files.Input) }
	if !slices.ContainsFunc(cases, hasCapitals) {
		return
	}
	taken := map[string]bool{}
	for _, c := range cases {
		if !hasCapitals(c) {
			taken[c.Name] = true
		}
	}
	for i, c := range cases {
		if !hasCapitals(c) {
			continue
		}
		name := c.Name
		if taken[name] {
			name = c.files.Input
		}
		for n := 2; taken[name]; n++ {
			name = fmt.Sprint(c.files.Input, "-", n)
		}
		cases[i].Name, taken[name] = name, true
	}
}
