package librarychecker

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/setter/expect"
	"cpjudge/judge/internal/spec/casefile"
)

type solution struct {
	Name     string
	Expect   string
	AllowWA  bool `toml:"allow_wa"`
	AllowRE  bool `toml:"allow_re"`
	AllowTLE bool `toml:"allow_tle"`
	Function bool // it is built with grader/grader.cpp
}

func (r *reader) addSolutions() error {
	solutions := r.Solutions
	if reference := path.Base(referenceSource); !slices.Contains(solutions, solution{Name: reference}) {
		solutions = append([]solution{{Name: reference}}, solutions...)
	}
	for _, s := range solutions {
		label, err := s.label()
		if err != nil {
			return err
		}
		if label.Source, err = r.embedSolution(s); err != nil {
			return err
		}
		r.labels = append(r.labels, label)
	}
	r.noteUnlisted(solutions)
	return nil
}

// embedSolution returns the program's name in the archive. A function becomes a folder, with its grader.
func (r *reader) embedSolution(s solution) (string, error) {
	source := path.Join("sol", s.Name)
	if !s.Function {
		return archiveName(source), r.embedSource(source, source)
	}
	folder := path.Join("function", strings.TrimSuffix(s.Name, path.Ext(s.Name)))
	if err := r.embedSource(source, path.Join(folder, "solution.cpp")); err != nil {
		return "", err
	}
	return archiveName(folder), r.embedSource("grader/grader.cpp", path.Join(folder, "grader.cpp"))
}

// label is met if the expected verdict occurs, and no other but AC and the allowed ones.
func (s solution) label() (expect.Expectation, error) {
	// The problem's own tools set no limit on memory or output.
	verdicts := map[string]expect.Verdicts{
		"AC": {expect.AC}, "WA": {expect.WA, expect.OLE}, "TLE": {expect.TLE}, "RE": {expect.RE, expect.MLE},
	}
	allowed := expect.Verdicts{expect.AC}
	for i, isAllowed := range []bool{s.AllowWA, s.AllowRE, s.AllowTLE} {
		if isAllowed {
			allowed = append(allowed, verdicts[[]string{"WA", "RE", "TLE"}[i]]...)
		}
	}
	label := expect.Expectation{Optional: true, Want: verdicts[s.Expect], Allow: allowed}
	switch {
	case s.Expect == "" && len(allowed) == 1:
		label.Want, label.Allow = allowed, nil
	case s.Expect == "":
		label.Want, label.Allow = allowed, allowed[:1]
	case label.Want == nil:
		return label, fmt.Errorf("info.toml: %s expects %q, which is not AC, WA, TLE or RE", s.Name, s.Expect)
	}
	return label, nil
}

// noteUnlisted names the sources and the inputs that info.toml leaves out.
func (r *reader) noteUnlisted(solutions []solution) {
	used := map[string]bool{}
	for _, s := range solutions {
		used[path.Join("sol", s.Name)] = true
	}
	for _, c := range r.spec.Cases {
		used[path.Join("gen", filepath.Base(c.Input.Path))] = true
	}
	var unused []casefile.Unused
	names, _ := files.List(r.dir) // all that is needed has been read
	for _, name := range names {
		folder, ending := path.Dir(name), path.Ext(name)
		isCandidate := (folder == "gen" || folder == "sol") && slices.Contains([]string{".cpp", ".py", ".in"}, ending)
		if isCandidate && !used[name] && !r.embedded[archiveName(name)] {
			unused = append(unused, casefile.Unused{File: name, Why: "info.toml does not list it"})
		}
	}
	r.notes.Add(casefile.Notes(unused)...)
}
