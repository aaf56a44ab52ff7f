package judge

import (
	"context"
	"fmt"
	"os"

	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// answer returns what a reference gives for a case, whose input has this digest.
func (m maker) answer(ctx context.Context, reference identified, c problem.Case, digest string) (problem.Data, error) {
	test := m.spec.Open(c)
	traces := append(m.tracesOf(inputGiver(m.spec, test)), reference.built.Trace)
	facts, err := m.answerFacts(reference, test, digest)
	if err != nil {
		return problem.Data{}, err
	}
	made, err := m.cache.Get(facts, func(path string) error {
		t, err := m.session.newTask(ctx, m.spec, reference.Program, c, savedOutput{path})
		if err != nil {
			return err
		}
		// An interactor can accept a run by itself, and then savedOutput is never called.
		t.keepOutput = t.test.Interactor != nil
		ran := m.session.settle(ctx, t, false)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case ran.result.Verdict != AC:
			return &Failure{reference.name, ran.result}
		case t.keepOutput:
			return os.WriteFile(path, ran.output, 0o666)
		}
		return nil
	}, traces...)
	return problem.Data{Path: made.Path}, err
}

// answerFacts returns all that an answer depends on, which is its key in the cache.
func (m maker) answerFacts(reference identified, test spec.Case, digest string) ([]string, error) {
	calling := spec.Spec{Signature: m.spec.Signature, InputFile: m.spec.InputFile, OutputFile: m.spec.OutputFile}
	calling.Setup.Passes = m.spec.Setup.Passes
	facts := append(calling.Declarations(), "answer", reference.identity, digest,
		fmt.Sprintf("%t %q", test.Input.IsCleaned(), test.Args))
	if example := exampleAnswer(m.spec, reference.Program); example != nil {
		notation, err := example.Head()
		if err != nil {
			return nil, err
		}
		facts = append(facts, string(notation))
	}
	return m.withFiles(facts, test, inputGiver(m.spec, test))
}

// inputGiver returns the helper that gives a solution more input than the case's own, or nil.
func inputGiver(d spec.Spec, test spec.Case) *problem.Helper {
	if d.Setup.Passes > 0 && leadsPasses(test) {
		return test.Checker.Program
	}
	return test.Interactor
}

// savedOutput stands in for the checker of a reference, and stores its output without a copy on the heap.
type savedOutput struct{ path string }

func (o savedOutput) check(_ context.Context, _ *pool.Worker, _ spec.Case, got output) (finding, error) {
	return finding{verdict: AC}, os.WriteFile(o.path, got.bytes(), 0o666)
}
