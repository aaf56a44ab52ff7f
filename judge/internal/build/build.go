// Package build turns a source into a command to run: it knows the languages,
// wraps a method in a driver, compiles under limits, and caches the result.
//
// Build reads a source, has its family lay it out, and fixes the outcome in a
// plan. Then it finds that plan's build in the cache, or compiles it there.
//
// A build is found in two steps, because only the compiler knows what a source
// includes. The source, flags and compiler name a note that lists the files
// read last time; those files' present content then names the build.
package build

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/method/signature"
	"cpjudge/judge/internal/spec/setup"
)

// A Builder builds programs. It is safe for concurrent use.
type Builder struct {
	Config    *Config
	openCache func() (*cache.Cache, error)
}

// New returns a Builder with the user's configuration.
func New() (*Builder, error) {
	config, err := loadConfig()
	if err != nil {
		return nil, err
	}
	limit := units.Size(config.settings.CacheSize)
	// The cache is opened at its first use, so that an executable can be judged where no folder can be written.
	openCache := sync.OnceValues(func() (*cache.Cache, error) { return cache.OpenBuilds(limit) })
	return &Builder{Config: config, openCache: openCache}, nil
}

// OpenData returns the cache of generated cases, which has a limit of the same size as that of builds.
func (b *Builder) OpenData() (*cache.Data, error) {
	return cache.OpenData(units.Size(b.Config.settings.CacheSize))
}

// CacheDir returns the folder that holds the builds.
func (b *Builder) CacheDir() (string, error) {
	c, err := b.openCache()
	if err != nil {
		return "", err
	}
	return c.Dir, nil
}

// A Request asks for one program.
type Request struct {
	Path      string
	Name      string   // what the user calls Path
	Language  string   // overrides the extension
	Prefer    []string // languages to choose, where installed, among those of an extension
	Entry     string   // the file or class in which the program starts, if it is not to be found
	Mode      Mode
	Flags     []string             // go after the language's
	Signature *signature.Signature // wraps a source that has no entry point
	Setup     setup.Setup          // what the problem adds to the build, or takes from it

	Confinement *Confinement // nil outside the sandbox

	// Watch, if set, is told of the local files that the program is made from,
	// even if it fails to compile.
	Watch func(path string)

	// CheckMethod makes the Mode Checked if the source turns out to be a C++ method.
	CheckMethod bool

	// Trace asks for Program.Trace. It cannot go with a Confinement.
	Trace bool

	// AwaitHeaders makes the build wait for the precompiled header that it would
	// leave to the background.
	AwaitHeaders bool
}

func (r Request) watch(path string) {
	if r.Watch != nil && !isSystem(path) {
		r.Watch(path)
	}
}

func (r Request) watchDependencies(src *source, dependencies []string) {
	for _, dependency := range dependencies {
		r.watch(filepath.Clean(src.resolve(dependency)))
	}
}

// A CompileError is the fault of the source.
type CompileError struct {
	Summary string
	Output  []byte // the compiler's messages, with the user's file names
}

func (e *CompileError) Error() string { return e.Summary }

// Build returns the program for r, from the cache if it can. The error is a
// *CompileError for a bad source, a *MissingError for a missing language,
// and errors.ErrUnsupported for a Checked build in a language without checks.
func (b *Builder) Build(ctx context.Context, r Request) (*Program, error) {
	path, err := filepath.Abs(r.Path)
	if err != nil {
		return nil, err
	}
	if main := cargoMain(path); main != "" {
		path, r.Name = filepath.Join(path, main), filepath.Join(r.Name, main)
	}
	r.watch(path)
	src, err := b.Config.readSource(path, r)
	if r.Mode == Checked && (errors.Is(err, errNoLanguage) || err == nil && len(src.lang.Checks) == 0) {
		return nil, errors.ErrUnsupported
	}
	if errors.Is(err, errNoLanguage) {
		program, err := b.executable(ctx, path, r)
		if name := siteLanguages[filepath.Ext(path)]; err != nil && r.Signature != nil && name != "" {
			err = fmt.Errorf("%s: %w", r.Name, noDriver(name))
		}
		return program, err
	}
	if err != nil {
		return nil, err
	}
	if src.extra, err = src.lang.parseFlags(r); err != nil {
		return nil, err
	}
	if err := b.Config.addIncludePaths(src); err != nil {
		return nil, err
	}
	src.imitateSite(r.Setup)
	// A cached build has no other use for this walk, which takes 10 ms for 200 KB of headers.
	if r.Watch != nil {
		r.watchDependencies(src, slices.Concat(src.imports(), src.extra.dependencies(src)))
	}
	for _, included := range r.Setup.Includes {
		r.watch(included.Path)
	}
	var program *Program
	if src, err = b.Config.prepare(src, r); err == nil {
		b.findCargoTarget(ctx, src, r)
		program, err = b.build(ctx, src, r)
	}
	if err != nil && src.copyRoot != "" {
		_ = files.RemoveTree(src.copyRoot) // the first error is the one to tell
	}
	if failed, ok := errors.AsType[*CompileError](err); ok && src.caveat != "" {
		failed.Summary += " (" + src.caveat + ")"
	}
	return program, err
}

func (b *Builder) build(ctx context.Context, src *source, r Request) (*Program, error) {
	if src.copyRoot != "" {
		r.Watch = nil // the build reads only the copies
	}
	if src.included > 0 {
		r.Signature = nil // the problem's own sources call the solution
	}
	p, err := newPlan(src, r)
	if err != nil {
		return nil, err
	}
	program := &Program{Language: src.lang, Plan: p.layout.plan, Mode: p.mode, copyRoot: src.copyRoot}
	program.userDir, program.Data = p.userDir(), src.data
	if slices.Contains(src.lang.Run, "{source}") && src.copyRoot == "" {
		program.original, program.sources = filepath.Join(src.dir, src.main().name), src.snapshot()
	}
	out := ""
	if p.needsFolder() {
		if program.entry, err = b.findOrCompile(ctx, p); err != nil {
			return nil, err
		}
		out = program.entry.Dir
	}
	program.run = slices.Clone(src.lang.Run)
	var tools []string
	if name, ok := toolOf(program.run); ok {
		if program.run[0], err = b.locate(ctx, name); err != nil {
			program.entry.Release()
			return nil, fmt.Errorf("cannot run %s: %w", r.Name, err)
		}
		tools = program.run[:1]
	} else if name, ok := toolOf(src.lang.Compile); ok && r.Confinement != nil {
		compiler, _ := b.locate(ctx, name) // it has just been used; its libraries may be needed
		tools = []string{compiler}
	}
	program.placeholders, program.userNames = p.placeholders(out), p.userNames(out)
	program.placeholders["source"] = p.layout.arguments(src, out)
	own := []string{out, src.copyRoot}
	if slices.Contains(src.lang.Run, "{flags}") {
		own = append(own, r.Confinement.around(src.extra.paths())...)
	}
	program.confine(r.Confinement, tools, own...)
	if r.Trace {
		if err := program.trace(src, out); err != nil {
			program.Close()
			return nil, err
		}
	}
	program.localHeader = func() string { return p.localHeader(out) }
	program.caveat = sync.OnceValue(func() string {
		if caveat := src.lang.family().caveat; caveat != nil && src.caveat == "" {
			return caveat(src)
		}
		return src.caveat
	})
	return program, nil
}
