package export

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"cpjudge/judge/internal/setter/expect"
	"cpjudge/judge/internal/spec/score"
	"cpjudge/judge/problem"
)

// A requirement is an entry of submissions.yaml.
type requirement struct {
	Language  string                 `yaml:"language,omitempty"`
	Entry     string                 `yaml:"entrypoint,omitempty"`
	Permitted []string               `yaml:"permitted,omitempty,flow"`
	Required  []string               `yaml:"required,omitempty,flow"`
	Score     yaml.Node              `yaml:"score,omitempty"` // a number or a range
	Message   string                 `yaml:"message,omitempty"`
	Parts     map[string]requirement `yaml:",inline"` // by a pattern of test data
}

// verdictNames are the format's. It has none for the other verdicts.
var verdictNames = map[expect.Verdict]string{
	expect.AC: "AC", expect.WA: "WA", expect.TLE: "TLE", expect.RE: "RTE", expect.MLE: "RTE", expect.OLE: "RTE",
}

// verdictFolders are for the submissions that must get one verdict.
var verdictFolders = map[string]string{"WA": "wrong_answer", "TLE": "time_limit_exceeded", "RTE": "run_time_error"}

// otherFolder asks nothing of its submissions.
const otherFolder = "other"

func namesOf(sets ...expect.Verdicts) (names []string) {
	for _, verdict := range slices.Concat(sets...) {
		if name := verdictNames[verdict]; name != "" {
			names = withOnce(names, name)
		}
	}
	return names
}

func (p *planner) addSubmissions() {
	var sources []string
	labels, entries, taken := map[string][]expect.Expectation{}, map[string]requirement{}, map[string]bool{}
	for _, label := range p.Labels {
		source := path.Clean(label.Source)
		sources, labels[source] = withOnce(sources, source), append(labels[source], label)
	}
	for _, r := range p.Recipes.References {
		if source := path.Clean(r.Value.Source.Name); labels[source] == nil {
			sources, labels[source] = append(sources, source), []expect.Expectation{{Cases: r.Only, Want: onlyAC}}
		}
	}
	for _, source := range sources {
		located, err := p.Locate(source)
		if p.failed(err) {
			return
		}
		folder := p.folderFor(labels[source])
		name := safeName(path.Base(source))
		if taken[folder+"/"+name] {
			name = fmt.Sprintf("%d-%s", len(taken), name)
		}
		p.addSource("submissions/"+folder, name, located)
		taken[folder+"/"+name], taken[folder] = true, true
		if p.legacy && folder == otherFolder {
			p.notef("no folder of the format has the label of %s, so it is in submissions/%s", source, otherFolder)
		}
		if entry, asksMore := p.requirementOf(source, folder, labels[source]); asksMore {
			entries[folder+"/"+name] = entry
		}
	}
	for _, folder := range verdictFolders {
		if taken[folder] { // a judge line is about the first failure, and the folder would be about every case
			entries[folder] = requirement{Permitted: namesOf(expect.Any)}
		}
	}
	if !taken["accepted"] {
		p.notef("the package has no accepted solution, which the format requires: add a judge line")
	}
	if !p.legacy && len(entries) > 0 {
		p.addYAML("submissions/submissions.yaml", entries)
	}
}

var onlyAC = expect.Verdicts{expect.AC}

// folderFor returns the first folder that a source's labels imply.
func (p *planner) folderFor(labels []expect.Expectation) string {
	for _, e := range labels {
		wanted := namesOf(e.Want)
		isPartial := e.Score != nil && e.Group == "" && !e.Score.Allows(0) && !e.Score.Allows(p.total())
		switch {
		case e.Unchecked:
		case e.Accepted() || e.FullScore(p.Groups) && !p.givesPoints:
			return "accepted"
		case e.Negated && slices.Equal(e.Want, onlyAC) && e.Score == nil && e.And == nil && !p.legacy:
			return "rejected"
		case e.Negated:
		case isPartial && p.legacy:
			return "partially_accepted"
		case len(wanted) == 1 && verdictFolders[wanted[0]] != "" && (!p.givesPoints || wanted[0] != "WA"):
			if p.legacy && p.Groups != nil && e.Score == nil {
				p.notef("give %s a -score: with any points, it belongs in partially_accepted", e.Source)
			}
			return verdictFolders[wanted[0]]
		}
	}
	return otherFolder
}

