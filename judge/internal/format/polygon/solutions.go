package polygon

import (
	"slices"

	"cpjudge/judge/internal/setter/expect"
)

const doNotRun = "do-not-run"

// A label is what a package expects of a solution: a case with one of the
// verdicts in want, and no failure outside want and allow.
type label struct{ want, allow expect.Verdicts }

var (
	accepted   = label{want: expect.Verdicts{expect.AC}}
	unlabelled = label{want: expect.Any}
)

// failsOnlyBy labels a solution that gets one of these verdicts, and otherwise only AC.
func failsOnlyBy(verdicts ...expect.Verdict) label {
	return label{want: verdicts, allow: expect.Verdicts{expect.AC}}
}

var labelsByTag = map[string]label{
	"main":                            accepted,
	"accepted":                        accepted,
	"rejected":                        failsOnlyBy(expect.WA, expect.TLE, expect.MLE, expect.OLE, expect.RE),
	"wrong-answer":                    failsOnlyBy(expect.WA),
	"presentation-error":              failsOnlyBy(expect.WA),
	"time-limit-exceeded":             failsOnlyBy(expect.TLE),
	"memory-limit-exceeded":           failsOnlyBy(expect.MLE),
	"time-limit-exceeded-or-accepted": failsOnlyBy(expect.AC, expect.TLE),
	"time-limit-exceeded-or-memory-limit-exceeded": failsOnlyBy(expect.TLE, expect.MLE),

	// Tools read this one as a crash, as any failure, or as an output on which the checker fails.
	"failed": failsOnlyBy(expect.WA, expect.TLE, expect.MLE, expect.OLE, expect.RE, expect.JE),
}

func (p *reader) readSolutions() {
	groups, tests := p.tests.byGroup()
	for _, s := range p.Solutions {
		tag, groupTags := p.tagsOf(s, groups)
		p.labelOverall(s, tag, groupTags)
		for _, group := range groups {
			if tag, has := groupTags[group]; has && tag != doNotRun {
				p.expectOf(s, p.labelOf(s, tag), tests[group])
			}
		}
	}
}

// tagsOf returns a solution's tag in the testset, and the tags that take its place in some groups.
func (p *reader) tagsOf(s xmlProgram, groups []string) (tag string, groupTags map[string]string) {
	tag, groupTags = s.Tag, map[string]string{}
	for _, extra := range s.ExtraTags {
		switch {
		case extra.Testset != "" && extra.Testset != p.tests.Name:
		case extra.Group == "":
			tag = extra.Tag
		case slices.Contains(groups, extra.Group):
			groupTags[extra.Group] = extra.Tag
		default:
			p.notes.Addf("%s has a tag for the group %s, which has no tests", s.Source.Path, extra.Group)
		}
	}
	return tag, groupTags
}

// labelOverall holds a solution to its own tag. A failure that the tag asks for may come in any group.
func (p *reader) labelOverall(s xmlProgram, tag string, groupTags map[string]string) {
	isUntagged := func(test xmlTest) bool { return groupTags[test.Group] == "" }
	if tag == doNotRun || !slices.ContainsFunc(p.tests.Tests, isUntagged) {
		return
	}
	l := p.labelOf(s, tag)
	mustFail := !slices.Contains(l.want, expect.AC)
	tests := slices.DeleteFunc(slices.Clone(p.tests.Tests), func(test xmlTest) bool {
		return groupTags[test.Group] == doNotRun || !mustFail && !isUntagged(test)
	})
	if mustFail {
		for _, groupTag := range groupTags {
			if groupTag != doNotRun {
				l.allow = slices.Concat(l.allow, p.labelOf(s, groupTag).want)
			}
		}
		l.allow = slices.DeleteFunc(slices.Clone(expect.All), func(v expect.Verdict) bool {
			return !slices.Contains(l.allow, v) || slices.Contains(l.want, v)
		})
	}
	p.expectOf(s, l, tests)
}

func (p *reader) labelOf(s xmlProgram, tag string) label {
	l, known := labelsByTag[tag]
	if !known {
		p.notes.Addf("%s has the unknown tag %q, so any verdict will do", s.Source.Path, tag)
		return unlabelled
	}
	return l
}

// expectOf adds a label that holds for some tests or for all, or a note that says why it cannot.
func (p *reader) expectOf(s xmlProgram, l label, tests []xmlTest) {
	embedded, err := p.programs.Embed(p.dir, s.Source.Path)
	if err != nil {
		p.notes.Addf("the solution %s is left out: %v", s.Source.Path, err)
		return
	}
	e := expect.Expectation{Source: embedded, Language: s.language(), Optional: true, Want: l.want, Allow: l.allow}
	e.Unchecked = slices.Equal(l.want, unlabelled.want)
	if len(tests) < len(p.tests.Tests) {
		e.Cases = globsOf(tests)
	}
	p.labels = append(p.labels, e)
}
