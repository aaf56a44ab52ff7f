package build

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/units"
)

// maxToolOutput is as much as is kept of what a tool prints.
const maxToolOutput = int(units.MiB)

// runTool runs one of a language's commands on the source, for a build in out.
func (c compilation) runTool(ctx context.Context, command words, out string, flags []string) ([]byte, error) {
	p := c.plan
	values := p.placeholders(out)
	values["flags"] = slices.Concat(p.flags, flags)
	args := values.expand(command)
	tool, err := c.builder.locate(ctx, args[0])
	if err != nil {
		return nil, err
	}
	args[0] = tool

	// A compiler that is killed leaves its temporary files, so they go in the draft.
	temp := filepath.Join(out, "tmp")
	if err := os.Mkdir(temp, 0o777); err != nil {
		return nil, err
	}
	defer os.RemoveAll(temp)

	dir := p.src.dir
	if p.layout.inGenerated {
		dir = generatedDir(out)
	}
	output, err := c.builder.execute(ctx, args, dir, c.toolEnv(dir, temp))
	if failed, ok := errors.AsType[*CompileError](err); ok {
		failed.Output = []byte(p.userNames(out).Replace(string(output)))
	}
	return output, err
}

func (c compilation) toolEnv(dir, temp string) []string {
	lang := c.plan.src.lang
	settings := slices.Concat(lang.Env, c.plan.layout.env)
	if familyEnv := lang.family().toolEnv; familyEnv != nil {
		settings = append(settings, familyEnv(filepath.Dir(c.cache.dir))...)
	}
	return withEnv(settings, []string{"TMPDIR=" + temp, "PWD=" + dir})
}

// execute runs a tool under the limits of compiling, and returns the start of
// what it printed. If the tool fails, a *CompileError comes with that output.
func (b *Builder) execute(ctx context.Context, args []string, dir string, env []string) ([]byte, error) {
	stdin, err := os.Open(os.DevNull)
	if err != nil {
		return nil, err
	}
	defer stdin.Close()
	log, err := proc.NewBuffer()
	if err != nil {
		return nil, err
	}
	defer log.Close()

	compileTime := time.Duration(b.Config.settings.CompileTime)
	limits := proc.Limits{
		CPU:    compileTime,
		Sleep:  compileTime,
		Memory: 2 * units.GiB,
		Stack:  64 * units.MiB,
		Output: 512 * units.MiB,
	}
	var runner proc.Runner
	defer runner.Close()
	outcome, err := runner.Run(ctx, proc.Command{
		Args:   args,
		Env:    env,
		Dir:    dir,
		Stdin:  stdin,
		Stdout: log.File,
		Stderr: log.File,
		Limits: limits,
	})
	if err != nil {
		return nil, err
	}

	output, err := log.Bytes()
	output = bytes.Clone(output[:min(len(output), maxToolOutput)]) // to outlast the log
	name := filepath.Base(args[0])
	switch {
	case outcome.Exceeded != 0 || outcome.Signal != 0:
		return output, &CompileError{Summary: name + " was stopped: " + outcome.Describe(limits)}
	case !outcome.OK():
		return output, &CompileError{Summary: name + " reported errors"}
	}
	return output, err
}
