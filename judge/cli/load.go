package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"cpjudge/judge"
	"cpjudge/judge/importer"
	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/setter/expect"
	"cpjudge/judge/internal/ui/round"
	"cpjudge/judge/problem"
	"cpjudge/judge/script"
)

const extension = ".txtar"

// problemPath lets the extension be left out, and all of a contest problem's name but its letter.
func problemPath(arg string) string {
	if _, err := os.Stat(arg); !errors.Is(err, fs.ErrNotExist) {
		return arg
	}
	if files.Exists(arg + extension) {
		return arg + extension
	}
	isSource := func(string) bool { return false }
	if lettered := round.Read(round.DirOf(arg), isSource).Lettered(filepath.Base(arg)); len(lettered) == 1 {
		return lettered[0]
	}
	return arg
}

// newProblemPath supplies the extension that 'run' looks for.
func newProblemPath(arg string) string {
	if filepath.Ext(arg) == "" && !strings.HasSuffix(arg, "/") {
		return arg + extension
	}
	return arg
}

// openProblem opens a problem file and runs its declarations. The caller must Close it.
func openProblem(arg string) (*problem.Problem, error) {
	p, err := problem.Open(problemPath(arg))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w ('cpjudge new' or 'cpjudge import' makes a problem)", err)
	}
	if err == nil {
		err = script.Declare(p)
	}
	if err != nil {
		p.Close()
		if filepath.Ext(p.Path) != extension && files.Exists(p.Path) && !files.IsDir(p.Path) {
			err = fmt.Errorf("%w\nis %s a problem file? PROBLEM comes before SOURCE", err, arg)
		}
		return nil, err
	}
	return p, nil
}

// A loaded problem is ready to judge by, whether it is a problem file, a folder of pairs or a package.
type loaded struct {
	*problem.Problem
	labels []expect.Expectation // of a package
	draft  *importer.Draft      // nil for a problem file
}

func (l loaded) Close() {
	l.Problem.Close()
	if l.draft != nil {
		l.draft.Close()
	}
}

// load opens a PROBLEM argument of any kind. The caller must Close it.
func load(ctx context.Context, arg string, opts importer.Options) (loaded, error) {
	if !files.IsDir(arg) && !importer.IsPackage(arg) {
		p, err := openProblem(arg)
		return loaded{Problem: p}, err
	}
	draft, err := importer.Read(ctx, arg, opts)
	if err != nil {
		return loaded{}, err
	}
	p, labels, err := draft.Declared()
	if err != nil {
		draft.Close()
		return loaded{}, err
	}
	return loaded{Problem: p, labels: labels, draft: draft}, nil
}

// locate finds a file that the command line names: on disk, or else in the problem's archive.
func locate(p *problem.Problem, name string) (string, error) {
	if _, err := os.Stat(name); err == nil {
		return name, nil
	}
	return p.Locate(name)
}

// source is locate for a SOURCE. One that is nowhere is left for its build to report.
func source(p *problem.Problem, arg string) judge.Source {
	if path, err := locate(p, arg); err == nil && path != arg {
		return judge.Source{Path: path, Name: arg}
	}
	return judge.Source{Path: arg}
}
