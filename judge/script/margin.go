package script

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"time"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/setter/audit"
	"cpjudge/judge/internal/setter/expect"
	"cpjudge/judge/internal/setter/outcome"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// A judgeLine is what it takes to run again a solution that has been judged.
type judgeLine struct {
	spec  spec.Spec
	label expect.Expectation
}

// margin waits for the judge lines above it, and compares their times with the limit.
func (in *interpreter) margin(_ bool, args []string) error {
	m, err := audit.ParseMargin(args)
	if err != nil {
		return err
	}
	in.recorder.queue.Wait()
	if in.recorder.stopped {
		return nil
	}
	for _, pattern := range m.Sources {
		sources, err := in.sourcesOf(pattern)
		if err != nil {
			return err
		}
		for _, source := range sources {
			i := in.recorder.stepOf(source)
			if i < 0 {
				return fmt.Errorf("%s has no time yet: margin goes after its judge line", source)
			}
			file, _ := in.locate(source) // a source that is missing has a broken step, which is skipped
			in.recorder.startMargin(in.current.number, m, i, in.judgeLines[in.recorder.steps[i].Line], file)
		}
	}
	return nil
}

// stepOf returns the index of the last step that has judged a source, or -1.
func (r *recorder) stepOf(source string) int {
	name := path.Clean(text.Escape(source))
	for i, s := range slices.Backward(r.steps) {
		if s.isOfSolution() && path.Clean(s.Source) == name {
			return i
		}
	}
	return -1
}

// startMargin adds a warning to the step with that index, if its solution is within the margin.
func (r *recorder) startMargin(line int, m audit.Margin, index int, judged judgeLine, file string) {
	step := r.steps[index]
	if step.Status != Passed {
		return
	}
	source := judge.Source{Path: file, Name: step.Source, Language: judged.label.Language, Entry: judged.label.Entry}
	r.startThen(func(ctx context.Context, workers *pool.Pool, progress func(judge.Progress)) Step {
		if _, err := selectCases(judged.spec, m.Cases...); err != nil {
			return broken(err)
		}
		cases := outcome.About(expect.Expectation{Cases: m.Cases}, *step.Result).Cases
		if m.Bound == expect.LowerBound {
			return Step{Warnings: tooSlow(m, source.Name, cases, judged.spec.Limits.Time)}
		}
		slowest, err := slowestOf(ctx, workers, m, source, cases, judged.spec, progress)
		if err != nil {
			return broken(err)
		}
		measured := timing{cpu: slowest.CPU, isCut: true}
		if limit := judged.spec.Limits.Time; slowest.Verdict == judge.TLE || slowest.CPU > m.Edge(limit) {
			measured.cpu = m.Edge(limit)
			return Step{timing: &measured}
		}
		measured.isCut = m.Cases != nil
		return Step{Warnings: tooFast(m, source.Name, slowest, judged.spec.Limits.Time), timing: &measured}
	}, func(found Step) {
		known := step.timing // which the time limit's note reads, and the longer run improves on
		if known != nil && known.isTooSlow && found.timing != nil && found.timing.cpu > known.cpu {
			known.cpu, known.isCut = found.timing.cpu, found.timing.isCut
		}
		r.steps[index].Warnings = append(r.steps[index].Warnings, escaped(found.Warnings)...)
		r.add(line, found)
	})
}

func byCPU(a, b judge.CaseResult) int { return cmp.Compare(a.CPU, b.CPU) }

// tooSlow warns of a solution that should be well below the limit.
func tooSlow(m audit.Margin, source string, cases []judge.CaseResult, limit time.Duration) []string {
	if len(cases) == 0 {
		return nil
	}
	slowest := slices.MaxFunc(cases, byCPU)
	if slowest.CPU <= m.Edge(limit) {
		return nil
	}
	return []string{fmt.Sprintf("%s is within the time margin: it takes %s on case %s, "+
		"more than the limit of %s divided by %g",
		source, units.Duration(slowest.CPU), slowest.Name, units.Duration(limit), m.Factor)}
}

// slowestOf returns the slowest case of a solution that should be well above the limit. The cases that were
// stopped or skipped run again with more time, until one is too slow even for that.
func slowestOf(ctx context.Context, workers *pool.Pool, m audit.Margin, source judge.Source,
	cases []judge.CaseResult, d spec.Spec, progress func(judge.Progress),
) (judge.CaseResult, error) {
	edge := m.Edge(d.Limits.Time)
	d.Limits.Time, d.Groups = edge, nil
	session := judge.OpenIn(workers, d)
	defer session.Close()
	byName := map[string]problem.Case{}
	for _, c := range d.Cases {
		byName[c.Name] = c
	}
	var slowest judge.CaseResult
	for _, c := range slices.Backward(slices.SortedStableFunc(slices.Values(cases), byCPU)) {
		if c.CPU <= edge && (c.Verdict == judge.TLE || c.Verdict == judge.Skipped) {
			opts := judge.Options{Cases: []problem.Case{byName[c.Name]}, Progress: progress}
			again, err := session.Submit(ctx, source, opts)
			if err != nil || len(again.Cases) == 0 {
				return judge.CaseResult{}, err
			}
			c = again.Cases[0]
		}
		if c.CPU > edge || c.Verdict == judge.TLE {
			return c, nil
		}
		if c.CPU >= slowest.CPU {
			slowest = c
		}
	}
	return slowest, nil
}

// tooFast warns of such a solution, whose slowest case is within the margin.
func tooFast(m audit.Margin, source string, slowest judge.CaseResult, limit time.Duration) []string {
	if slowest.Name == "" {
		return nil
	}
	return []string{fmt.Sprintf("%s is within the time margin: it takes at most %s, on case %s, "+
		"less than the limit of %s times %g",
		source, units.Duration(slowest.CPU), slowest.Name, units.Duration(limit), m.Factor)}
}
