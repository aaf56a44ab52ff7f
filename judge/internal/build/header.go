package build

import (
	"context"
	"slices"

	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/build/pch"
)

func (c compilation) usesHeader() bool {
	return c.plan.src.lang.family().precompiles && c.builder.Config.settings.Precompile
}

func (c compilation) headers() pch.Store { return pch.Store{Cache: c.cache, Toolchain: c.toolchain} }

// prelude returns the source's prelude, or nil. Only a whole program in one file can have one:
// a method's driver includes the library before the source's pragmas.
func (c compilation) prelude() *pch.Prelude {
	src := c.plan.src
	asItIs := slices.Equal(c.plan.layout.sources(""), []string{src.main().argument()})
	if !c.usesHeader() || !asItIs || !src.lang.compilesTogether() || len(src.extra.files) > 0 {
		return nil
	}
	if lexer.HasWord(string(src.main().data), atCoderMacro) { // a header is precompiled without it
		return nil
	}
	return pch.PreludeOf(src.main().data)
}

// findHeader returns a precompiled header if one is ready, or else the zero Header.
func (c compilation) findHeader(p *pch.Prelude) pch.Header {
	if !c.usesHeader() {
		return pch.Header{}
	}
	return c.headers().Find(p, c.plan.src.extra.folders)
}

// precompileHeader starts making a header for later builds. Failing to costs nothing but speed.
func (c compilation) precompileHeader(ctx context.Context, p *pch.Prelude) {
	src, request := c.plan.src, c.plan.request
	if !c.usesHeader() {
		return
	}
	if p != nil && request.Confinement != nil {
		return // the background compiler is outside the sandbox, so it must not read the source's lines
	}
	compiler, err := c.builder.locate(ctx, src.lang.Compile[0])
	if err != nil {
		return
	}
	c.headers().Precompile(ctx, pch.Job{
		Prelude:   p,
		Command:   append([]string{compiler}, c.flags...),
		Env:       withEnv(src.lang.Env),
		OneOfMany: p != nil || len(src.extra.options) > 0,
		Wait:      request.AwaitHeaders,
	})
}
