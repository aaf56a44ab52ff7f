package importer

import (
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/format/draft"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/statement"
	"cpjudge/judge/problem"
)

const (
	statementKind  = "a statement"
	numbersComment = "Numbers in the statement, for stress to try: "
)

// readStatement returns the problem that a statement tells.
func readStatement(src statement.Source) (draft.Draft, error) {
	p, err := statement.Read(src)
	if err != nil {
		return draft.Draft{}, err
	}
	var notes draft.Notes
	d := draft.Draft{Kind: statementKind, Title: p.Title}
	d.Comments = slices.DeleteFunc([]string{p.Title, p.URL}, func(line string) bool { return line == "" })
	if p.Numbers != nil {
		d.Comments = append(d.Comments, numbersComment+strings.Join(p.Numbers, " "))
	}
	for _, words := range p.Draft {
		d.Comments = append(d.Comments, spec.Line("input", words...))
	}
	if p.Interactive {
		d.Programs = draft.Conversations(p.Samples, &notes)
	} else {
		d.Spec.Cases = draft.Examples(p.Samples)
	}
	d.Spec.Limits, d.Spec.Signature, d.Spec.Input = p.Limits, p.Signature, p.Input
	d.Spec.Setup.Site = p.Site
	if p.Checker != nil {
		d.Spec.Checkers = []problem.Checker{{Builtin: *p.Checker}}
	}
	notes.Add(p.Notes...)
	d.Notes = notes.All()
	d.Spec.InputFile, d.Spec.OutputFile, err = draft.Files(p.InputFile, p.OutputFile)
	return d, err
}

// hydroFacts returns the title and limits that the Hydro judge exports beside a statement, in a statement's words.
func hydroFacts(statementPath string) (title, limits string) {
	if !strings.HasPrefix(filepath.Base(statementPath), "problem") {
		return "", ""
	}
	var facts struct{ Title, Time, Memory string }
	for _, name := range []string{"problem.yaml", "testdata/config.yaml"} {
		// A file that is missing, or is another format's, only leaves the statement to speak for itself.
		if raw, err := text.ReadFile(filepath.Join(filepath.Dir(statementPath), name), units.MiB); err == nil {
			_ = yaml.Unmarshal([]byte(text.YAML(raw)), &facts)
		}
	}
	memory := strings.TrimSuffix(strings.ToLower(facts.Memory), "b") + "b"
	return facts.Title, "time limit " + facts.Time + ", memory limit " + memory + "\n"
}
