package importer

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"

	"cpjudge/judge"
	"cpjudge/judge/internal/files"
	"cpjudge/judge/internal/text"
	"cpjudge/judge/internal/units"
	"cpjudge/judge/problem"
)

// complete makes the inputs and answers that only a full package holds, as
// Polygon does: with each test's generator, and the main solution.
func (p *polygonPackage) complete(ctx context.Context) error {
	declared, _, err := p.Declared()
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
	for i := range p.spec.Cases {
		c := &p.spec.Cases[i]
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
		var err error
		if command, err = shellquote.Split(p.tests.Tests[i].Command); err != nil {
			return nil, fmt.Errorf("its generator's command: %w", err)
		}
	}
	if len(command) == 0 {
		return nil, errors.New("its input is missing, and no generator prints it")
	}
	isNamed := func(e polygonProgram) bool {
		return strings.TrimSuffix(path.Base(e.Source.Path), path.Ext(e.Source.Path)) == command[0]
	}
	generator, err := p.build(ctx, session.BuildTool, p.Executables, "generator "+command[0], isNamed)
	if err != nil {
		return nil, err
	}
	return session.Generate(ctx, generator, command[1:]...)
}

func (p *polygonPackage) solve(ctx context.Context, session *judge.Session, inputPath string) ([]byte, error) {
	isMain := func(s polygonProgram) bool { return s.Tag == "main" }
	solution, err := p.build(ctx, session.Build, p.Solutions, "main solution", isMain)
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
	if name := programs[i].Source.Path; p.built[role] == nil {
		source := judge.Source{Path: filepath.Join(p.dir, name), Name: name, Language: programs[i].language()}
		p.built[role], err = build(ctx, source)
	}
	return p.built[role], err
}

// keep moves data that has just been made out of memory.
func (p *polygonPackage) keep(data []byte, err error) (problem.Data, error) {
	if err != nil {
		return problem.Data{}, err
	}
	dir, err := p.tempDir()
	if err != nil {
		return problem.Data{}, err
	}
	p.made++
	kept := problem.Data{Path: filepath.Join(dir, strconv.Itoa(p.made))}
	return kept, os.WriteFile(kept.Path, data, 0o666)
}
