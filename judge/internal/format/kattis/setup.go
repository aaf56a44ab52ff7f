package kattis

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path"
	"path/filepath"
	"slices"
	"time"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/spec/casefile"
	"cpjudge/judge/internal/spec/setup"
)

// declareSetup tells how the package's programs are built and started.
func (k *reader) declareSetup() error {
	s := &k.spec.Setup
	s.Undefined, s.OwnFiles = []string{"ONLINE_JUDGE"}, true
	limits := k.Limits
	if k.is("multi-pass") {
		if s.Passes = cmp.Or(limits.Passes, 2); s.Passes < 2 || s.Passes > setup.MaxPasses {
			return fmt.Errorf("problem.yaml: validation_passes is not from 2 to %d", setup.MaxPasses)
		}
	}
	seconds, memory := cmp.Or(float64(limits.ValidationTime), 60), float64(limits.ValidationMemory)*float64(units.MiB)
	if !(seconds >= 1e-3 && seconds <= units.MaxDuration.Seconds() && memory >= 0 && memory <= float64(units.MaxSize)) {
		return errors.New("problem.yaml: validation_time or validation_memory is not within one hour and 1 TiB")
	}
	s.HelperTime, s.HelperMemory = time.Duration(math.Round(seconds*1e3))*time.Millisecond, units.Size(memory)
	return k.declareIncludes()
}

// ourLanguages are our names for the format's, where they differ.
var ourLanguages = map[string]string{"default": "", "python3": "python"}

func (k *reader) declareIncludes() error {
	for _, folder := range k.programsIn("include") {
		if members, _ := files.List(filepath.Join(k.dir, folder)); len(members) == 0 {
			k.notes.Addf("%s is not included: it is no folder with files for a language", folder)
			continue
		}
		name, err := k.programs.Embed(k.dir, folder)
		if err != nil {
			return err
		}
		language, differs := ourLanguages[path.Base(folder)]
		if !differs {
			language = path.Base(folder)
		}
		k.spec.Setup.Includes = append(k.spec.Setup.Includes,
			setup.Include{Language: language, File: setup.File{Name: name}})
	}
	return nil
}

// declareCaseSetup gives a case, by its name in the package and as it is stored, its own arguments and files.
func (k *reader) declareCaseSetup(name, stored string) error {
	s, only := &k.spec.Setup, []string{globEscapes.Replace(stored)}
	if args := k.argsOf(name); len(args) > 0 {
		if last := len(s.Arguments) - 1; last >= 0 && slices.Equal(s.Arguments[last].Value, args) {
			s.Arguments[last].Only = append(s.Arguments[last].Only, only...)
		} else {
			s.Arguments = append(s.Arguments, casefile.Scoped[[]string]{Only: only, Value: args})
		}
	}
	folder := path.Join("data", name+".files")
	if !files.IsDir(filepath.Join(k.dir, folder)) {
		return nil
	}
	embedded, err := k.programs.EmbedData(k.dir, folder)
	if embedded != "" {
		s.Supplies = append(s.Supplies, casefile.Scoped[setup.File]{Only: only, Value: setup.File{Name: embedded}})
	}
	return err
}

// argsOf returns the submission's arguments for a case whose configuration has been read.
func (k *reader) argsOf(name string) []string {
	for at := name; ; at = path.Dir(at) {
		if args := k.groups[at].Args; args != nil || at == "." {
			return args
		}
	}
}
