package importer

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"cpjudge/judge/check"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/statement"
	"cpjudge/judge/problem"
)

// readStatement fills in d with what a statement tells.
func readStatement(d *Draft, src statement.Source) error {
	p, err := statement.Read(src)
	if err != nil {
		return err
	}
	d.kind, d.title = "a statement", p.Title
	d.comments = slices.DeleteFunc([]string{p.Title, p.URL}, func(line string) bool { return line == "" })
	for _, words := range p.Draft {
		d.comments = append(d.comments, spec.Line("input", words...))
	}
	if p.Interactive {
		d.keepConversations(p.Samples)
	} else {
		for _, sample := range p.Samples {
			d.addExample(sample.Input, sample.Output)
		}
	}
	d.spec.Limits, d.spec.Signature, d.spec.Input = p.Limits, p.Signature, p.Input
	d.takeChecker(p.Checker, p.Notes)
	return d.setFiles(p.InputFile, p.OutputFile)
}

// takeChecker takes what package statement has found. The checker may be nil.
func (d *Draft) takeChecker(checker *check.Checker, notes []string) {
	if checker != nil {
		d.spec.Checkers = []problem.Checker{{Builtin: *checker}}
	}
	for _, note := range notes {
		d.notef("%s", note)
	}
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

var notInFileName = lazy.Regexp(`[^\pL\pN]+`)

// vagueNames are names of files that say nothing of the problem in them.
var vagueNames = []string{"problem", "statement", "readme", "readme-en", "index"}

// FileName proposes a name for the problem file, without an extension: from
// the title, or else from what was read. It has only letters, digits and hyphens.
func (d *Draft) FileName() string {
	if name := slug(d.title); name != "" {
		return name
	}
	source := strings.TrimSuffix(d.name, filepath.Ext(d.name))
	if slices.Contains(vagueNames, slug(filepath.Base(source))) {
		source = filepath.Dir(source)
	}
	return cmp.Or(slug(filepath.Base(source)), "problem")
}

func slug(words string) string {
	const longest = 50
	letters := []rune(strings.Trim(notInFileName().ReplaceAllString(strings.ToLower(words), "-"), "-"))
	return strings.TrimRight(string(letters[:min(len(letters), longest)]), "-")
}
