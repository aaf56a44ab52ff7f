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
	way, err := m.session.wayFor(ctx, m.spec, reference.Program, test)
	if err != nil {
		return problem.Data{}, err
	}
	calling := spec.Spec{Signature: m.spec.Signature, InputFile: m.spec.InputFile, OutputFile: m.spec.OutputFile}
	facts := append(calling.Declarations(), "answer", reference.identity, digest,
		fmt.Sprintf("%t %q", test.Input.IsCleaned(), test.Args))
	if call, isMethod := way.(methodCall); isMethod && call.example != nil {
		notation, err := call.example.Head()
		if err != nil {
			return problem.Data{}, err
		}
		facts = append(facts, string(notation))
	}
	if facts, err = m.withFiles(facts, test, test.Interactor); err != nil {
		return problem.Data{}, err
	}
	made, err := m.cache.Get(facts, func(path string) error {
		// An interactor may settle a run without the checker, and leaves little to keep.
		t := task{program: reference.Program, test: test, way: way, checker: savedOutput{path}}
		t.keepOutput = test.Interactor != nil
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
	})
	return problem.Data{Path: made.Path}, err
}

// savedOutput stands in for the checker of a reference, and stores its output without a copy on the heap.
type savedOutput struct{ path string }

func (o savedOutput) check(_ context.Context, _ *pool.Worker, _ spec.Case, got output) (finding, error) {
	return finding{verdict: AC}, os.WriteFile(o.path, got.bytes(), 0o666)
}
