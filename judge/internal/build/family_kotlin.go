package build

import (
	"errors"
	"os/exec"
	"path/filepath"
	"slices"

	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/method/signature"
)

var kotlinFamily = family{layOut: layOutKotlin, syntax: lexer.Kotlin, toBuild: kotlinNeeds, hasLauncher: true}

// layOutKotlin refuses a source without a main, which kotlinc would build as a library.
func layOutKotlin(src *source, _ *signature.Signature) (layout, error) {
	if !slices.ContainsFunc(src.files, func(f file) bool { return src.lang.Entry.Match(f.data) }) {
		return layout{}, errors.New("there is no main function")
	}
	return plainLayout(src), nil
}

// kotlinNeeds lets the launcher find Java in the sandbox. Conda's launcher also needs a variable to find the compiler.
func kotlinNeeds(p *plan, _ string) need {
	confinement := p.request.Confinement
	java, err := exec.LookPath("java")
	if confinement == nil || err != nil {
		return need{}
	}
	if resolved, err := filepath.EvalSymlinks(java); err == nil {
		java = resolved
	}
	env := append(environment("CONDA_PREFIX="), "JAVA_HOME="+filepath.Dir(filepath.Dir(java)))
	return need{read: confinement.Secrets.Toolchain(java), env: env}
}
