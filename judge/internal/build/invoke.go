package build

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/units"
)

// tool runs one of a language's commands on the source, for a build in out.
func (j *job) tool(ctx context.Context, command words, out string, moreFlags ...string) ([]byte, error) {
	variables := j.variables(out)
	variables["flags"] = slices.Concat(j.flags, moreFlags)
	args := expand(command, variables)
	var err error
	if args[0], err = j.locate(ctx, args[0]); err != nil {
		return nil, err
	}
	temp, dir := filepath.Join(out, "tmp"), j.src.dir
	if err := os.Mkdir(temp, 0o777); err != nil {
		return nil, err
	}
	defer os.RemoveAll(temp)
	if j.layout.inGenerated {
		dir = filepath.Join(out, "src")
	}
	var familyEnv []string
	if toolEnv := j.src.lang.family().toolEnv; toolEnv != nil {
		familyEnv = toolEnv(filepath.Dir(j.cache.dir))
	}
	output, err := j.execute(ctx, args, dir, withEnv(j.src.lang.Env, j.layout.env, familyEnv, []string{"TMPDIR=" + temp, "PWD=" + dir}))
	if failed, ok := errors.AsType[*CompileError](err); ok {
		failed.Output = []byte(j.names(out).Replace(string(output)))
	}
	return output, err
}

// execute runs a tool under the limits of compiling, and returns the start of what it printed.
func (b *Builder) execute(ctx context.Context, args []string, dir string, env []string) ([]byte, error) {
	nothing, err := os.Open(os.DevNull)
	if err != nil {
		return nil, err
	}
	defer nothing.Close()
	log, err := proc.NewBuffer()
	if err != nil {
		return nil, err
	}
	defer log.Close()
	var runner proc.Runner
	defer runner.Close()
	patience := time.Duration(b.Config.settings.CompileTime)
	limits := proc.Limits{CPU: patience, Sleep: patience, Memory: 2 * units.GiB, Stack: 64 * units.MiB, Output: 512 * units.MiB}
	outcome, err := runner.Run(ctx, proc.Command{Args: args, Env: env, Dir: dir, Stdin: nothing, Stdout: log.File, Stderr: log.File, Limits: limits})
	if err != nil {
		return nil, err
	}
	output, err := log.Bytes()
	output = bytes.Clone(output[:min(len(output), int(units.MiB))])
	switch name := filepath.Base(args[0]); {
	case outcome.Exceeded != 0 || outcome.Signal != 0:
		err = &CompileError{Summary: name + " was stopped: " + outcome.Describe(limits)}
	case !outcome.OK():
		err = &CompileError{Summary: name + " reported errors"}
	}
	return output, err
}

func (j *job) variables(out string) map[string][]string {
	sources := j.layout.sources(out)
	return map[string][]string{
		"flags": j.flags, "out": {out}, "class": {j.layout.class}, "sources": sources, "source": {"./" + j.src.files[0].name},
	}
}

// names maps the paths in a tool's or a program's messages to those that the user knows.
func (j *job) names(out string) *strings.Replacer {
	dir := j.Name
	if !j.src.folder {
		dir = filepath.Dir(j.Name)
	}
	var pairs []string
	for _, f := range j.src.files {
		known := filepath.Join(dir, f.name)
		pairs = append(pairs, j.src.dir+"/./"+f.name, known, j.src.dir+"/"+f.name, known, "./"+f.name, known)
		if alias := cmp.Or(j.layout.aliases[f.name], f.name); out != "" {
			pairs = append(pairs, out+"/src/"+alias, known, "("+alias+":", "("+known+":")
		}
	}
	if out != "" {
		pairs = append(pairs, out+"/src/", "")
	}
	return strings.NewReplacer(pairs...)
}
