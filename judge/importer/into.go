package importer

import (
	"bytes"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/format/draft"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
	"cpjudge/judge/script"
)

// AddTo gives the problem at path what a statement has and it lacks: input lines or their draft, a signature,
// a checker and notes. It changes no case and no line, and refuses the statement of another problem.
// The report says what was added, and what was not.
func (d *Draft) AddTo(ctx context.Context, path string) (report string, err error) {
	page := d.current()
	if page.Kind != statementKind {
		return "", fmt.Errorf("%s is not a statement, and only a statement can be added to a problem", page.Name)
	}
	var added, withheld []string
	err = script.Amend(path, func(p *problem.Problem) ([]string, error) {
		if err := misfit(ctx, page, p); err != nil {
			return nil, fmt.Errorf("%s does not fit %s, so nothing was added: %w", page.Name, path, err)
		}
		added, withheld = lacking(page, p)
		return added, ctx.Err()
	})
	if err != nil {
		return "", err
	}
	report = path + " is left as it is: " + page.Name + " has nothing that it lacks"
	if added != nil {
		report = "added to " + path + ":\n  " + strings.Join(added, "\n  ")
	}
	for _, line := range withheld {
		report += "\nnote: the problem's own checker is kept, where the statement gives: " + line
	}
	return report, nil
}

// ofLimits matches the notes on limits, which are not added.
var ofLimits = lazy.Regexp(`^[^"]*\blimits?\b`)

// lacking returns the lines to add to p, and the page's checker if p has another.
func lacking(page draft.Draft, p *problem.Problem) (lines, withheld []string) {
	own := p.Script()
	declares := func(command string) bool { // anywhere, and under any condition
		return regexp.MustCompile(`(?m)^[ \t]*(\[\S*\]\s+)*` + command + `\s`).MatchString(own)
	}
	isNew := func(line string) bool { return !strings.Contains(own, strings.TrimSpace(text.Prose([]byte(line)))) }
	for _, note := range page.Notes {
		isMoot := ofLimits().MatchString(note) || strings.Contains(note, "input lines") && declares("input") ||
			strings.Contains(note, "checker program") && declares(`checker\s+program`)
		if line := draft.NoteLine(note); isNew(line) && !isMoot {
			lines = append(lines, line)
		}
	}
	// A draft comes with its note. If that is there, so is the draft, perhaps half finished.
	isDrafted := slices.ContainsFunc(page.Notes, func(note string) bool {
		return strings.Contains(note, "only a draft") && !isNew(draft.NoteLine(note))
	})
	ofInput := slices.DeleteFunc(page.Header(), func(line string) bool {
		return !strings.HasPrefix(line, "# input ") && !strings.HasPrefix(line, "# "+numbersComment)
	})
	if !declares("input") && !isDrafted && isNew(strings.Join(ofInput, "\n")) {
		lines = append(lines, ofInput...)
	}
	for _, line := range page.Spec.Declarations() {
		switch command, _, _ := strings.Cut(line, " "); {
		case !slices.Contains([]string{"checker", "signature", "input", "site"}, command):
		case !declares(command):
			lines = append(lines, line)
		case command == "checker" && !slices.Contains(spec.Of(p).Declarations(), line):
			withheld = append(withheld, line)
		}
	}
	return lines, withheld
}

// misfit returns what shows that a page is not the statement of p.
func misfit(ctx context.Context, page draft.Draft, p *problem.Problem) error {
	if len(page.Spec.Cases) > 0 && strings.Contains(p.Script(), draft.InteractiveNote) {
		return fmt.Errorf("%s, and the statement's is not", draft.InteractiveNote)
	}
	if err := compareSamples(page.Spec.Cases, p.Cases); err != nil || page.Spec.Input == nil {
		return err
	}
	workers, err := pool.New(pool.Options{Jobs: 1})
	if err != nil {
		return err
	}
	defer workers.Close()
	session := judge.OpenIn(workers, page.Spec)
	defer session.Close()
	for _, c := range p.Cases {
		if c.IsGenerated() { // it is validated when it is made
			continue
		}
		if err := session.ValidateCase(ctx, c); err != nil {
			return fmt.Errorf("case %s breaks the statement's input lines: %w", c.Name, err)
		}
	}
	return nil
}

// compareSamples is content with a majority: a page may have samples that were not stored, or one that was misread.
func compareSamples(samples, cases []problem.Case) error {
	answers := map[string]string{}
	for _, sample := range samples {
		answers[wordsOf(sample.Input)] = wordsOf(*sample.Answer)
	}
	var same, others, unknown []string
	for _, c := range cases {
		if c.IsGenerated() || c.Answer == nil {
			continue
		}
		switch answer, isSample := answers[wordsOf(c.Input)]; {
		case isSample && answer == wordsOf(*c.Answer):
			same = append(same, c.Name)
		case isSample:
			others = append(others, c.Name)
		case strings.HasPrefix(c.Name, "example/") || strings.HasPrefix(c.Name, "sample"):
			unknown = append(unknown, c.Name)
		}
	}
	switch {
	case others != nil && len(others) >= len(same):
		return fmt.Errorf("it has another answer for case %s", others[0])
	case len(unknown) > len(same):
		return fmt.Errorf("case %s is not among its samples", unknown[0])
	}
	return nil
}

// wordsOf returns data without its layout. It is empty for what is unreadable, or too large for a sample.
func wordsOf(data problem.Data) string {
	if data.Path != "" {
		data.Bytes, _ = text.ReadFile(data.Path, units.MiB)
	}
	return string(bytes.Join(bytes.Fields(text.Clean(data.Bytes)), []byte(" ")))
}
