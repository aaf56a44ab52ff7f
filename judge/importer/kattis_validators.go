package importer

import (
	"errors"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/text"
)

func (k *kattisPackage) outputValidator() (string, error) {
	if k.legacy && !k.is("custom") {
		return "", nil
	}
	programs := k.programsIn("output_validator")
	if len(programs) > 1 { // the folder itself is the program
		programs = []string{"output_validator"}
	} else if len(programs) == 0 {
		programs = k.programsIn("output_validators")
	}
	if len(programs) == 1 && slices.Contains([]string{"build", "run"}, path.Base(programs[0])) {
		programs[0] = path.Dir(programs[0])
	}
	switch {
	case len(programs) > 1 && slices.ContainsFunc(programs, func(p string) bool { return path.Ext(p) == ".h" }):
		return k.embed(k.dir, path.Dir(programs[0]))
	case len(programs) > 1:
		return "", errors.New("packages with several output validators are not supported")
	case len(programs) == 1:
		return k.embed(k.dir, programs[0])
	case k.is("custom") || k.is("interactive"):
		return "", errors.New("problem.yaml asks for an output validator, but the package has none")
	}
	return "", nil
}

var globEscapes = strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]")

func (k *kattisPackage) declareOutputValidator(flags map[string][]string) error {
	validator, err := k.outputValidator()
	if err != nil {
		return err
	}
	words := []string{"kattis"}
	if validator != "" {
		words = []string{"program", "-kattis", validator}
	}
	origins := slices.Sorted(maps.Keys(flags)) // a folder before what is in it
	uniform := !slices.ContainsFunc(origins, func(origin string) bool { return !slices.Equal(flags[origin], flags[origins[0]]) })
	switch {
	case k.is("interactive") && (!uniform || validator == ""):
		return errors.New("interactive problems are supported only with a custom validator whose flags are the same for every case")
	case k.is("interactive"):
		k.declare("interactor", slices.Concat(words[1:], flags[origins[0]])...)
	case uniform:
		k.declare("checker", slices.Concat(words, flags[origins[0]])...)
	default:
		k.declare("checker", slices.Concat(words, flags["."])...)
		for _, origin := range slices.DeleteFunc(origins, func(origin string) bool { return origin == "." }) {
			k.declare("checker", slices.Concat([]string{"-only", globEscapes.Replace(origin)}, words, flags[origin])...)
		}
	}
	return nil
}

// declareInputValidator carries over the first one, where it can be run the same way on every case.
func (k *kattisPackage) declareInputValidator() {
	programs := slices.Concat(k.programsIn("input_validators"), k.programsIn("input_format_validators"))
	programs = slices.DeleteFunc(programs, func(p string) bool { return path.Ext(p) == ".h" })
	all, _ := filepath.Glob(filepath.Join(globEscapes.Replace(k.dir), "input_*validators", "[^.]*"))
	if slices.ContainsFunc(slices.Collect(maps.Values(k.groups)), func(g *groupConfig) bool { return !g.InputArgs.IsZero() || !g.InputFlags.IsZero() }) {
		programs = nil
	}
	carried := 0
	if len(programs) > 0 && !k.opts.Transient {
		headers, _ := filepath.Glob(filepath.Join(globEscapes.Replace(k.dir), path.Dir(programs[0]), "*.h"))
		for _, header := range headers {
			_, _ = k.embed(k.dir, path.Join(path.Dir(programs[0]), filepath.Base(header))) // the compiler says if it was needed
		}
		if name, err := k.embed(k.dir, programs[0]); err == nil {
			k.declare("validator", "-kattis", name)
			carried = 1 + len(headers)
		}
	}
	if len(all) > carried && !k.opts.Transient {
		k.notef("%s left out: only one program that takes no arguments is carried over", text.Count(len(all)-carried, "input validator"))
	}
}
