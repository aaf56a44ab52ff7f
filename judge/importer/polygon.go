package importer

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/format/draft"
	"cpjudge/judge/internal/format/polygon"
	"cpjudge/judge/problem"
)

// readPolygon reads a Polygon package, and runs its programs to make what it lacks.
func (d *Draft) readPolygon(ctx context.Context, dir string) (draft.Draft, error) {
	pkg, err := polygon.Read(dir)
	if err != nil {
		return draft.Draft{}, err
	}
	c := &completion{pkg: pkg, owner: d, problem: pkg.Unfinished(), written: map[string]string{}}
	c.problem.Name = d.read.Name
	if err := c.makeMissingTests(ctx); err != nil {
		return draft.Draft{}, fmt.Errorf("this is not a full package, "+
			"and its missing tests could not be made (download the full one): %w", err)
	}
	var points []float64
	if pkg.LacksPoints() {
		if points, err = c.measurePoints(ctx); err != nil {
			return draft.Draft{}, err
		}
	}
	return pkg.Finish(polygon.Findings{Cases: c.problem.Spec.Cases, Points: points, Notes: c.notes.All()})
}

// A completion is the work of running a Polygon package's programs.
type completion struct {
	pkg     polygon.Package
	owner   *Draft // of the files that are made
	problem draft.Draft
	notes   draft.Notes

	session    *judge.Session
	solution   *judge.Program
	generators map[polygon.Program]*judge.Program
	written    map[string]string // the folder of the files that each generator's command wrote
	made       int               // how many files and folders
}

// makeMissingTests makes the inputs and answers that only a full package holds, as
// Polygon does: with each test's generator, and the main solution.
func (c *completion) makeMissingTests(ctx context.Context) error {
	cases, wantsAnswers := c.problem.Spec.Cases, c.pkg.WantsAnswers()
	isIncomplete := func(t problem.Case) bool { return t.Answer == nil && wantsAnswers || !files.Exists(t.Input.Path) }
	if !slices.ContainsFunc(cases, isIncomplete) {
		return nil
	}
	return c.inSession(func() (err error) {
		for i := range cases {
			test := &cases[i]
			c.owner.status("making test " + test.Name)
			if !files.Exists(test.Input.Path) {
				if test.Input, err = c.generate(ctx, i); err != nil {
					return fmt.Errorf("test %s: %w", test.Name, err)
				}
				c.notes.Add("inputs that the package lacks were made here by its generators, " +
					"and can differ from Polygon's")
			}
			if test.Answer != nil || !wantsAnswers {
				continue
			}
			switch answer, err := c.keep(c.solve(ctx, test.Input.Path)); {
			case err == nil:
				test.Answer = &answer
				c.notes.Add("answers that the package lacks were made here by its main solution")
			case c.problem.Spec.Interactor == nil || ctx.Err() != nil:
				return fmt.Errorf("the answer to test %s: %w", test.Name, err)
			default:
				wantsAnswers = false
				c.notes.Addf("the main solution gives no answer to test %s, so no more answers were made", test.Name)
			}
		}
		return nil
	})
}

// inSession does work with a session open on the problem as it stands.
func (c *completion) inSession(work func() error) error {
	declared, err := c.problem.Declared()
	if err != nil {
		return err
	}
	defer declared.Close()
	declared.Limits.Time *= 5 // this machine may be slower, and nothing is being judged
	if c.session, err = judge.Open(declared); err != nil {
		return err
	}
	defer c.session.Close()
	c.solution, c.generators = nil, map[polygon.Program]*judge.Program{} // programs end with their session
	return work()
}

func sourceOf(p polygon.Program) judge.Source {
	return judge.Source{Path: p.Path, Name: p.Name, Language: p.Language}
}

// generate makes the input of the case at an index.
func (c *completion) generate(ctx context.Context, index int) (problem.Data, error) {
	g, err := c.pkg.GenerationOf(index)
	if err != nil {
		return problem.Data{}, err
	}
	generator := c.generators[g.Generator]
	if generator == nil {
		if generator, err = c.session.BuildTool(ctx, sourceOf(g.Generator)); err != nil {
			return problem.Data{}, err
		}
		c.generators[g.Generator] = generator
	}
	if g.File == "" {
		return c.keep(c.session.Generate(ctx, generator, g.Args...))
	}
	if c.written[g.Command] == "" { // one run writes many tests
		if c.written[g.Command], err = c.newPath(); err != nil {
			return problem.Data{}, err
		}
		if err := c.session.GenerateFiles(ctx, generator, c.written[g.Command], g.Args...); err != nil {
			return problem.Data{}, err
		}
	}
	return g.InputIn(c.written[g.Command])
}

// buildSolution builds the main solution, once in a session.
func (c *completion) buildSolution(ctx context.Context) error {
	if c.solution != nil {
		return nil
	}
	main, err := c.pkg.MainSolution()
	if err != nil {
		return err
	}
	c.solution, err = c.session.Build(ctx, sourceOf(main))
	return err
}

func (c *completion) solve(ctx context.Context, inputPath string) ([]byte, error) {
	if err := c.buildSolution(ctx); err != nil {
		return nil, err
	}
	data, err := text.ReadFile(inputPath, units.GiB)
	if err != nil {
		return nil, err
	}
	return c.session.Solve(ctx, c.solution, data)
}

// keep moves data that has just been made from memory to a file.
func (c *completion) keep(data []byte, err error) (problem.Data, error) {
	if err != nil {
		return problem.Data{}, err
	}
	kept, err := c.newPath()
	if err != nil {
		return problem.Data{}, err
	}
	return problem.Data{Path: kept}, os.WriteFile(kept, data, 0o666)
}

// newPath returns a place for a file or a folder that lasts as long as the Draft.
func (c *completion) newPath() (string, error) {
	dir, err := c.owner.tempDir()
	c.made++
	return filepath.Join(dir, strconv.Itoa(c.made)), err
}
