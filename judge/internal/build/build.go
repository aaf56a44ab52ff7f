// Package build turns a source into a command to run: it knows the languages,
// wraps a method in a driver, compiles under limits, and caches the result.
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
	"time"

	"cpjudge/judge/internal/files"
	"cpjudge/judge/internal/signature"
	"cpjudge/judge/internal/units"
)

// A Builder builds programs. It is safe for concurrent use.
type Builder struct {
	Config    *Config
	openCache func() (*cache, error)
}

// New returns a Builder with the user's configuration.
func New() (*Builder, error) {
	config, err := loadConfig()
	if err != nil {
		return nil, err
	}
	return &Builder{config, lazyCache(units.Size(config.settings.CacheSize))}, nil
}

// CacheDir returns the folder that holds the builds.
func (b *Builder) CacheDir() (string, error) {
	c, err := b.openCache()
	if err != nil {
		return "", err
	}
	return c.dir, nil
}

// A Request asks for one program.
type Request struct {
	Path      string
	Name      string   // what the user calls Path
	Language  string   // overrides the extension
	Prefer    []string // languages to choose, where installed, among those of an extension
	Debug     bool
	Signature *signature.Signature // wraps a source that has no entry point
	// Watch, if set, is told of the local files that the program is made from, even if it fails to compile.
	Watch func(path string)
	// AwaitHeaders makes the build wait for the precompiled header that it would leave to the background.
	AwaitHeaders bool
}

// A CompileError is the fault of the source.
type CompileError struct {
	Summary string
	Output  []byte // the compiler's messages, with the user's file names
}

func (e *CompileError) Error() string { return e.Summary }

// compilerVariables begin the names of environment variables that can change what a compiler makes.
var compilerVariables = []string{
	"CPATH=", "C_INCLUDE_PATH=", "CPLUS_INCLUDE_PATH=", "LIBRARY_PATH=", "GCC_", "COMPILER_PATH=",
	"SDKROOT=", "DEVELOPER_DIR=",
	"GO111MODULE=", "GOAMD64=", "GOARCH=", "GOARM", "GOEXPERIMENT=", "GOFLAGS=", "GOOS=", "GOROOT=",
	"GOTOOLCHAIN=", "GOWORK=",
	"JAVA_HOME=", "JDK_JAVAC_OPTIONS=", "RUSTC_",
}

// A job is one Request on its way.
type job struct {
	*Builder
	Request
	cache  *cache
	src    *source
	layout layout
	flags  []string
}

// Build returns the program for r, from the cache if it can. The error is a
// *CompileError for a bad source, and a *MissingError for a missing language.
func (b *Builder) Build(ctx context.Context, r Request) (*Program, error) {
	path, err := filepath.Abs(r.Path)
	if err != nil {
		return nil, err
	}
	j := &job{Builder: b, Request: r}
	j.watch(path)
	j.src, err = b.Config.readSource(path, r)
	if errors.Is(err, errNoLanguage) {
		args, err := directCommand(path, r.Name)
		if err != nil {
			return nil, err
		}
		return b.command(ctx, args)
	}
	if err != nil {
		return nil, err
	}
	lang := j.src.lang
	if r.Watch != nil { // a cached build has no other use for this walk
		j.watch(j.src.imports()...)
	}
	j.Debug = r.Debug && len(lang.Debug) > 0
	j.flags = lang.Flags
	if j.Debug {
		j.flags = slices.Concat(lang.Flags, lang.Debug)
	}
	if j.layout, err = lang.family().layOut(j.src, r.Signature); err != nil {
		return nil, &CompileError{Summary: r.Name + ": " + err.Error()}
	}
	p := &Program{Language: lang, Wrapped: j.layout.wrapped, Debug: j.Debug, run: slices.Clone(lang.Run)}
	out := ""
	if len(lang.Compile) > 0 || len(j.layout.generated) > 0 {
		if p.entry, err = j.findOrCompile(ctx); err != nil {
			return nil, err
		}
		out = p.entry.dir
	}
	if name, ok := toolOf(lang.Run); ok {
		if p.run[0], err = b.locate(ctx, name); err != nil {
			p.Close()
			return nil, fmt.Errorf("cannot run %s: %w", r.Name, err)
		}
	}
	p.variables, p.names = j.variables(out), j.names(out)
	p.variables["source"] = j.layout.arguments(j.src, out)
	return p, nil
}

