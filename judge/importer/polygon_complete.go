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
	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/problem"
)

// complete makes the inputs and answers that only a full package holds, as
// Polygon does: with each test's generator, and the main solution.
func (p *polygonPackage) complete(ctx context.Context) error {
	// An interactor may well do without answers.
	wantsAnswers := p.Interactor == nil || slices.ContainsFunc(p.Solutions, isMainSolution)
	isIncomplete := func(c problem.Case) bool { return c.Answer == nil && wantsAnswers || !files.Exists(c.Input.Path) }
	if !slices.ContainsFunc(p.spec.Cases, isIncomplete) {
		return nil
	}
	return p.inSession(func(session *judge.Session) (err error) {
		for i := range p.spec.Cases {
			c := &p.spec.Cases[i]
			p.status("making test " + c.Name)
			if !files.Exists(c.Input.Path) {
				if c.Input, err = p.generate(ctx, session, p.tests.Tests[i]); err != nil {
					return fmt.Errorf("test %s: %w", c.Name, err)
				}
				p.notef("inputs that the package lacks were made here by its generators, and can differ from Polygon's")
			}
			if c.Answer != nil || !wantsAnswers {
				continue
			}
			switch answer, err := p.keep(p.solve(ctx, session, c.Input.Path)); {
			case err == nil:
				c.Answer = &answer
				p.notef("answers that the package lacks were made here by its main solution")
			case p.Interactor == nil || ctx.Err() != nil:
				return fmt.Errorf("the answer to test %s: %w", c.Name, err)
			default:
				wantsAnswers = false
				p.notef("the main solution gives no answer to test %s, so no more answers were made", c.Name)
			}
		}
		return nil
	})
}

// inSession does work on the problem as it is declared so far.
func (p *polygonPackage) inSession(work func(*judge.Session) error) error {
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
	p.built = map[string]*judge.Program{} // programs end with their session
	return work(session)
}

func (p *polygonPackage) generate(ctx context.Context, session *judge.Session, test polygonTest) (problem.Data, error) {
	command, err := shellquote.Split(test.Command)
	switch {
	case err != nil:
		return problem.Data{}, fmt.Errorf("its generator's command: %w", err)
	case len(command) == 0:
		return problem.Data{}, errors.New("its input is missing, and no generator makes it")
	case strings.Contains(test.Command, " | ") && slices.Contains(command, "|"):
		return problem.Data{}, fmt.Errorf("pipelines of generators are not supported: %q", test.Command)
	}
	isNamed := func(e polygonProgram) bool {
		name := path.Base(e.Source.Path)
		return command[0] == name || command[0] == strings.TrimSuffix(name, path.Ext(name))
	}
	generator, err := p.build(ctx, session.BuildTool, p.Executables, "generator "+command[0], isNamed)
	if err != nil {
		return problem.Data{}, err
	}
	if test.FromFile == "" {
		return p.keep(session.Generate(ctx, generator, command[1:]...))
	}
	if p.written[test.Command] == "" { // one run writes many tests
		if p.written[test.Command], err = p.newPath(); err != nil {
			return problem.Data{}, err
		}
		if err := session.GenerateFiles(ctx, generator, p.written[test.Command], command[1:]...); err != nil {
			return problem.Data{}, err
		}
	}
	for _, zeros := range []string{"", "0", "00"} { // as in the package's own scripts
		if input := existing(filepath.Join(p.written[test.Command], zeros+path.Base(test.FromFile))); input != nil {
			return *input, nil
		}
	}
	return problem.Data{}, fmt.Errorf("%q wrote no file called %q", test.Command, test.FromFile)
}

func isMainSolution(s polygonProgram) bool { return s.Tag == "main" }

func (p *polygonPackage) solve(ctx context.Context, session *judge.Session, inputPath string) ([]byte, error) {
	solution, err := p.build(ctx, session.Build, p.Solutions, "main solution", isMainSolution)
	if err != nil {
		return nil, err
	}
	data, err := text.ReadFile(inputPath, units.GiB)
	if err != nil {
		return nil, err
	}
	return session.Solve(ctx, solution, data)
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
	kept, err := p.newPath()
	if err != nil {
		return problem.Data{}, err
	}
	return problem.Data{Path: kept}, os.WriteFile(kept, data, 0o666)
}

// newPath returns a place for a file or a folder that lasts as long as the Draft.
func (p *polygonPackage) newPath() (string, error) {
	dir, err := p.tempDir()
	p.made++
	return filepath.Join(dir, strconv.Itoa(p.made)), err
}
