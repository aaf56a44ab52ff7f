package build

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/build/pch"
	"cpjudge/judge/internal/run/proc"
)

// maxToolOutput is as much as is kept of what a tool prints.
const maxToolOutput = int(units.MiB)

// runTool runs one of a language's commands on the source, for a build in out.
func (c compilation) runTool(ctx context.Context, line words, out string, h pch.Header) ([]byte, error) {
	p := c.plan
	// A compiler that is killed leaves its temporary files, so they go in the draft.
	temp := filepath.Join(out, "tmp")
	if err := os.Mkdir(temp, 0o777); err != nil {
		return nil, err
	}
	defer os.RemoveAll(temp)
	lastResort, err := p.src.lang.supplyHeader(temp)
	if err != nil {
		return nil, err
	}

	values := p.placeholders(out)
	values["flags"] = slices.Concat(c.flags, p.src.extra.located, h.Flags(), lastResort)
	if h.Prelude != nil {
		main := p.src.main()
		rest := file{name: "after_prelude" + filepath.Ext(main.name), data: h.Prelude.Source(main.argument())}
		l := layout{generated: []file{rest}}.compilingAll()
		if err := l.write(out); err != nil {
			return nil, err
		}
		values["sources"] = l.sources(out)
	}
	args := values.expand(line)
	if len(args) == 0 {
		return nil, fmt.Errorf("language %s has an empty command", p.src.lang.Name)
	}
	tool, err := c.builder.locate(ctx, args[0])
	if err != nil {
		return nil, err
	}
	args[0] = tool

	command := proc.Command{Args: args, Dir: p.src.dir}
	if p.layout.inGenerated {
		command.Dir = generatedDir(out)
	}
	needed := c.toolNeeds()
	confinement := p.request.Confinement
	if confinement != nil {
		needed.env = append(needed.env, "HOME="+temp)
	}
	command.Env = confinement.environ(tool, p.src.lang.Env, p.layout.env, needed.env,
		[]string{"TMPDIR=" + temp, "PWD=" + command.Dir})
	command.Sandbox = confinement.policy(tool).With(
		slices.Concat(needed.read, []string{p.src.copyRoot, h.Dir()}, confinement.around(p.src.extra.paths())),
		append(needed.write, out))

	output, outcome, err := c.builder.execute(ctx, command)
	if h.Prelude != nil {
		output = h.Prelude.Relocate(output, p.src.main().argument())
	}
	if failed, ok := errors.AsType[*CompileError](err); ok {
		failed.Output = []byte(p.userNames(out).Replace(string(output)))
		return nil, c.blame(failed, outcome, out)
	}
	return output, err
}

func (c compilation) toolNeeds() need {
	toBuild := c.plan.src.lang.family().toBuild
	if toBuild == nil {
		return need{}
	}
	return toBuild(c.plan, filepath.Dir(c.cache.Dir))
}

// execute runs a tool under the limits of compiling, and returns the start of
// what it printed. If the tool fails, a *CompileError comes with that output.
func (b *Builder) execute(ctx context.Context, command proc.Command) ([]byte, proc.Outcome, error) {
	stdin, err := os.Open(os.DevNull)
	if err != nil {
		return nil, proc.Outcome{}, err
	}
	defer stdin.Close()
	log, err := proc.NewBuffer()
	if err != nil {
		return nil, proc.Outcome{}, err
	}
	defer log.Close()

	compileTime := time.Duration(b.Config.settings.CompileTime)
	command.Stdin, command.Stdout, command.Stderr = stdin, log.File, log.File
	command.Limits = proc.Limits{
		CPU:    compileTime,
		Sleep:  compileTime,
		Memory: 2 * units.GiB,
		Stack:  64 * units.MiB,
		Output: 512 * units.MiB,

		RoughPeak: true,
	}
	var runner proc.Runner
	defer runner.Close()
	outcome, err := runner.Run(ctx, command)
	if err != nil {
		return nil, outcome, err
	}

	output, err := log.Bytes()
	output = bytes.Clone(output[:min(len(output), maxToolOutput)]) // to outlast the log
	name := filepath.Base(command.Args[0])
	switch {
	case !outcome.Exited():
		err = &CompileError{Summary: name + " was stopped: " + outcome.Describe(command.Limits)}
	case !outcome.OK():
		err = &CompileError{Summary: name + " reported errors"}
	}
	return output, outcome, err
}
