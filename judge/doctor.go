package judge

import (
	"context"
	"os"
	"path/filepath"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/problem"
)

// A Checkup tells whether one language works on this machine.
type Checkup struct {
	Language string
	Version  string
	Tried    bool  // it is installed, and its row has a sample program
	Err      error // why it is not installed, or why the sample failed
}

// Doctor has each language add two numbers, and reports as it goes. On the way
// it precompiles the C++ library. It returns where the configuration and the cache are.
func Doctor(ctx context.Context, report func(Checkup)) (config, cache string, err error) {
	p, err := problem.New("doctor", []byte("-- sum.in --\n20 22\n-- sum.ans --\n42\n"), nil)
	if err != nil {
		return "", "", err
	}
	s, err := Open(p)
	if err != nil {
		return "", "", err
	}
	defer s.Close()
	builder := s.pool.Builder()
	for _, lang := range builder.Config.Languages {
		checkup := Checkup{Language: lang.Name}
		version, err := builder.Version(ctx, lang)
		checkup.Err = err
		if err == nil {
			checkup.Version, checkup.Tried = text.Escape(version), lang.Sample != ""
		}
		if checkup.Tried {
			checkup.Err = s.trySample(ctx, lang)
		}
		if ctx.Err() != nil {
			return "", "", ctx.Err()
		}
		report(checkup)
	}
	cache, err = builder.CacheDir()
	return builder.Config.Path, cache, err
}

func (s *Session) trySample(ctx context.Context, lang *build.Language) error {
	dir, err := files.TempDir()
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	name := "sum" + lang.Extensions[0]
	src := Source{Path: filepath.Join(dir, name), Name: name, Language: lang.Name}
	if err := os.WriteFile(src.Path, []byte(lang.Sample), 0o666); err != nil {
		return err
	}
	d := s.describe()
	request := src.request(d)
	request.AwaitHeaders = true
	program, err := s.build(ctx, src, request, solutionLimits(d.Limits))
	if err != nil {
		return err
	}
	result, err := s.Judge(ctx, program, d.Cases[0])
	if err == nil && result.Verdict != AC {
		return &Failure{name, result}
	}
	return err
}
