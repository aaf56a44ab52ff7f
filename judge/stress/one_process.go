package stress

import (
	"bytes"
	"context"
	"slices"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/problem"
)

// chooseEarlier picks the inputs that a LeetCode method gets before each one that is tried, in the same
// process. They stay the same so that a failure can be shrunk. Stored ones are best, as submit has them too.
func (s *search) chooseEarlier(ctx context.Context, stored []problem.Case) {
	const most = 3
	if !s.solution.IsMethod() || !s.spec.Signature.IsLeetCode() {
		return
	}
	add := func(input []byte) {
		if _, err := s.session.Solve(ctx, s.solution, input); err == nil {
			s.earlier = append(s.earlier, problem.Case{Input: problem.Data{Bytes: input}})
		}
	}
	for _, c := range stored[:min(len(stored), most)] {
		add(c.Input.Bytes)
	}
	if len(s.earlier) == 0 {
		if c, err := s.candidateFor(ctx, slot{number: tinyRuns}); err == nil && c.Data != nil {
			add(c.Data)
		}
	}
	ran, _ := s.session.JudgeInOneProcess(ctx, s.solution, s.earlier)
	if slices.ContainsFunc(ran, func(r judge.CaseResult) bool { return r.Verdict.Rejects() }) {
		s.earlier = s.earlier[:1] // or else no input would be reached
	}
}

// runAfterOthers fails a trial that has passed alone, unless it also passes twice after the earlier inputs.
func (s *search) runAfterOthers(ctx context.Context, t *trial) {
	if s.earlier == nil || t.isLarge() {
		return
	}
	answer := t.answer
	if answer == nil {
		if answer, _ = s.session.Solve(ctx, s.solution, t.Data); answer == nil {
			return
		}
	}
	test := problem.Case{Input: problem.Data{Bytes: t.Data}, Answer: &problem.Data{Bytes: answer}}
	cases := append(slices.Clip(s.earlier), test, test)
	results, _ := s.session.JudgeInOneProcess(ctx, s.solution, cases) // its passing alone stands
	isWrong := func(r judge.CaseResult) bool { return r.Verdict == judge.WA || r.Verdict == judge.RE }
	i := slices.IndexFunc(results, isWrong)
	if i < len(s.earlier) || t.answer == nil && !s.alwaysGives(ctx, t.Data, answer) {
		return
	}
	before := judge.Excerpt{Title: "earlier in the process"}
	for _, c := range cases[:i] {
		before.Lines = append(before.Lines, text.Head(c.Input.Bytes, 4)...)
	}
	failure := results[i]
	failure.CPU, failure.Wall, failure.Memory = t.result.CPU, t.result.Wall, t.result.Memory
	failure.Excerpts = append(failure.Excerpts, before)
	t.result, t.byState = failure, true
}

// alwaysGives reports whether a result can serve as an answer. Once one has been random, none can.
func (s *search) alwaysGives(ctx context.Context, input, result []byte) bool {
	const runs = 10
	for i := 0; i < runs && !s.isRandom.Load(); i++ {
		if again, err := s.session.Solve(ctx, s.solution, input); err != nil || !bytes.Equal(again, result) {
			s.isRandom.Store(ctx.Err() == nil)
			return false
		}
	}
	return !s.isRandom.Load()
}
