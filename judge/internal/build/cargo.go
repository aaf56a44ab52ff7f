package build

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/build/makerule"
	"cpjudge/judge/internal/run/proc"
)

// A cargoTarget is a program of a Cargo project.
type cargoTarget struct {
	command   proc.Command // starts Cargo in the package's folder
	name      string
	workspace string
	tree      string   // every package that it is built from, with its version and features
	local     []string // the names of those that are in the user's folders
	settings  []string // the paths of the files, other than sources, that say how to build them
}

// localPackage matches a line of "cargo tree" for a package in a folder.
var localPackage = lazy.Regexp(`(?m)^(\S+) v\S+ (?:\(proc-macro\) )?\((/.*)\) \[`)

// cargoMain returns the source for which a project's folder stands, or "" if path is no such folder.
func cargoMain(path string) string {
	const main = "src/main.rs"
	has := func(name string) bool { return files.IsRegular(filepath.Join(path, name)) }
	if has("Cargo.toml") && has(main) && !has("build") && !has("run") {
		return main
	}
	return ""
}

// findCargoTarget has Cargo build a source that is a program of the nearest project. Any other stays with rustc:
// a method, a copy that was made for the sandbox or a grader, or a source whose compiler the user has configured.
func (b *Builder) findCargoTarget(ctx context.Context, src *source, r Request) {
	if tool, _ := toolOf(src.lang.Compile); tool != "rustc" || src.copyRoot != "" ||
		r.Signature != nil && !src.lang.hasMain(src.main()) {
		return
	}
	for dir := range files.UpFrom(src.dir) {
		if manifest := filepath.Join(dir, "Cargo.toml"); files.IsRegular(manifest) {
			var err error
			src.cargo, err = b.askCargo(ctx, src, dir)
			if err != nil && strings.HasPrefix(src.dir+"/", dir+"/src/") {
				src.caveat = "built without Cargo, which cannot use the project; try 'cargo fetch' in " + dir +
					": " + err.Error()
				r.watch(manifest)
			}
			return
		}
	}
}

// askCargo returns nil if the source is no program of the project in dir.
func (b *Builder) askCargo(ctx context.Context, src *source, dir string) (*cargoTarget, error) {
	cargo, cargoErr := b.locate(ctx, "cargo")
	rustc, rustcErr := b.locate(ctx, "rustc") // the one that the build's key names
	if err := errors.Join(cargoErr, rustcErr); err != nil {
		return nil, err
	}
	t := &cargoTarget{command: proc.Command{Args: []string{cargo, "--offline", "--quiet", "--color=never"}, Dir: dir}}
	t.command.Env = withEnv(src.lang.Env, []string{"RUSTC=" + rustc, "PWD=" + dir})
	ask := func(args ...string) ([]byte, error) {
		output, _, err := b.execute(ctx, t.with(args...))
		if err != nil && len(output) > 0 {
			firstLine, _, _ := bytes.Cut(output, []byte("\n"))
			err = errors.New(text.Clip(firstLine, 0, 2*text.Width))
		}
		return output, err
	}
	output, err := ask("metadata", "--no-deps", "--format-version=1")
	if err != nil {
		return nil, err
	}
	var project struct {
		Root     string `json:"workspace_root"`
		Packages []struct {
			Name    string
			Targets []struct {
				Name string
				Kind []string
				Path string `json:"src_path"`
			}
		}
	}
	if err := json.Unmarshal(output, &project); err != nil {
		return nil, err
	}
	var owner string
	for _, p := range project.Packages {
		for _, target := range p.Targets {
			if slices.Contains(target.Kind, "bin") && files.Same(target.Path, src.resolve(src.main().name)) {
				owner, t.name, t.workspace = p.Name, target.Name, project.Root
			}
		}
	}
	if owner == "" {
		return nil, nil
	}
	if output, err = ask("tree", "-p", owner, "--edges=no-dev", "--prefix=none", "--format={p} [{f}]"); err != nil {
		return nil, err
	}
	t.tree, t.settings = string(output), []string{t.workspace + "/Cargo.toml"}
	for _, m := range localPackage().FindAllStringSubmatch(t.tree, -1) {
		t.local, t.settings = append(t.local, m[1]), append(t.settings, m[2]+"/Cargo.toml", m[2]+"/build.rs")
	}
	home, _ := os.UserHomeDir() // without one there are no settings in it
	for _, above := range append(slices.Collect(files.UpFrom(dir)), home) {
		t.settings = append(t.settings, above+"/.cargo/config.toml", above+"/.cargo/config")
	}
	return t, nil
}

func (t *cargoTarget) with(args ...string) proc.Command {
	command := t.command
	command.Args = slices.Concat(command.Args, args)
	return command
}

// runCargo leaves the program and its make rule in out.
//
// All projects share one folder for Cargo's work, so that a crate from a registry is compiled once.
// The user's own packages are cleaned from it first: Cargo knows them only by their names and their files' dates.
func (c compilation) runCargo(ctx context.Context, out string) error {
	t, work := c.plan.src.cargo, filepath.Join(filepath.Dir(c.cache.Dir), "cargo")
	unlock, err := cache.Lock(ctx, work+".lock")
	if err != nil {
		return err
	}
	defer unlock()
	clean := []string{"clean", "--release"}
	for _, name := range t.local {
		clean = append(clean, "-p", name)
	}
	// The project chooses the edition and the optimisation. The rest keeps lines and whole paths in a crash's report.
	flags := slices.DeleteFunc(slices.Clone(c.flags), func(flag string) bool {
		return flag == "-O" || strings.HasPrefix(flag, "--edition=") && slices.Contains(c.plan.src.lang.Flags, flag)
	})
	flags = append(flags, "-Cstrip=none", "--remap-path-prefix=="+t.workspace)
	for _, args := range [][]string{clean, append([]string{"rustc", "--release", "--bin", t.name, "--"}, flags...)} {
		command := t.with(args...)
		command.Env = applied(slices.Clone(command.Env), []string{"CARGO_TARGET_DIR=" + work})
		output, outcome, err := c.builder.execute(ctx, command)
		if failed, ok := errors.AsType[*CompileError](err); ok {
			failed.Output = []byte(c.plan.userNames(out).Replace(string(output)))
			return c.blame(failed, outcome, out)
		}
		if err != nil {
			return err
		}
	}
	made := filepath.Join(work, "release", t.name)
	return errors.Join(os.Rename(made, filepath.Join(out, "main")), os.Rename(made+".d", makerule.Path(out)))
}

// crateHint says how to supply what the compiler takes for a missing crate.
func (p *plan) crateHint(name string) string {
	switch {
	case p.src.cargo != nil:
		return "; if " + name + " is a crate, run 'cargo add " + name + "' in the project"
	case p.src.copyRoot != "" || p.layout.plan != nil:
		return "; a crate such as " + name + " cannot be used in the sandbox, with a grader or in a method"
	}
	return "; if " + name + " is a crate, keep the source in a Cargo project, as src/main.rs or in src/bin, " +
		"and run 'cargo add " + name + "' there"
}
