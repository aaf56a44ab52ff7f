package script

import (
	"context"
	"os"
	"path/filepath"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/run/proc"
	"cpjudge/judge/internal/spec"
)

// runCopy has testscript run a script in a work folder of its own, which lasts until the script's steps are in.
func (in *interpreter) runCopy(script string) error {
	root, err := files.TempDir()
	if err != nil {
		return err
	}
	done := make(chan struct{})
	defer close(done)
	var mark string // a variable that only the programs of this script's exec lines have
	defer in.recorder.queue.Then(func() {
		if mark != "" {
			proc.KillMarked(mark)
		}
		_ = files.RemoveTree(root) // nothing more can be done
	})
	file := filepath.Join(root, "script.txtar")
	if err := os.WriteFile(file, []byte(script), 0o666); err != nil {
		return err
	}
	t := &host{verbose: in.recorder.opts.Verbose}
	params := testscript.Params{
		Files:               []string{file},
		WorkdirRoot:         root,
		Cmds:                in.commands(),
		ContinueOnError:     in.recorder.opts.KeepGoing,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			if in.hasFiles {
				mark = "WORK=" + env.WorkDir
				in.endPrograms(env, mark, done)
			}
			return in.setUp(env)
		},
	}
	t.run(func() { testscript.RunT(t, params) })
	in.skipped, in.log = t.skipped, parseLog(t.log, file, t.verbose)
	if in.reviews && !in.skipped { // now, since its files may be in the work folder
		in.recorder.startReview(spec.Of(in.problem))
	}
	return t.crash
}

// endPrograms keeps testscript from waiting for ever on what exec lines have started, which it gives no way to cancel.
func (in *interpreter) endPrograms(env *testscript.Env, mark string, done <-chan struct{}) {
	env.Defer(func() {
		if in.ts != nil && len(in.ts.BackgroundCmds()) > 0 {
			proc.KillMarked(mark)
		}
	})
	context.AfterFunc(in.recorder.ctx, func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(20 * time.Millisecond): // the next line may have started another
				proc.KillMarked(mark)
			}
		}
	})
}

// toolVariables are those that compilers and version managers need, when an exec line runs them.
var toolVariables = []string{
	"HOME", "LANG", "GOCACHE", "GOFLAGS", "GOMODCACHE", "GOPATH", "CPJUDGE_CACHE", "CPJUDGE_CONFIG",
}

func (in *interpreter) setUp(env *testscript.Env) error {
	for _, name := range toolVariables {
		if value, ok := os.LookupEnv(name); ok {
			env.Setenv(name, value)
		}
	}
	dir, err := filepath.Abs(filepath.Dir(in.problem.Path))
	if err != nil {
		return err
	}
	env.Setenv("PROBLEM_DIR", dir)
	if !in.hasFiles {
		return nil
	}
	return in.problem.Extract(env.WorkDir, true)
}
