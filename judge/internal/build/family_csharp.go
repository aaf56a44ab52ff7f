package build

import (
	"fmt"
	"go/version"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/method/signature"
)

var (
	monoFamily = family{layOut: layOutPlain, syntax: lexer.CSharp, hasLauncher: true}

	// dotnetFamily calls the SDK's compiler itself: "dotnet build" wants a project, and leaves servers running.
	dotnetFamily = family{
		layOut:   layOutDotnet,
		syntax:   lexer.CSharp,
		toBuild:  func(*plan, string) need { return dotnetNeeds() },
		toRun:    dotnetNeeds,
		standsIn: true,
	}
)

// dotnetUsings are the namespaces that a new project has without asking.
const dotnetUsings = `global using System;
global using System.Collections.Generic;
global using System.IO;
global using System.Linq;
global using System.Threading;
global using System.Threading.Tasks;
`

const dotnetRuntime = `{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "%s.0"}}}`

func layOutDotnet(src *source, _ *signature.Signature) (layout, error) {
	root := dotnetRoot()
	sdk, pack := newestIn(root+"/sdk"), newestIn(root+"/packs/Microsoft.NETCore.App.Ref")
	libraries, _ := filepath.Glob(pack + "/ref/*/*.dll")
	if root == "" || sdk == "" || libraries == nil {
		return layout{}, &MissingError{"the dotnet SDK is not installed, or not on the PATH"}
	}
	l := plainLayout(src)
	l.compiler = filepath.Join(sdk, "Roslyn", "bincore", "csc.dll")
	var references []byte
	for _, library := range libraries {
		references = fmt.Appendf(references, "-r:\"%s\"\n", library)
	}
	release := strings.TrimPrefix(filepath.Base(filepath.Dir(libraries[0])), "net")
	l.generated = append(l.generated,
		file{name: "references.rsp", data: references},
		file{name: "runtime.json", data: fmt.Appendf(nil, dotnetRuntime, release)},
		file{name: "cpjudge_usings.cs", data: []byte(dotnetUsings)})
	l.made = append(l.made, "cpjudge_usings.cs")
	return l, nil
}

// dotnetRoot returns the folder that holds the SDKs and runtimes, or "".
func dotnetRoot() string {
	path, err := exec.LookPath("dotnet")
	if err != nil {
		return ""
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return ""
	}
	return filepath.Dir(path)
}

// newestIn returns the entry of dir that is named for the highest version, or "".
func newestIn(dir string) string {
	paths, _ := filepath.Glob(dir + "/[0-9]*")
	if paths == nil {
		return ""
	}
	return slices.MaxFunc(paths, func(a, b string) int {
		return version.Compare("go"+filepath.Base(a), "go"+filepath.Base(b)) // they are numbered as Go's are
	})
}

func dotnetNeeds() need {
	root := dotnetRoot()
	return need{read: []string{root + "/host", root + "/shared", root + "/sdk", root + "/packs"}}
}
