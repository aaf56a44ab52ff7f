package build

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/units"
)

// bigHeader includes the whole C++ library, and parsing it is most of a typical build.
const (
	bigHeader     = "bits/stdc++.h"
	bigHeaderSize = 200 * units.MiB // precompiled, with room to spare
)

// A header is a cache entry that holds bigHeader precompiled. GCC uses it only
// where the result would be the same, and otherwise reads the real one.
type header entry

func isBigHeader(path string) bool {
	return filepath.IsAbs(path) && strings.HasSuffix(path, "/"+bigHeader)
}

func headerKey(toolchain key) key { return newKey(bigHeader, toolchain.String()) }

// findHeader returns the precompiled header for a toolchain, or nil.
func (j *job) findHeader(toolchain key) *header {
	if !j.src.lang.family().precompiles || !j.Config.settings.Precompile {
		return nil
	}
	h := (*header)(j.cache.find(headerKey(toolchain)))
	if h == nil {
		return nil
	}
	started, _ := os.Stat(filepath.Join(h.dir, "all.h"))
	if _, err := os.Stat(filepath.Join(h.dir, "done")); err == nil && started != nil &&
		!slices.ContainsFunc(h.dependencies(), func(path string) bool { return changedSince(path, started.ModTime()) }) {
		return h
	}
	h.release() // its making was cut short, or the library has changed
	_ = j.cache.evict(h.dir)
	return nil
}

func (h *header) release() { (*entry)(h).release() }

func (h *header) flags() []string {
	if h == nil {
		return nil
	}
	return []string{"-I", h.dir}
}

func (h *header) dependencies() []string {
	if h == nil {
		return nil
	}
	return slices.DeleteFunc(readMakeRule(filepath.Join(h.dir, "deps")), func(path string) bool { return !filepath.IsAbs(path) })
}

// makeHeader runs its arguments, and marks the entry done even if they fail, so as not to try again and again.
const makeHeader = `ulimit -t 300; "$@" && mv all.gch ` + bigHeader + `.gch; rm -rf tmp all.gch; : > done`

// precompileHeader starts the one process that may outlive the judge: a
// compiler at the lowest priority, which inherits the entry's lock and writes
// only there. Failing to start it costs nothing but speed.
func (j *job) precompileHeader(ctx context.Context, toolchain key) {
	if !j.src.lang.family().precompiles || !j.Config.settings.Precompile || j.cache.limit < bigHeaderSize {
		return
	}
	compiler, err := j.locate(ctx, j.src.lang.Compile[0])
	if err != nil {
		return
	}
	draft, err := j.cache.draft()
	if err != nil {
		return
	}
	defer draft.release()
	err = errors.Join(
		tryLock(draft.lock, exclusive),
		os.Mkdir(filepath.Join(draft.dir, "tmp"), 0o777),
		os.Mkdir(filepath.Join(draft.dir, filepath.Dir(bigHeader)), 0o777),
		os.WriteFile(filepath.Join(draft.dir, "all.h"), []byte("#include <"+bigHeader+">\n"), 0o666),
		// GCC looks here again when a source includes the header twice.
		os.WriteFile(filepath.Join(draft.dir, bigHeader), []byte("#pragma GCC system_header\n#include_next <"+bigHeader+">\n"), 0o666),
	)
	if err != nil {
		return
	}
	j.cache.publish(draft, headerKey(toolchain))
	if draft.dir != j.cache.path(headerKey(toolchain)) {
		return
	}
	args := slices.Concat([]string{"-n", "19", "/bin/sh", "-c", makeHeader, "sh", compiler}, j.flags,
		[]string{"-MD", "-MF", "deps", "-x", "c++-header", "all.h", "-c", "-o", "all.gch"})
	cmd := exec.Command("nice", args...)
	cmd.Dir, cmd.Env = draft.dir, withEnv(j.src.lang.Env, []string{"TMPDIR=tmp"})
	cmd.ExtraFiles = []*os.File{draft.lock}
	if startGroup(cmd) != nil {
		return
	}
	finished := make(chan struct{})
	go func() {
		_ = cmd.Wait() // findHeader sees what came of it
		close(finished)
	}()
	if j.AwaitHeaders {
		select {
		case <-finished:
		case <-ctx.Done():
			killGroup(cmd)
		}
	}
}
