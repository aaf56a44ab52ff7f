package export

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/spec/score"
	"cpjudge/judge/problem"
)

// A folder is one under data/, with the cases that are copied into it.
type folder struct {
	name  string
	group score.Group // zero if it is none
	tests []test
}

// A test is one copy of a case.
type test struct {
	problem.Case
	path      string  // under data/, once it has been added
	fullMarks float64 // in its checker's scale, or -1 outside the groups
	worth     float64 // in this place. At 0 it only passes or fails
}

// settings are a test_group.yaml, or the file of one case.
type settings struct {
	MaxScore    *int64   `yaml:"max_score,omitempty"`
	Aggregation string   `yaml:"score_aggregation,omitempty"`
	RequirePass []string `yaml:"require_pass,omitempty,flow"`
	Args        []string `yaml:"args,omitempty,flow"`
	InputArgs   []string `yaml:"input_validator_args,omitempty,flow"`
	OutputArgs  []string `yaml:"output_validator_args,omitempty,flow"`
}

func (s settings) String() string { return fmt.Sprintf("%q %q %q", s.Args, s.InputArgs, s.OutputArgs) }

var (
	sampleName = lazy.Regexp(`(?:^|/)(?:sample|example)s?(?:[-/_\d]|$)`)
	unsafeName = lazy.Regexp(`^[.-]|[^\w.-]`)
)

func safeName(name string) string {
	return unsafeName().ReplaceAllString(strings.ReplaceAll(name, "/", "-"), "_")
}

// inOrder returns names that the format allows and runs in this order. They are numbered only if they must be.
func inOrder(names []string) []string {
	isFine := true
	for i := range names {
		names[i] = safeName(names[i])
		follows := i == 0 || names[i-1] < names[i] && strings.ToLower(names[i-1]+".") < strings.ToLower(names[i]+".")
		isFine = isFine && follows && names[i] != "test_group" && names[i] != "testdata"
	}
	for i := 0; i < len(names) && !isFine; i++ {
		names[i] = fmt.Sprintf("%0*d-%s", len(strconv.Itoa(len(names))), i+1, names[i])
	}
	return names
}

func (p *planner) addData() {
	sample, rest := &folder{name: "sample"}, &folder{name: "secret"}
	groups := p.groupFolders()
	for _, c := range p.Cases {
		t, isGrouped := test{Case: c, fullMarks: -1}, false
		for _, f := range groups {
			if f.group.Holds(c.Name) {
				t.fullMarks, isGrouped = f.tests[0].fullMarks, true
			}
		}
		if sampleName().MatchString(c.Name) && !strings.HasPrefix(c.Name, "secret/") {
			sample.tests = append(sample.tests, t)
		} else if !isGrouped {
			rest.tests = append(rest.tests, t)
		}
	}
	switch {
	case groups == nil && rest.tests == nil:
		rest.tests = slices.Clone(sample.tests) // the format requires secret data
	case groups != nil && rest.tests != nil:
		rest.group.Name = "ungrouped"
		groups = slices.Insert(groups, 0, rest)
	}
	if sample.tests == nil {
		p.notef("the package has no samples: those are the cases or folders called sample or example")
	}
	p.folders = append([]*folder{sample}, groups...)
	switch {
	case groups == nil:
		p.folders = append(p.folders, rest)
		for _, f := range p.folders {
			p.addTests(f.name, f.tests, settings{}, grading{})
		}
	case p.legacy:
		p.addLegacyGroups(sample, named(groups))
	default:
		p.addTests(sample.name, sample.tests, settings{}, grading{})
		p.addGroups(named(groups))
	}
}

// groupFolders returns a folder for each group: in the order of their first cases, but each after those that it needs.
func (p *planner) groupFolders() (folders []*folder) {
	var visit func(g score.Group)
	visit = func(g score.Group) {
		if slices.ContainsFunc(folders, func(f *folder) bool { return f.group.Name == g.Name }) {
			return
		}
		for _, other := range p.Groups {
			if slices.Contains(g.Needs, other.Name) {
				visit(other)
			}
		}
		folders = append(folders, p.folderOf(g))
	}
	for _, c := range p.Cases {
		for _, g := range p.Groups {
			if g.Holds(c.Name) {
				visit(g)
			}
		}
	}
	return folders
}

