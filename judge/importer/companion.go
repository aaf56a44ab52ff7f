package importer

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/statement"
)

// A companionMessage is one problem as Competitive Companion sends it.
type companionMessage struct {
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

func isCompanion(data []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) && bytes.Contains(data, []byte(`"tests"`))
}

func readCompanion(d *Draft, raw []byte) (m companionMessage, err error) {
	if err := json.Unmarshal(raw, &m); err != nil {
		return m, fmt.Errorf("not a Competitive Companion message: %w", err)
	}
	if m.Name == "" {
		return m, errors.New("not a Competitive Companion message: it has no name")
	}
	d.kind, d.title = "Competitive Companion", m.Name
	for _, comment := range []string{m.Name, m.Group, m.URL} {
		if comment != "" {
			d.comments = append(d.comments, comment)
		}
	}
	if err := d.setLimits(m.TimeLimit/1000, m.MemoryLimit, 0); err != nil {
		return m, err
	}
	if err := d.setCompanionFiles(m); err != nil {
		return m, err
	}
	samples := d.companionSamples(m)
	if m.Interactive {
		d.keepConversations(samples)
		return m, nil
	}
	for _, sample := range samples {
		d.addExample(sample.Input, sample.Output)
	}
	checker, notes, err := statement.CheckerFor(m.URL, samples)
	d.takeChecker(checker, notes)
	return m, err
}

// anyText and oneCharacter are the parts of the extension's patterns for file names that are not plain text.
var anyText, oneCharacter = lazy.Regexp(`\.\*`), lazy.Regexp(`\[(.)\]|\\(.)`)

func (d *Draft) setCompanionFiles(m companionMessage) error {
	var input, output string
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
			d.notef("the site takes an uploaded output: " +
				"remove the \"files\" line if your solution uses stdin and stdout")
		} else {
			d.notef("the input file is named by a pattern, which is not carried over: the input comes on stdin")
		}
	}
	return d.setFiles(input, output)
}

// entities are all that a browser writes for the text of an element.
var entities = []string{"&nbsp;", " ", "&lt;", "<", "&gt;", ">", "&amp;", "&"}

// companionSamples decodes the samples if the extension has sent them as HTML, as it does for some sites.
func (d *Draft) companionSamples(m companionMessage) []statement.Sample {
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
			d.notef("HTML entities in the samples, such as &nbsp; or &lt;, are read as their characters")
		}
		samples = append(samples, decoded)
	}
	return samples
}

var entity = lazy.Regexp(`&(?:nbsp|lt|gt|amp);`)
