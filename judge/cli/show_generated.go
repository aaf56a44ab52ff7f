package cli

import (
	"context"
	"os"

	"cpjudge/judge"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/ui/present"
	"cpjudge/judge/problem"
)

// withData calls use on a case once it has its data, which lasts only that long. If the
// input is all that is wanted, it is not even validated, so that a refused one can be seen.
func withData(ctx context.Context, p *problem.Problem, c problem.Case, onlyInput bool,
	use func(problem.Case) error,
) error {
	d := spec.Of(p)
	if onlyInput {
		d.Recipes.References, d.Validators, d.Input = nil, nil, nil
	}
	if !d.IsUnmade(c) {
		return use(c)
	}
	session, done, err := openSession(d, pool.Options{})
	if err != nil {
		return err
	}
	defer done()
	live := present.NewTerminal(os.Stderr)
	live.Status("generating case " + c.Name)
	made, err := session.Make(ctx, judge.Options{Cases: []problem.Case{c}})
	live.Clear()
	if err != nil {
		return err
	}
	return use(made[0])
}
