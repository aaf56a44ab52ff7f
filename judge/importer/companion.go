package importer

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"cpjudge/judge/internal/text"
)

// A companionMessage is one problem as Competitive Companion sends it.
type companionMessage struct {
	Name, Group, URL string
	Interactive      bool
	TimeLimit        float64 // ms
	MemoryLimit      float64 // MiB
	Tests            []struct{ Input, Output string }
	Input, Output    struct{ Type, FileName string }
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
	d.kind = "Competitive Companion"
	for _, comment := range []string{m.Name, m.Group, m.URL} {
		if comment != "" {
			d.comments = append(d.comments, comment)
		}
	}
	if err := d.setLimits(m.TimeLimit/1000, m.MemoryLimit, 0); err != nil {
		return m, err
	}
	if m.Input.Type != "file" {
		m.Input.FileName = ""
	}
	if m.Output.Type != "file" {
		m.Output.FileName = ""
	}
	if err := d.setFiles(m.Input.FileName, m.Output.FileName); err != nil {
		return m, err
	}
	if m.Input.Type == "regex" {
		d.notef("the input file is named by a pattern, which is not carried over: the input comes on stdin")
	}
	if m.Interactive {
		// Its samples are conversations. As cases they would give verdicts that mean nothing.
		d.notef("the problem is interactive: its samples are kept as text, " +
			"and it needs an interactor and cases of its own")
		for i, test := range m.Tests {
			for name, data := range map[string]string{"input": test.Input, "output": test.Output} {
				if d.embedFile(fmt.Sprintf("sample/%d-%s.txt", i+1, name), text.Clean([]byte(data))) != nil {
					d.notef("the %s of sample %d is left out", name, i+1)
				}
			}
		}
		return m, nil
	}
	for _, test := range m.Tests {
		d.addExample(test.Input, test.Output)
	}
	d.noteDecimals()
	return m, nil
}