func (j *job) watch(dependencies ...string) {
	for _, path := range dependencies {
		if j.src != nil {
			path = filepath.Clean(j.src.resolve(path))
		}
		if j.Watch != nil && !isSystem(path) {
			j.Watch(path)
		}
	}
}

func (j *job) findOrCompile(ctx context.Context) (*entry, error) {
	c, err := j.openCache()
	if err != nil {
		return nil, err
	}
	j.cache = c
	lang := j.src.lang
	toolchain := newKey("toolchain")
	toolchain.add(lang.Compile...)
	toolchain.add(j.flags...)
	toolchain.add(lang.Env...)
	toolchain.add(environment(compilerVariables...)...)
	if name, ok := toolOf(lang.Compile); ok {
		path, err := j.locate(ctx, name)
		if err != nil {
			return nil, fmt.Errorf("cannot build %s: %w", j.Name, err)
		}
		toolchain.add(j.identify(ctx, lang, path))
	}
	base := newKey("build", toolchain.String())
	base.addNearest(j.src.dir, lang.Project)
	base.add(j.layout.sources("")...)
	for _, f := range slices.Concat(j.src.files, j.layout.generated) {
		base.add(f.name, string(f.data))
	}
	if j.Debug {
		base.add(j.src.dir) // it is in the debugging information
	}
	if dependencies, ok := j.cache.readNote(base); ok && !j.AwaitHeaders {
		if e := j.cache.find(j.src.withDependencies(base, dependencies)); e != nil {
			j.watch(dependencies...)
			return e, nil
		}
	}
	draft, err := j.cache.draft()
	if err != nil {
		return nil, err
	}
	if err := j.compile(ctx, draft, toolchain, base); err != nil {
		draft.release()
		return nil, err
	}
	j.cache.trim()
	return draft, nil
}

// compile fills a draft, and publishes it unless its sources changed meanwhile.
func (j *job) compile(ctx context.Context, draft *entry, toolchain, base key) error {
	start := time.Now()
	if err := j.layout.write(draft.dir); err != nil {
		return err
	}
	header := j.findHeader(toolchain)
	defer header.release()
	for _, step := range []words{j.layout.setUp, j.src.lang.Compile} {
		if len(step) > 0 {
			if _, err := j.tool(ctx, step, draft.dir, header.flags()...); err != nil {
				return err
			}
		}
	}
	dependencies, err := j.reported(ctx, draft.dir)
	if err != nil {
		return err
	}
	if header == nil && slices.ContainsFunc(dependencies, isBigHeader) {
		j.precompileHeader(ctx, toolchain)
	}
	dependencies = slices.Concat(dependencies, j.src.imports(), header.dependencies(), []string{"./" + j.src.files[0].name})
	slices.Sort(dependencies)
	dependencies = slices.Compact(dependencies)
	j.watch(dependencies...)
	name := j.src.withDependencies(base, dependencies)
	// A compiler given several sources leaves the rule of only the last, so such a build is never trusted again.
	partlyKnown := len(j.src.files) > 1 && j.src.lang.Imports.re != nil && files.Exists(filepath.Join(draft.dir, "deps"))
	if partlyKnown || j.src.changed() || slices.ContainsFunc(dependencies, func(d string) bool { return changedSince(j.src.resolve(d), start) }) {
		return nil
	}
	j.cache.publish(draft, name)
	return j.cache.writeNote(base, dependencies)
}
