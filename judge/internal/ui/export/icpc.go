package export

import (
	"crypto/sha256"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// metadata is problem.yaml.
type metadata struct {
	Version    string    `yaml:"problem_format_version,omitempty"`
	Type       yaml.Node `yaml:"type"`
	Name       string    `yaml:"name"`
	UUID       string    `yaml:"uuid"`
	Validation string    `yaml:"validation,omitempty"`
	Flags      string    `yaml:"validator_flags,omitempty"`
	Limits     struct {
		Time             float64 `yaml:"time_limit,omitempty"`
		Resolution       float64 `yaml:"time_resolution,omitempty"`
		Memory           int64   `yaml:"memory"`
		Output           int64   `yaml:"output"`
		Passes           int     `yaml:"validation_passes,omitempty"`
		ValidationTime   int64   `yaml:"validation_time,omitempty"`
		ValidationMemory int64   `yaml:"validation_memory,omitempty"`
	} `yaml:"limits"`
}

func (p *planner) icpc() {
	p.refuseSetup()
	p.addOutputValidator()
	p.addInputValidators()
	p.addData()
	p.addSubmissions()
	p.addStatement()
	p.addMetadata()
}

func (p *planner) refuseSetup() {
	for _, line := range p.Declarations() {
		switch command, _, _ := strings.Cut(line, " "); command {
		case "signature":
			p.refusef("%s: its solutions are whole programs", line)
		case "files":
			p.refusef("%s: its solutions use stdin and stdout", line)
		case "args", "passes":
			if p.legacy {
				p.refusef("%s", line)
			}
		case "include", "supply":
			if line != "supply -own" { // which is what the format does anyway
				p.refusef("%s: export does not write such files", line)
			}
		case "site", "build":
			p.notef("%s: the other judge builds solutions in its own way", line)
		}
	}
}

func (p *planner) addStatement() {
	name := p.Setup.Statement
	ending := strings.ToLower(filepath.Ext(name))
	switch {
	case name == "":
		p.notef("the package has no statement, which the format requires: add a line such as \"statement a.tex\"")
	case ending != ".tex" && ending != ".pdf" && (ending != ".md" || p.legacy):
		p.refusef("the statement %s: want %s", name, p.choose(".tex, .md or .pdf", ".tex or .pdf"))
	default:
		if path, err := p.Locate(name); !p.failed(err) {
			at := p.choose("statement", "problem_statement") + "/problem.en" + ending
			data := spec.Cleaned(problem.Data{Path: path})
			if ending == ".pdf" {
				data = spec.Verbatim(problem.Data{Path: path})
			}
			p.files = append(p.files, file{name: at, data: data})
		}
	}
}

func (p *planner) addMetadata() {
	m := metadata{Version: p.choose("2025-09", ""), Name: p.Title, UUID: p.uuid()}
	m.Limits.Memory, m.Limits.Output = p.mebibytes("memory", p.Limits.Memory), p.mebibytes("output", p.Limits.Output)
	m.Limits.ValidationTime = int64(math.Ceil(p.Setup.HelperTime.Seconds()))
	m.Limits.ValidationMemory = int64((p.Setup.HelperMemory + units.MiB - 1) / units.MiB)
	kind, interactive := "pass-fail", when(p.Interactor != nil, "interactive")
	if p.Groups != nil {
		kind = "scoring"
	}
	types, seconds := []string{kind}, p.Limits.Time.Seconds()
	if p.legacy {
		m.Flags = strings.Join(p.commonFlags, " ")
		validation := slices.Concat(when(p.isCustom, "custom"), interactive, when(p.givesPoints, "score"))
		m.Validation = strings.Join(validation, " ")
		// The format has no time limit, so its judges have files of their own.
		p.addText(".timelimit", fmt.Sprintln(seconds))
		p.addText("domjudge-problem.ini", fmt.Sprintf("timelimit='%v'\n", seconds))
	} else {
		types = slices.Concat(types, interactive, when(p.Setup.Passes > 0, "multi-pass"))
		if m.Limits.Time, m.Limits.Passes = seconds, p.Setup.Passes; seconds != math.Trunc(seconds) {
			m.Limits.Resolution = seconds // of which the limit must be a multiple
		}
	}
	if m.Type.SetString(kind); len(types) > 1 {
		p.failed(m.Type.Encode(types))
	}
	p.addYAML("problem.yaml", m)
}

func (p *planner) mebibytes(limit string, size units.Size) int64 {
	if size%units.MiB != 0 {
		p.refusef("limit %s=%s: want a whole number of MiB", limit, units.ExactSize(size))
	}
	return int64(size / units.MiB)
}

// uuid stays the same from one export to the next, as long as the title and the first input do.
func (p *planner) uuid() string {
	digest, err := spec.Digest(p.Cases[0].Input)
	p.failed(err)
	id := sha256.Sum256([]byte(p.Title + digest))
	id[6], id[8] = id[6]&0x0f|0x80, id[8]&0x3f|0x80 // version 8, which is for one's own making
	return fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:16])
}

func (p *planner) addYAML(name string, value any) {
	if content, err := yaml.Marshal(value); !p.failed(err) {
		p.addText(name, string(content))
	}
}

func when(wanted bool, words ...string) []string {
	if !wanted {
		return nil
	}
	return words
}