// requirementOf returns what the labels ask beyond their folder. A note names a rule that has no place.
func (p *planner) requirementOf(source, folder string, labels []expect.Expectation) (_ requirement, asksMore bool) {
	parts := map[string]requirement{}
	for _, label := range labels {
		for _, rule := range label.Rules() {
			if label.Negated || label.Unchecked || rule.Ignore != nil {
				if folder != "rejected" {
					p.notef("a label of %s is not in the package: %s", source, label)
				}
				continue
			}
			p.addRule(parts, rule, folder)
		}
	}
	whole := parts[""]
	_, asksMore = parts[""]
	delete(parts, "")
	whole.Parts, whole.Entry = parts, labels[0].Entry
	whole.Language = cmp.Or(languageCodes[labels[0].Language], labels[0].Language)
	asksMore = asksMore || len(parts) > 0 || whole.Language+whole.Entry != ""
	if asksMore && p.legacy && folder != otherFolder {
		p.notef("the format keeps only the folder of a label, so %s is just %s", source, folder)
	}
	return whole, asksMore
}

var languageCodes = map[string]string{"python": "python3", "pypy": "python3", "dotnet": "csharp"}

func (p *planner) addRule(parts map[string]requirement, rule expect.Expectation, dir string) {
	pattern, wanted := p.patternOf(rule.Cases), namesOf(rule.Want)
	if p.givesPoints && slices.Contains(wanted, "WA") { // a part of the points is AC there
		wanted = withOnce(wanted, "AC")
	}
	r := parts[pattern]
	isImplied := dir == "accepted" || pattern == "" && len(wanted) == 1 && verdictFolders[wanted[0]] == dir
	switch {
	case rule.Every != nil:
		r.Permitted = namesOf(rule.Every)
	case rule.Allow != nil || slices.Equal(rule.Want, onlyAC) && !isImplied:
		r.Permitted = namesOf(onlyAC, rule.Want, rule.Allow)
	}
	if !isImplied && !slices.Equal(wanted, r.Permitted) {
		r.Required = wanted
	}
	if r.Message = rule.Message; r.Permitted != nil || r.Required != nil || r.Message != "" {
		parts[pattern] = r
	}
	if rule.Score == nil || dir == "accepted" && !p.givesPoints {
		return
	}
	i := slices.IndexFunc(p.folders, func(f *folder) bool { return f.group.Name == rule.Group })
	if pattern = ""; rule.Group != "" && i >= 0 {
		pattern = p.folders[i].name
	} else if rule.Group != "" || rule.Cases != nil {
		p.notef("a score is not in the package's labels: %s", rule)
		return
	}
	r = parts[pattern]
	low, high := rule.Score.Ends()
	if middle := score.Round((low + high) / 2); high-low < 1e-5 {
		p.failed(r.Score.Encode(middle))
	} else {
		p.failed(r.Score.Encode([]float64{max(low, 0), min(high, p.total())}))
	}
	parts[pattern] = r
}

// patternOf returns the glob for the copies of the cases that match, or "" for no patterns.
func (p *planner) patternOf(patterns []string) string {
	if patterns == nil {
		return ""
	}
	cases, err := (&problem.Problem{Path: p.Name, Cases: p.Cases}).Select(patterns...)
	p.failed(err)
	chosen, names := map[string]bool{}, []string(nil)
	for _, c := range cases {
		chosen[c.Name] = true
	}
	for _, f := range p.folders {
		var paths []string
		for _, t := range f.tests {
			paths = append(paths, when(chosen[t.Name], t.path)...)
		}
		if len(paths) > 0 && len(paths) == len(f.tests) {
			paths = []string{f.name}
		}
		names = append(names, paths...)
	}
	if len(names) == 1 {
		return names[0]
	}
	return "{" + strings.Join(names, ",") + "}"
}
