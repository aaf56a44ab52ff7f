// Package companion reads the problems that the Competitive Companion browser
// extension sends: from a saved message, or as a server on this machine that stores each.
package companion

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/format/draft"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/statement"
	"cpjudge/judge/problem"
)

// A message is one problem as Competitive Companion sends it.
type message struct {
	Name, Group, URL string
	Interactive      bool
	TimeLimit        float64 // ms
	MemoryLimit      float64 // MiB
	Tests            []struct{ Input, Output string }
	Input, Output    struct{ Type, FileName, Pattern string }
	Batch            struct {
		ID   string
		Size int
	}
}

// MaxSize bounds a message that is sent to Listen.
const MaxSize = 32 * units.MiB

// IsMessage reports whether a text looks like a message, and not like a statement.
func IsMessage(data []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) && bytes.Contains(data, []byte(`"tests"`))
}

// Read reads a message that has been saved.
func Read(raw []byte) (draft.Draft, error) {
	m, err := parse(raw)
	if err != nil {
		return draft.Draft{}, err
	}
	return m.draft()
}

func parse(raw []byte) (m message, _ error) {
	if err := json.Unmarshal(raw, &m); err != nil {
		return m, fmt.Errorf("not a Competitive Companion message: %w", err)
	}
	if m.Name == "" {
		return m, errors.New("not a Competitive Companion message: it has no name")
	}
	return m, nil
}

func (m message) draft() (_ draft.Draft, err error) {
	var notes draft.Notes
	d := draft.Draft{Name: "the message", Kind: "Competitive Companion", Title: m.Name}
	d.Comments = slices.DeleteFunc([]string{m.Name, m.Group, m.URL}, func(line string) bool { return line == "" })
	d.Spec.Setup.Site = statement.SiteAt(m.URL)
	if d.Spec.Limits, err = draft.Limits(m.TimeLimit/1000, m.MemoryLimit, 0); err != nil {
		return d, err
	}
	if d.Spec.InputFile, d.Spec.OutputFile, err = draft.Files(m.files(&notes)); err != nil {
		return d, err
	}
	if samples := m.samples(&notes); m.Interactive {
		d.Programs = draft.Conversations(samples, &notes)
	} else {
		checker, remarks, err := statement.CheckerFor(m.URL, samples)
		if err != nil {
			return d, err
		}
		if checker != nil {
			d.Spec.Checkers = []problem.Checker{{Builtin: *checker}}
		}
		d.Spec.Cases = draft.Examples(samples)
		notes.Add(remarks...)
	}
	d.Notes = notes.All()
	return d, nil
}

// anyText and oneCharacter are the parts of the extension's patterns for file names that are not plain text.
var anyText, oneCharacter = lazy.Regexp(`\.\*`), lazy.Regexp(`\[(.)\]|\\(.)`)

// files returns the names of the files that a solution reads and writes, or "" for a standard stream.
func (m message) files(notes *draft.Notes) (input, output string) {
	if m.Output.Type == "file" {
		output = m.Output.FileName
	}
	switch m.Input.Type {
	case "file":
		input = m.Input.FileName
	case "regex": // Hacker Cup's
		name := oneCharacter().ReplaceAllString(anyText().ReplaceAllString(m.Input.Pattern, ""), "$1$2")
		if fits, _ := regexp.MatchString("^(?:"+m.Input.Pattern+")$", name); fits && spec.IsFileName(name) {
			input = name
			notes.Add("the site takes an uploaded output: " +
				"remove the \"files\" line if your solution uses stdin and stdout")
		} else {
			notes.Add("the input file is named by a pattern, which is not carried over: the input comes on stdin")
		}
	}
	return input, output
}

// entities are all that a browser writes for the text of an element.
var entities = []string{"&nbsp;", " ", "&lt;", "<", "&gt;", ">", "&amp;", "&"}

// samples decodes the samples if the extension has sent them as HTML, as it does for some sites.
func (m message) samples(notes *draft.Notes) []statement.Sample {
	var all strings.Builder
	for _, test := range m.Tests {
		all.WriteString(test.Input + "\n" + test.Output + "\n")
	}
	// HTML would have none of these characters bare. A no-break space is never meant.
	decoder := strings.NewReplacer(entities[:2]...)
	if !strings.ContainsAny(entity().ReplaceAllString(all.String(), ""), "<>&") {
		decoder = strings.NewReplacer(entities...)
	}
	var samples []statement.Sample
	for _, test := range m.Tests {
		decoded := statement.Sample{Input: decoder.Replace(test.Input), Output: decoder.Replace(test.Output)}
		if decoded != statement.Sample(test) {
			notes.Add("HTML entities in the samples, such as &nbsp; or &lt;, are read as their characters")
		}
		samples = append(samples, decoded)
	}
	return samples
}

var entity = lazy.Regexp(`&(?:nbsp|lt|gt|amp);`)
