package build

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/units"
)

// bigHeader includes the whole C++ library. With it precompiled, a typical
// build takes 0.36 times as long.
const (
	bigHeader     = "bits/stdc++.h"
	bigHeaderSize = 200 * units.MiB // precompiled, with room to spare
)

// A header is bigHeader, precompiled in a cache entry. GCC uses it only where
// the result would be the same, and otherwise reads the real one.
// The zero header is none, and adds nothing to a build.
type header struct {
	entry        *entry
	flags        []string // that make the compiler look there
	dependencies []string // which a compiler that uses it no longer reports
}

func (h header) dir() string {
	if h.entry == nil {
		return ""
	}
	return h.entry.dir
}

func isBigHeader(path string) bool {
	return filepath.IsAbs(path) && strings.HasSuffix(path, "/"+bigHeader)
}

func (c compilation) headerKey() key { return newKey(bigHeader, c.toolchain.String()) }

func (c compilation) usesHeader() bool {
	return c.plan.src.lang.family().precompiles && c.builder.Config.settings.Precompile
}

// findHeader returns the toolchain's header if it is ready, and never waits for it.
func (c compilation) findHeader() header {
	if !c.usesHeader() {
		return header{}
	}
	e := c.cache.find(c.headerKey())
	if e == nil {
		return header{}
	}
	isOurs := func(path string) bool { return !filepath.IsAbs(path) }
	dependencies := slices.DeleteFunc(readMakeRule(e.dir), isOurs)
	if isStaleHeader(e.dir, dependencies) {
		e.release()
		_ = c.cache.evict(e.dir) // if it is in use, a later build tries again
		return header{}
	}
	return header{entry: e, flags: []string{"-I", e.dir}, dependencies: dependencies}
}

// isStaleHeader reports whether a header's making was cut short, or it or the library has changed since.
func isStaleHeader(dir string, dependencies []string) bool {
	started, err := os.Stat(filepath.Join(dir, "all.h"))
	done, doneErr := os.Stat(filepath.Join(dir, "done"))
	if err != nil || doneErr != nil {
		return true
	}
	for _, name := range []string{bigHeader, bigHeader + ".gch"} {
		if changedSince(filepath.Join(dir, name), done.ModTime()) {
			return true
		}
	}
	return slices.ContainsFunc(dependencies, func(path string) bool {
		return changedSince(path, started.ModTime())
	})
}

// precompileHeader starts the one process that may outlive the judge: a
// compiler at the lowest priority, which inherits the entry's lock and writes
// only there. Failing to start it costs nothing but speed.
//
// This entry alone is published before it is whole, so that only one compiler
// starts. Its exclusive lock hides it from find until that compiler ends.
func (c compilation) precompileHeader(ctx context.Context) {
	if !c.usesHeader() || c.cache.limit < bigHeaderSize {
		return
	}
	compiler, err := c.builder.locate(ctx, c.plan.src.lang.Compile[0])
	if err != nil {
		return
	}
	e, err := c.cache.draft()
	if err != nil {
		return
	}
	defer e.release()
	if err := prepareHeader(e); err != nil {
		return
	}
	c.cache.publish(e, c.headerKey())
	if isDraft(e.dir) { // another process was first
		return
	}
	cmd := c.headerCommand(compiler, e)
	if err := startGroup(cmd); err != nil {
		return
	}
	finished := make(chan struct{})
	go func() {
		_ = cmd.Wait() // findHeader sees what came of it
		close(finished)
	}()
	if !c.plan.request.AwaitHeaders {
		return
	}
	select {
	case <-finished:
	case <-ctx.Done():
		killGroup(cmd)
	}
}

// prepareHeader locks a draft exclusively, and writes what headerCommand needs.
func prepareHeader(draft *entry) error {
	if err := tryLock(draft.lock, exclusive); err != nil {
		return err
	}
	for _, dir := range []string{"tmp", filepath.Dir(bigHeader)} {
		if err := os.Mkdir(filepath.Join(draft.dir, dir), 0o777); err != nil {
			return err
		}
	}
	const include = "#include <" + bigHeader + ">\n"
	if err := os.WriteFile(filepath.Join(draft.dir, "all.h"), []byte(include), 0o666); err != nil {
		return err
	}
	// GCC looks here again when a source includes the header twice.
	const forward = "#pragma GCC system_header\n#include_next <" + bigHeader + ">\n"
	return os.WriteFile(filepath.Join(draft.dir, bigHeader), []byte(forward), 0o666)
}

// headerScript runs its arguments, and marks the entry done even if they fail,
// so as not to try again and again.
const headerScript = `ulimit -t 300; "$@" && mv all.gch ` + bigHeader + `.gch; ` +
	`rm -rf tmp all.gch; : > done`

func (c compilation) headerCommand(compiler string, e *entry) *exec.Cmd {
	args := []string{"-n", "19", "/bin/sh", "-c", headerScript, "sh", compiler}
	args = append(args, c.flags...)
	args = append(args, "-MD", "-MF", makeRuleFile, "-x", "c++-header", "all.h", "-c", "-o", "all.gch")
	cmd := exec.Command("nice", args...)
	cmd.Dir = e.dir
	cmd.Env = withEnv(c.plan.src.lang.Env, []string{"TMPDIR=tmp"})
	cmd.ExtraFiles = []*os.File{e.lock}
	return cmd
}
