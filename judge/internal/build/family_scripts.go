package build

import (
	"io/fs"

	"cpjudge/judge/internal/signature"
)

// scripts is the "language" of a problem package's program that brings its own
// build and run scripts.
var scripts = &Language{
	Name:    "scripts",
	Compile: words{"/bin/sh", "-c", "test ! -f build || exec /bin/sh build"},
	Run:     words{"/bin/sh", "-c", `exec "$0" "$@"`, "{out}/src/run"},
	Family:  "scripts",
}

var scriptsFamily = family{layOut: layOutScripts}

func isBuildOrRunScript(e fs.DirEntry) bool {
	return !e.IsDir() && (e.Name() == "build" || e.Name() == "run")
}

// layOutScripts copies the whole folder, because a build script writes beside itself.
func layOutScripts(src *source, _ *signature.Signature) (layout, error) {
	return layout{generated: src.files, inGenerated: true}, nil
}
