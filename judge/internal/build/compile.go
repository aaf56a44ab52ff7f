package build

import (
	"context"
	"fmt"
	"slices"
	"time"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/build/makerule"
	"cpjudge/judge/internal/build/pch"
)

// compilerVariables begin the names of environment variables that can change what a compiler makes.
var compilerVariables = []string{
	"CPATH=", "C_INCLUDE_PATH=", "CPLUS_INCLUDE_PATH=", "LIBRARY_PATH=", "GCC_", "COMPILER_PATH=",
	"SDKROOT=", "DEVELOPER_DIR=",
	"GO111MODULE=", "GOAMD64=", "GOARCH=", "GOARM", "GOEXPERIMENT=", "GOFLAGS=", "GOOS=", "GOROOT=",
	"GOTOOLCHAIN=", "GOWORK=",
	"JAVA_HOME=", "JDK_JAVAC_OPTIONS=", "RUSTC_",
}

// A compilation is a plan with the cache and the keys that it is built under.
// Its steps take and return values, and change none of its fields.
type compilation struct {
	builder   *Builder
	cache     *cache.Cache
	plan      *plan
	toolchain cache.Key // the compiler and how it is run
	base      cache.Key // toolchain and the source, but not what that includes
	flags     []string  // the plan's, settled once there is something to compile
}

// findOrCompile returns the entry that holds a plan's build.
func (b *Builder) findOrCompile(ctx context.Context, p *plan) (*cache.Entry, error) {
	store, err := b.openCache()
	if err != nil {
		return nil, err
	}
	toolchain, err := b.toolchainKey(ctx, p)
	if err != nil {
		return nil, err
	}
	c := compilation{
		builder:   b,
		cache:     store,
		plan:      p,
		toolchain: toolchain,
		base:      baseKey(toolchain, p),
	}
	if !p.request.AwaitHeaders { // only compiling starts a header
		if built := c.find(); built != nil {
			return built, nil
		}
	}
	if c.flags, err = c.settledFlags(ctx); err != nil {
		return nil, err
	}
	draft, err := store.Draft()
	if err != nil {
		return nil, err
	}
	if err := c.fill(ctx, draft); err != nil {
		draft.Release()
		return nil, err
	}
	store.Trim()
	return draft, nil
}

func (b *Builder) toolchainKey(ctx context.Context, p *plan) (cache.Key, error) {
	lang := p.src.lang
	k := cache.NewKey("toolchain")
	k.Add(lang.Compile...)
	k.Add(p.flags...)
	k.Add(lang.Env...)
	k.Add(environment(compilerVariables...)...)
	if name, ok := toolOf(lang.Compile); ok {
		path, err := b.locate(ctx, name)
		if err != nil {
			return cache.Key{}, fmt.Errorf("cannot build %s: %w", p.request.Name, err)
		}
		k.Add(b.identify(ctx, lang, path))
	}
	return k, nil
}

// baseKey leaves out the source's folder where it can, so that a copy finds the same build.
func baseKey(toolchain cache.Key, p *plan) cache.Key {
	k := cache.NewKey("build", toolchain.String())
	k.AddNearest(p.src.dir, p.src.lang.Project)
	k.Add(p.layout.sources("")...)
	k.Add(p.layout.compiler)
	k.Add(slices.Concat(p.src.extra.located, p.src.extra.libraries)...)
	for _, f := range slices.Concat(p.src.files, p.layout.generated) {
		k.Add(f.name, string(f.data))
	}
	if t := p.src.cargo; t != nil {
		k.Add(t.name, t.tree)
		k.Add(environment("RUSTFLAGS=", "CARGO_PROFILE_", "CARGO_BUILD_", "CARGO_ENCODED_", "CARGO_TARGET_")...)
	}
	if p.request.Confinement != nil {
		k.Add("confined") // another build may hold what this one could not read
	}
	if p.mode != Ordinary {
		k.Add(p.src.dir) // it is in the debugging information
	}
	return k
}

// find returns the cached build, or nil.
func (c compilation) find() *cache.Entry {
	dependencies, ok := c.cache.ReadNote(c.base)
	if !ok {
		return nil
	}
	built := c.cache.Find(c.plan.src.buildKey(c.base, dependencies))
	if built == nil {
		return nil
	}
	if !built.Intact() {
		_ = c.cache.Discard(built) // if it is in use, the new build serves as a draft
		return nil
	}
	c.plan.request.watchDependencies(c.plan.src, dependencies)
	return built
}

