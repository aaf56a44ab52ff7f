package export

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/spec/score"
)

// grading is a testdata.yaml. The folders below inherit each key.
type grading struct {
	OnReject    string   `yaml:"on_reject,omitempty"`
	Flags       string   `yaml:"grader_flags,omitempty"`
	Accept      *float64 `yaml:"accept_score,omitempty"`
	Range       string   `yaml:"range,omitempty"`
	InputFlags  string   `yaml:"input_validator_flags,omitempty"`
	OutputFlags string   `yaml:"output_validator_flags,omitempty"`
}

// addsUp are the grader's flags for a folder that keeps the points of the items that pass.
const addsUp = "first_error sum accept_if_any_accepted"

func upTo(points float64) string { return "0 " + score.Format(points) }

func (p *planner) addLegacyGroups(sample *folder, groups []*folder) {
	unscored := grading{OnReject: "break", Flags: "first_error min", Accept: new(0.0), Range: upTo(0)}
	p.addYAML("data/testdata.yaml", grading{
		OnReject: "continue", Range: upTo(p.total()),
		Flags: strings.Join(append(when(sample.tests != nil, "ignore_sample"), "first_error"), " "),
	})
	p.addTests(sample.name, sample.tests, settings{}, unscored)
	p.addYAML("data/secret/testdata.yaml", grading{Flags: addsUp})
	for _, f := range groups {
		own := unscored
		own.Accept, own.Range = &f.tests[0].worth, upTo(f.group.Points)
		if f.group.Each {
			own.OnReject, own.Flags = "continue", addsUp
		}
		// The format has no needs, so a group begins with the cases that it needs, and ends there if one fails.
		var needed []test
		for _, need := range p.needs(f) {
			for _, t := range need.tests {
				t.worth = 0
				needed = append(needed, t)
			}
		}
		if needed == nil {
			p.addTests(f.name, f.tests, settings{}, own)
			continue
		}
		p.addYAML("data/"+f.name+"/testdata.yaml", grading{OnReject: "break", Flags: addsUp, Range: own.Range})
		p.addTests(f.name+"/needed", needed, settings{}, unscored)
		p.addTests(f.name+"/own", f.tests, settings{}, own)
	}
}

// addLegacySettings returns the names of the cases in dir. One case cannot have flags of its own,
// so if they differ, each run of cases with the same flags gets a folder.
func (p *planner) addLegacySettings(dir string, g grading, s settings, names []string, own []settings, differ bool,
) []string {
	add := func(dir string, g grading, s settings) {
		if p.commonFlags == nil {
			g.OutputFlags = strings.Join(s.OutputArgs, " ")
		}
		if g.InputFlags = strings.Join(s.InputArgs, " "); g != (grading{}) {
			p.addYAML("data/"+dir+"/testdata.yaml", g)
		}
	}
	if add(dir, g, s); !differ {
		return names
	}
	if dir == "sample" { // which can have no folders, and is validated as the whole problem is
		if slices.ContainsFunc(own, func(s settings) bool { return !slices.Equal(s.OutputArgs, own[0].OutputArgs) }) {
			p.refusef("samples that are checked in different ways")
		}
		return names
	}
	names, part := slices.Clone(names), ""
	for i := range names {
		if i == 0 || own[i].String() != own[i-1].String() {
			part = "from-" + names[i]
			add(dir+"/"+part, grading{}, own[i])
		}
		names[i] = part + "/" + names[i]
	}
	return names
}
