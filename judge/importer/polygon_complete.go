package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge"
	"cpjudge/judge/internal/files"
	"cpjudge/judge/internal/text"
	"cpjudge/judge/internal/units"
	"cpjudge/judge/problem"
)

// complete makes the inputs and answers that only a full package holds, as
// Polygon does: with each test's generator, and the main solution.
func (p *polygonPackage) complete(ctx context.Context) error {
	declared, err := p.declared()
	if err != nil {
		return err
	}
	defer declared.Close()
	declared.Limits.Time *= 5 // this machine may be slower, and nothing is being judged
	session, err := judge.Open(declared)
	if err != nil {
		return err
	}
	defer session.Close()
	for i := range p.cases {
		c := &p.cases[i]
		p.status("making test " + c.Name)
		if !files.Exists(c.Input.Path) {
			if c.Input, err = p.keep(p.generate(ctx, session, i)); err != nil {
				return fmt.Errorf("test %s: %w", c.Name, err)
			}
			p.notef("inputs that the package lacks were made here by its generators, and can differ from Polygon's")
		}
		if c.Answer == nil {
			c.Answer = new(problem.Data)
			if *c.Answer, err = p.keep(p.solve(ctx, session, c.Input.Path)); err != nil {
				return fmt.Errorf("the answer to test %s: %w", c.Name, err)
			}
			p.notef("answers that the package lacks were made here by its main solution")
		}
	}
	return nil
}

func (p *polygonPackage) generate(ctx context.Context, session *judge.Session, i int) ([]byte, error) {
	var command []string
	if i < len(p.tests.Tests) && p.tests.Tests[i].FromFile == "" {
		command = text.Words(p.tests.Tests[i].Command)
	}
	if len(command) == 0 {
		return nil, errors.New("its input is missing, and no generator prints it")
	}
	generator, err := p.build(ctx, session.BuildTool, p.Executables, "generator "+command[0], func(e polygonProgram) bool {
		return strings.TrimSuffix(path.Base(e.Source.Path), path.Ext(e.Source.Path)) == command[0]
	})
	if err != nil {
		return nil, err
	}
	return session.Generate(ctx, generator, command[1:]...)
}

func (p *polygonPackage) solve(ctx context.Context, session *judge.Session, inputPath string) ([]byte, error) {
	solution, err := p.build(ctx, session.Build, p.Solutions, "main solution", func(s polygonProgram) bool { return s.Tag == "main" })
	if err != nil {
		return nil, err
	}
	input, err := text.ReadFile(inputPath, units.GiB)
	if err != nil {
		return nil, err
	}
	return session.Solve(ctx, solution, input)
}

// build builds the wanted one of programs, once.
func (p *polygonPackage) build(ctx context.Context, build func(context.Context, judge.Source) (*judge.Program, error),
	programs []polygonProgram, role string, wanted func(polygonProgram) bool,
) (_ *judge.Program, err error) {
	i := slices.IndexFunc(programs, wanted)
	if i < 0 || !filepath.IsLocal(programs[i].Source.Path) {
		return nil, errors.New("the package has no " + role)
	}
	if source := programs[i].Source.Path; p.built[role] == nil {
		p.built[role], err = build(ctx, judge.Source{Path: filepath.Join(p.dir, source), Name: source, Language: programs[i].language()})
	}
	return p.built[role], err
}

// keep moves data that has just been made out of memory.
func (p *polygonPackage) keep(data []byte, err error) (problem.Data, error) {
	dir, tempErr := p.tempDir()
	if err = cmp.Or(err, tempErr); err != nil {
		return problem.Data{}, err
	}
	p.made++
	kept := problem.Data{Path: filepath.Join(dir, strconv.Itoa(p.made))}
	return kept, os.WriteFile(kept.Path, data, 0o666)
}
