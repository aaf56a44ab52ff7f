package build

import (
	"io/fs"
	"os/exec"
	"path/filepath"

	"cpjudge/judge/internal/method/signature"
)

// scripts is the "language" of a problem package's program that brings its own
// build and run scripts.
var scripts = &Language{
	Name:   "scripts",
	Run:    words{"/bin/sh", "-c", `exec "$0" "$@"`, "{out}/src/run"},
	Family: "scripts",
}

var scriptsFamily = family{layOut: layOutScripts}

func isBuildOrRunScript(e fs.DirEntry) bool {
	return !e.IsDir() && (e.Name() == "build" || e.Name() == "run")
}

// layOutScripts copies the whole folder, because a build script writes beside itself.
func layOutScripts(src *source, _ *signature.Signature) (layout, error) {
	l := layout{generated: src.files, inGenerated: true}
	for _, f := range src.files {
		if f.name == "build" {
			l.setUp = append(interpreterOf(f), f.argument())
		}
	}
	return l, nil
}

// interpreterOf falls back on the shell, because packages have scripts whose "#!" line is broken or missing.
func interpreterOf(script file) words {
	if named := shebang(script.data); len(named) > 0 {
		for _, named[0] = range []string{named[0], filepath.Base(named[0])} {
			if _, err := exec.LookPath(named[0]); err == nil {
				return named
			}
		}
	}
	return words{"/bin/sh"}
}
