package importer

import (
	"slices"

	"cpjudge/judge/internal/setter/expect"
)

const doNotRun = "do-not-run"

var polygonLabels = map[string]label{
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

func (p *polygonPackage) readSolutions() {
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
func (p *polygonPackage) tagsOf(s polygonProgram, groups []string) (tag string, groupTags map[string]string) {
	tag, groupTags = s.Tag, map[string]string{}
	for _, extra := range s.ExtraTags {
		switch {
		case extra.Testset != "" && extra.Testset != p.tests.Name:
		case extra.Group == "":
			tag = extra.Tag
		case slices.Contains(groups, extra.Group):
			groupTags[extra.Group] = extra.Tag
		default:
			p.notef("%s has a tag for the group %s, which has no tests", s.Source.Path, extra.Group)
		}
	}
	return tag, groupTags
}

// labelOverall holds a solution to its own tag. A failure that the tag asks for may come in any group.
func (p *polygonPackage) labelOverall(s polygonProgram, tag string, groupTags map[string]string) {
	isUntagged := func(test polygonTest) bool { return groupTags[test.Group] == "" }
	if tag == doNotRun || !slices.ContainsFunc(p.tests.Tests, isUntagged) {
		return
	}
	l := p.labelOf(s, tag)
	mustFail := !slices.Contains(l.want, expect.AC)
	tests := slices.DeleteFunc(slices.Clone(p.tests.Tests), func(test polygonTest) bool {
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

func (p *polygonPackage) labelOf(s polygonProgram, tag string) label {
	l, known := polygonLabels[tag]
	if !known {
		p.notef("%s has the unknown tag %q, so any verdict will do", s.Source.Path, tag)
		return unlabelled
	}
	return l
}

// expectOf adds a label that holds for some tests, or for all.
func (p *polygonPackage) expectOf(s polygonProgram, l label, tests []polygonTest) {
	next := len(p.labels)
	p.addSolution(p.dir, s.Source.Path, s.language(), l)
	if next < len(p.labels) && len(tests) < len(p.tests.Tests) {
		p.labels[next].Cases = globsOf(tests)
	}
}
