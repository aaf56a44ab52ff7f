package statement

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"cpjudge/judge/internal/base/rule/ruletest"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// An example is a statement in testdata. The file after it, named "want", has the report that it must give.
// There "..." stands for any part of a line, to shorten long notes.
type example struct {
	name    string
	source  Source
	want    string
	pattern *regexp.Regexp
}

func readTestdata(t testing.TB) (all []example) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for pair := range slices.Chunk(archive.Files, 2) {
			name := strings.TrimSuffix(filepath.Base(path), ".txtar") + "/" + pair[0].Name
			if len(pair) < 2 || pair[1].Name != "want" {
				t.Fatalf("%s has no want after it", name)
			}
			want := string(pair[1].Data)
			pattern := regexp.MustCompile(`\A` + strings.ReplaceAll(regexp.QuoteMeta(want), `\.\.\.`, ".*") + `\z`)
			all = append(all, example{name, Source{Name: name, Data: pair[0].Data}, want, pattern})
		}
	}
	return all
}

// noLimits is left out of reports, since nearly every example would have it.
const noLimits = "the statement does not give both limits; the defaults are 2 s and 256 MiB"

// guessedLimit is left out too, with its limit, since every method would have it.
const guessedLimit = "the statement gives no time limit, so 10 s is our guess"

// report reads a statement and returns the result, a line for each fact. In a sample, "⏎" parts the lines.
func report(src Source) string {
	p, err := Read(src)
	if err != nil {
		return fmt.Sprintln("error", err)
	}
	var lines, caveats []string
	if p.Title != "" {
		lines = append(lines, "title "+p.Title)
	}
	if p.URL != "" {
		lines = append(lines, "url "+p.URL)
	}
	if p.Interactive {
		lines = append(lines, "interactive")
	}
	if p.Signature != nil {
		caveats, p.Signature.Notes = p.Signature.Notes, nil
	}
	if slices.Contains(p.Notes, guessedLimit) {
		p.Limits.Time = 0
	}
	lines = append(lines, declarationsOf(p)...)
	if p.Numbers != nil {
		lines = append(lines, "numbers "+strings.Join(p.Numbers, " "))
	}
	oneLine := func(data string) string { return strings.ReplaceAll(strings.TrimSuffix(data, "\n"), "\n", "⏎") }
	for _, sample := range p.Samples {
		lines = append(lines, strings.TrimSpace("sample "+oneLine(sample.Input)+" → "+oneLine(sample.Output)))
	}
	for _, note := range p.Notes {
		if slices.Contains(caveats, note) {
			lines = append(lines, "caveat "+note)
		} else if note != noLimits && note != guessedLimit {
			lines = append(lines, "note "+note)
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

func declarationsOf(p *Problem) []string {
	s := spec.Spec{
		Limits: p.Limits, InputFile: p.InputFile, OutputFile: p.OutputFile, Signature: p.Signature, Input: p.Input,
	}
	if p.Checker != nil {
		s.Checkers = []problem.Checker{{Builtin: *p.Checker}}
	}
	return s.Declarations()
}

func TestStatements(t *testing.T) {
	for _, e := range readTestdata(t) {
		t.Run(e.name, func(t *testing.T) {
			if got := report(e.source); !e.pattern.MatchString(got) {
				t.Errorf("got:\n%swant:\n%s", got, e.want)
			}
		})
	}
}

func TestEveryRuleIsNeeded(t *testing.T) {
	var examples []ruletest.Example
	for _, e := range readTestdata(t) {
		passes := func() bool { return e.pattern.MatchString(report(e.source)) }
		examples = append(examples, ruletest.Example{Text: string(e.source.Data), Passes: passes})
	}
	examples = append(examples, siteExamples()...)
	ruletest.Hold(t, examples, "statement", "statement/document")
}

func TestAMissingLimitIsNoted(t *testing.T) {
	for limits, want := range map[string]bool{
		"": true, "time limit 1s": true, "memory limit 9 MB": true, "time limit 1s, memory limit 9 MB": false,
	} {
		p := importText(t, limits+"\nSample Input\n1\nSample Output\n2")
		if slices.Contains(p.Notes, noLimits) != want {
			t.Errorf("%q: the notes are %q", limits, p.Notes)
		}
	}
}
