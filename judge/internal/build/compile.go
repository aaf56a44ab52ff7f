package build

import (
	"context"
	"fmt"
	"slices"
	"time"

	"cpjudge/judge/internal/base/files"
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
	cache     *cache
	plan      *plan
	toolchain key      // the compiler and how it is run
	base      key      // toolchain and the source, but not what that includes
	flags     []string // the plan's, settled once there is something to compile
}

// findOrCompile returns the entry that holds a plan's build.
func (b *Builder) findOrCompile(ctx context.Context, p *plan) (*entry, error) {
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
	draft, err := store.draft()
	if err != nil {
		return nil, err
	}
	if err := c.fill(ctx, draft); err != nil {
		draft.release()
		return nil, err
	}
	store.trim()
	return draft, nil
}

func (b *Builder) toolchainKey(ctx context.Context, p *plan) (key, error) {
	lang := p.src.lang
	k := newKey("toolchain")
	k.add(lang.Compile...)
	k.add(p.flags...)
	k.add(lang.Env...)
	k.add(environment(compilerVariables...)...)
	if name, ok := toolOf(lang.Compile); ok {
		path, err := b.locate(ctx, name)
		if err != nil {
			return key{}, fmt.Errorf("cannot build %s: %w", p.request.Name, err)
		}
		k.add(b.identify(ctx, lang, path))
	}
	return k, nil
}

// baseKey leaves out the source's folder where it can, so that a copy finds the same build.
func baseKey(toolchain key, p *plan) key {
	k := newKey("build", toolchain.String())
	k.addNearest(p.src.dir, p.src.lang.Project)
	k.add(p.layout.sources("")...)
	k.add(p.layout.compiler)
	k.add(slices.Concat(p.src.extra.located, p.src.extra.libraries)...)
	for _, f := range slices.Concat(p.src.files, p.layout.generated) {
		k.add(f.name, string(f.data))
	}
	if p.request.Confinement != nil {
		k.add("confined") // another build may hold what this one could not read
	}
	if p.debug {
		k.add(p.src.dir) // it is in the debugging information
	}
	return k
}

// find returns the cached build, or nil.
func (c compilation) find() *entry {
	dependencies, ok := c.cache.readNote(c.base)
	if !ok {
		return nil
	}
	built := c.cache.find(c.plan.src.buildKey(c.base, dependencies))
	if built == nil {
		return nil
	}
	if !built.intact() {
		built.release()
		_ = c.cache.evict(built.dir) // if it is in use, the new build serves as a draft
		return nil
	}
	c.plan.request.watchDependencies(c.plan.src, dependencies)
	return built
}

// fill compiles into a draft, and publishes it if its key is sure to describe
// it. If not, the draft serves this once.
func (c compilation) fill(ctx context.Context, draft *entry) error {
	src := c.plan.src
	start := time.Now()
	dependencies, err := c.compile(ctx, draft.dir)
	if err != nil {
		return err
	}
	c.plan.request.watchDependencies(src, dependencies)
	if c.plan.request.Confinement != nil {
		if err := markExecutable(draft.dir); err != nil {
			return err
		}
	}

	// The key comes before the checks, so that an edit cannot slip in between.
	k := src.buildKey(c.base, dependencies)
	edited := func(dependency string) bool { return changedSince(src.resolve(dependency), start) }
	if c.partlyReported(draft.dir) || src.changed() || slices.ContainsFunc(dependencies, edited) {
		return nil
	}
	if err := draft.seal(); err != nil {
		return err
	}
	c.cache.publish(draft, k)
	return c.cache.writeNote(c.base, dependencies)
}

// compile builds in out, and returns the build's dependencies, sorted.
func (c compilation) compile(ctx context.Context, out string) ([]string, error) {
	src := c.plan.src
	if err := c.plan.layout.write(out); err != nil {
		return nil, err
	}
	prelude := c.prelude()
	header := c.findHeader(prelude)
	defer header.entry.release()
	if err := c.runCompiler(ctx, out, header); err != nil {
		return nil, err
	}
	reported, err := c.reportedDependencies(ctx, out)
	if err != nil {
		return nil, err
	}
	if header.prelude != prelude || header.entry == nil && slices.ContainsFunc(reported, isBigHeader) {
		c.precompileHeader(ctx, prelude)
	}
	dependencies := slices.Concat(reported, src.imports(), src.extra.dependencies(src), header.dependencies)
	dependencies = append(dependencies, src.main().argument())
	slices.Sort(dependencies)
	return slices.Compact(dependencies), nil
}

// runCompiler builds in out, and leaves the warnings there.
func (c compilation) runCompiler(ctx context.Context, out string, h header) error {
	p := c.plan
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
	dependencies := readMakeRule(out)
	if len(src.lang.List) > 0 {
		listing, err := c.runTool(ctx, src.lang.List, out, header{})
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
	return slices.DeleteFunc(dependencies, c.cache.holds), nil
}

// partlyReported reports whether some dependencies may be unknown: a compiler
// that is given several sources leaves the make rule of only the last. A problem's
// own sources come before the user's, and have their headers beside them.
func (c compilation) partlyReported(out string) bool {
	src := c.plan.src
	return len(src.files)-src.included > 1 && src.lang.compilesTogether() && files.Exists(makeRulePath(out))
}
