package main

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
	"cpjudge/judge/problem"
	"cpjudge/judge/report"
	"cpjudge/judge/script"
)

const extension = ".txtar"

// problemPath lets the extension be left out.
func problemPath(arg string) string {
	if _, err := os.Stat(arg); errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat(arg + extension); err == nil {
			return arg + extension
		}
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
		if filepath.Ext(p.Path) != extension {
			err = fmt.Errorf("%w\nis %s a problem file? PROBLEM comes before SOURCE", err, arg)
		}
		return nil, err
	}
	return p, nil
}

// openImported opens a folder or a package as a problem that is stored nowhere, with its declarations yet to be run.
func openImported(ctx context.Context, path string, untimed bool, status *report.Terminal) (p *problem.Problem, done func(), err error) {
	draft, err := importer.Read(ctx, path, importer.Options{Untimed: untimed, Transient: true, Status: status.Status})
	if err != nil {
		return nil, nil, err
	}
	if p, err = draft.Problem(); err != nil {
		draft.Close()
		return nil, nil, err
	}
	p.Notes = append(p.Notes, draft.Notes...)
	return p, func() { p.Close(); draft.Close() }, nil
}

// source finds a SOURCE argument on disk, or else in the problem's archive.
func source(p *problem.Problem, arg string) judge.Source {
	if _, err := os.Stat(arg); err != nil {
		if path, err := p.Locate(arg); err == nil {
			return judge.Source{Path: path, Name: arg}
		}
	}
	return judge.Source{Path: arg}
}