func (p *planner) folderOf(g score.Group) *folder {
	if g.By != score.Min || g.Stop || g.Accept != nil || g.Reject > 0 || g.Uncapped || g.Points == score.Unbounded {
		p.refusef("group %s: export writes only points, each, needs, cases and scale", strings.Join(g.Words(), " "))
	}
	cases := slices.DeleteFunc(slices.Clone(p.Cases), func(c problem.Case) bool { return !g.Holds(c.Name) })
	f, worth := &folder{group: g}, g.Points
	if g.Each {
		worth /= float64(len(cases))
	}
	for _, c := range cases {
		f.tests = append(f.tests, test{Case: c, fullMarks: cmp.Or(g.Scale, worth), worth: worth})
	}
	return f
}

func named(groups []*folder) []*folder {
	var names []string
	for _, f := range groups {
		names = append(names, strings.TrimPrefix(f.group.Name, "secret/"))
	}
	for i, name := range inOrder(names) {
		groups[i].name = "secret/" + name
	}
	return groups
}

// needs returns the groups that f needs, directly or not.
func (p *planner) needs(f *folder) (needed []*folder) {
	for _, other := range p.folders {
		if slices.Contains(f.group.Needs, other.group.Name) {
			for _, need := range append(p.needs(other), other) {
				needed = withOnce(needed, need)
			}
		}
	}
	return needed
}

func (p *planner) total() (points float64) {
	for _, g := range p.Groups {
		points += g.Points
	}
	return score.Round(points)
}

func (p *planner) addGroups(groups []*folder) {
	p.addYAML("data/secret/test_group.yaml", settings{MaxScore: new(int64(p.total())), Aggregation: "sum"})
	for _, f := range groups {
		if f.group.Points != math.Trunc(f.group.Points) {
			p.refusef("group %s points=%v: want a whole number, or --format icpc-legacy", f.group.Name, f.group.Points)
		}
		s := settings{MaxScore: new(int64(f.group.Points)), Aggregation: p.aggregation(f.group)}
		for _, need := range p.needs(f) {
			if s.RequirePass = append(s.RequirePass, need.name); p.aggregation(need.group) != "pass-fail" {
				p.refusef("group %s needs=%s: a group that is needed cannot earn a part of its points, "+
					"but in icpc-legacy it can", f.group.Name, need.group.Name)
			}
		}
		p.addTests(f.name, f.tests, s, grading{})
	}
}

func (p *planner) aggregation(g score.Group) string {
	switch {
	case g.Points > 0 && g.Each:
		return "sum"
	case g.Points > 0 && p.givesPoints && !g.PassFail:
		return "min"
	}
	return "pass-fail"
}

// addTests fills a folder. It gets the settings of the current format, or the grading of the legacy one.
func (p *planner) addTests(dir string, tests []test, s settings, g grading) {
	if tests == nil {
		return
	}
	var names []string
	var own []settings
	for _, t := range tests {
		name := strings.TrimPrefix(t.Name, "secret/")
		if top, rest, ok := strings.Cut(name, "/"); ok && strings.HasSuffix(dir, safeName(top)) {
			name = rest
		}
		names = append(names, name)
		args := p.Open(t.Case).Args
		own = append(own, settings{Args: args, InputArgs: p.inputArgs[t.Name], OutputArgs: p.outputArgs(t)})
	}
	names = inOrder(names)
	differ := slices.ContainsFunc(own, func(other settings) bool { return other.String() != own[0].String() })
	if !differ {
		s.Args, s.InputArgs, s.OutputArgs = own[0].Args, own[0].InputArgs, own[0].OutputArgs
	}
	if p.legacy {
		names = p.addLegacySettings(dir, g, s, names, own, differ)
	} else if s.MaxScore != nil || s.String() != (settings{}).String() {
		p.addYAML("data/"+dir+"/test_group.yaml", s)
	}
	for i := range tests {
		tests[i].path = dir + "/" + names[i]
		p.addCase("data/"+tests[i].path, tests[i].Case, p.Interactor != nil)
		if differ && !p.legacy {
			p.addYAML("data/"+tests[i].path+".yaml", own[i])
		}
	}
}
