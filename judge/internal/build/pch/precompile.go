package pch

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/build/makerule"
)

// A Job says how to precompile a header.
type Job struct {
	Prelude *Prelude // nil for the plain header
	Command []string // the compiler and its flags
	Env     []string
	// OneOfMany is for a header that few sources may share. Only one such is made at a time.
	OneOfMany bool
	Wait      bool // return only when it is made
}

// Precompile starts the one process that may outlive the judge: a
// compiler at the lowest priority, which inherits the entry's lock and writes
// only there. Failing to start it costs nothing but speed.
//
// Unlike other entries, this one is published before it is whole, so that only one
// compiler starts. It stays hidden from Find until that compiler ends.
func (s Store) Precompile(ctx context.Context, job Job) {
	if s.Cache.Limit < bigHeaderSize {
		return
	}
	var locks []*os.File
	if job.OneOfMany {
		turn, err := s.Cache.Claim(cache.NewKey("turn to precompile"))
		if err != nil {
			return
		}
		defer turn.Release()
		locks = append(locks, turn.Lock())
	}
	e, err := s.Cache.Draft()
	if err != nil {
		return
	}
	defer e.Release()
	if err := prepareHeader(e, job.Prelude); err != nil {
		return
	}
	if !s.Cache.Publish(e, s.headerKey(job.Prelude)) { // another process was first
		return
	}
	cmd := job.command(e.Dir)
	cmd.ExtraFiles = append(locks, e.Lock())
	if err := startGroup(cmd); err != nil {
		return
	}
	finished := make(chan struct{})
	go func() {
		_ = cmd.Wait() // Find sees what came of it
		close(finished)
	}()
	if !job.Wait {
		return
	}
	select {
	case <-finished:
	case <-ctx.Done():
		killGroup(cmd)
	}
}

// prepareHeader hides a draft, and writes what the compiler needs.
func prepareHeader(draft *cache.Entry, p *Prelude) error {
	if err := draft.Hide(); err != nil {
		return err
	}
	for _, dir := range []string{"tmp", filepath.Dir(bigHeader)} {
		if err := os.Mkdir(filepath.Join(draft.Dir, dir), 0o777); err != nil {
			return err
		}
	}
	name, text := headerFile(p)
	if err := os.WriteFile(filepath.Join(draft.Dir, "all.h"), []byte(text), 0o666); err != nil {
		return err
	}
	// The compiler reads this if it cannot use the precompiled header, as when a source includes it twice.
	if p == nil {
		text = "#pragma GCC system_header\n#include_next <" + bigHeader + ">\n"
	}
	return os.WriteFile(filepath.Join(draft.Dir, name), []byte(text), 0o666)
}

// headerScript runs its arguments and names the result after $0. It marks the entry done even if
// they fail, so as not to try again and again.
const headerScript = `ulimit -t 300; "$@" && mv all.gch "$0.gch"; rm -rf tmp all.gch; : > done`

func (job Job) command(dir string) *exec.Cmd {
	name, _ := headerFile(job.Prelude)
	args := []string{"-n", "19", "/bin/sh", "-c", headerScript, name}
	args = append(args, job.Command...)
	args = append(args, "-MD", "-MF", makerule.File, "-x", "c++-header", "all.h", "-c", "-o", "all.gch")
	cmd := exec.Command("nice", args...)
	cmd.Dir = dir
	cmd.Env = append(slices.Clip(job.Env), "TMPDIR=tmp") // the last setting of a name counts
	return cmd
}
