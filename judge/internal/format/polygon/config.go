package polygon

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/text"
)

// problemXML is what matters of problem.xml.
type problemXML struct {
	Names   []xmlValue `xml:"names>name"`
	Tags    []xmlValue `xml:"tags>tag"`
	Judging struct {
		InputFile  string       `xml:"input-file,attr"`
		OutputFile string       `xml:"output-file,attr"`
		RunCount   int          `xml:"run-count,attr"`
		InPercent  bool         `xml:"treat-points-from-checker-as-percent,attr"`
		Testsets   []xmlTestset `xml:"testset"`
	} `xml:"judging"`
	Resources   []xmlResource `xml:"files>resources>file"`
	Executables []xmlProgram  `xml:"files>executables>executable"`
	Checker     *xmlProgram   `xml:"assets>checker"`
	Interactor  *xmlProgram   `xml:"assets>interactor"`
	Scorer      *xmlProgram   `xml:"assets>scorer"`
	Validators  []xmlProgram  `xml:"assets>validators>validator"`
	Solutions   []xmlProgram  `xml:"assets>solutions>solution"`
}

type xmlValue struct {
	Value string `xml:"value,attr"`
}

type xmlName struct {
	Name string `xml:"name,attr"`
}

// A xmlTestset is a list of tests: the problem's, with their limits, or those of a checker or a validator.
type xmlTestset struct {
	Name          string     `xml:"name,attr"`
	TimeMillis    int64      `xml:"time-limit"`
	MemoryBytes   int64      `xml:"memory-limit"`
	Count         int        `xml:"test-count"`
	InputPattern  string     `xml:"input-path-pattern"`
	OutputPattern string     `xml:"output-path-pattern"`
	AnswerPattern string     `xml:"answer-path-pattern"`
	Tests         []xmlTest  `xml:"tests>test"`
	Groups        []xmlGroup `xml:"groups>group"`
}

type xmlTest struct {
	Command  string  `xml:"cmd,attr"`
	FromFile string  `xml:"from-file,attr"` // what the command writes, if it does not print the test
	Group    string  `xml:"group,attr"`
	Points   float64 `xml:"points,attr"`
	Verdict  string  `xml:"verdict,attr"` // of the checker or the validator that it tests

	name string // of its case
}

type xmlGroup struct {
	Name         string  `xml:"name,attr"`
	Points       float64 `xml:"points,attr"`
	Policy       string  `xml:"points-policy,attr"`
	Dependencies []struct {
		Group string `xml:"group,attr"`
	} `xml:"dependencies>dependency"`
}

// A xmlResource is a file that programs need when they are built or run.
type xmlResource struct {
	Path     string    `xml:"path,attr"`
	Type     string    `xml:"type,attr"`
	ForTypes string    `xml:"for-types,attr"`
	Stages   []xmlName `xml:"stages>stage"`
	Assets   []xmlName `xml:"assets>asset"`
}

func (r xmlResource) isForSolutions() bool {
	return slices.Contains(r.Assets, xmlName{"solution"})
}

// A xmlProgram is a solution, a generator or a helper.
type xmlProgram struct {
	Source struct {
		Path string `xml:"path,attr"`
		Type string `xml:"type,attr"`
	} `xml:"source"`
	Tag       string `xml:"tag,attr"`
	ExtraTags []struct {
		Testset string `xml:"testset,attr"`
		Group   string `xml:"group,attr"`
		Tag     string `xml:"tag,attr"`
	} `xml:"extra-tags>extra-tag"`
	Runs     []int      `xml:"runs>run"` // in which an interactor takes part
	OwnTests xmlTestset `xml:"testset"`
}

// language tells apart those that share an extension.
func (p xmlProgram) language() string {
	switch kind := p.Source.Type; {
	case kind == "python.2" || strings.HasPrefix(kind, "python.pypy2"):
		return "python2"
	case strings.HasPrefix(kind, "python.pypy3"):
		return "pypy"
	}
	return ""
}

func parseXML(raw []byte) (config problemXML, err error) {
	decoder := xml.NewDecoder(strings.NewReader(strings.ToValidUTF8(text.Prose(raw), "?")))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // decoded already
	if err := decoder.Decode(&config); err != nil {
		line, _ := decoder.InputPos()
		return config, fmt.Errorf("problem.xml:%d: %w", line, err)
	}
	if len(config.Judging.Testsets) == 0 {
		return config, errors.New("problem.xml has no testset")
	}
	return config, nil
}