// fill compiles into a draft, and publishes it unless a source changed meanwhile or some
// dependencies are unknown. An unpublished draft is used for this run only.
func (c compilation) fill(ctx context.Context, draft *cache.Entry) error {
	src := c.plan.src
	start := time.Now()
	dependencies, err := c.compile(ctx, draft.Dir)
	if err != nil {
		return err
	}
	c.plan.request.watchDependencies(src, dependencies)
	if c.plan.request.Confinement != nil {
		if err := markExecutable(draft.Dir); err != nil {
			return err
		}
	}

	// The key comes before the checks, so that an edit cannot slip in between.
	k := src.buildKey(c.base, dependencies)
	edited := func(dependency string) bool { return files.StampOf(src.resolve(dependency)).ChangedSince(start) }
	if c.partlyReported(draft.Dir) || src.changed() || slices.ContainsFunc(dependencies, edited) {
		return nil
	}
	if err := draft.Seal(); err != nil {
		return err
	}
	c.cache.Publish(draft, k)
	return c.cache.WriteNote(c.base, dependencies)
}

// compile builds in out, and returns the build's dependencies, sorted.
func (c compilation) compile(ctx context.Context, out string) ([]string, error) {
	src := c.plan.src
	if err := c.plan.layout.write(out); err != nil {
		return nil, err
	}
	prelude := c.prelude()
	header := c.findHeader(prelude)
	defer header.Release()
	if err := c.runCompiler(ctx, out, header); err != nil {
		return nil, err
	}
	reported, err := c.reportedDependencies(ctx, out)
	if err != nil {
		return nil, err
	}
	if header.Prelude != prelude || header.Dir() == "" && slices.ContainsFunc(reported, pch.IsBigHeader) {
		c.precompileHeader(ctx, prelude)
	}
	dependencies := slices.Concat(reported, src.imports(), src.extra.dependencies(src), header.Dependencies)
	dependencies = append(dependencies, src.main().argument())
	slices.Sort(dependencies)
	return slices.Compact(dependencies), nil
}

// runCompiler builds in out, and leaves the warnings there.
func (c compilation) runCompiler(ctx context.Context, out string, h pch.Header) error {
	p := c.plan
	if p.src.cargo != nil {
		return c.runCargo(ctx, out)
	}
	if len(p.layout.setUp) > 0 {
		if _, err := c.runTool(ctx, p.layout.setUp, out, h); err != nil {
			return err
		}
	}
	if len(p.src.lang.Compile) == 0 {
		return nil
	}
	messages, err := c.runTool(ctx, slices.Concat(p.src.lang.Compile, p.src.extra.libraries), out, h)
	if err != nil {
		return err
	}
	return p.saveWarnings(messages, out)
}

// reportedDependencies returns what the tools tell of a finished build in out.
func (c compilation) reportedDependencies(ctx context.Context, out string) ([]string, error) {
	src := c.plan.src
	dependencies := makerule.Read(out)
	if src.cargo != nil {
		dependencies = append(dependencies, src.cargo.settings...)
	}
	if len(src.lang.List) > 0 {
		listing, err := c.runTool(ctx, src.lang.List, out, pch.Header{})
		if err != nil {
			return nil, err
		}
		dependencies = append(dependencies, src.parseListing(string(listing), out)...)
	}
	if infer := src.lang.family().dependencies; infer != nil {
		inferred, err := infer(out)
		if err != nil {
			return nil, err
		}
		dependencies = append(dependencies, inferred...)
	}
	// Generated files and the precompiled header are accounted for in other ways.
	return slices.DeleteFunc(dependencies, c.cache.Holds), nil
}

// partlyReported reports whether some dependencies may be unknown: a compiler
// that is given several sources leaves the make rule of only the last. A problem's
// own sources come before the user's, and have their headers beside them.
func (c compilation) partlyReported(out string) bool {
	src := c.plan.src
	return len(src.files)-src.included > 1 && src.lang.compilesTogether() && files.Exists(makerule.Path(out))
}
