package spec

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/problem"
)

// Paths returns where the problem's own files are, which a confined solution must not reach.
func (s Spec) Paths() []string {
	paths := map[string]bool{s.Name: true, filepath.Dir(s.Name): true}
	for _, c := range s.Cases {
		for _, path := range filesOf(c) {
			paths[filepath.Dir(path)] = true
			// The file may be in a solution's own folder, which is copied for it. That copy
			// leaves out the usual endings of cases, so only other names need listing.
			if !slices.Contains([]string{".in", ".ans", ".out"}, filepath.Ext(path)) {
				paths[path] = true
			}
		}
	}
	for _, h := range s.Helpers() {
		paths[h.Path] = true
	}
	for _, validator := range s.Validators {
		paths[validator.Value.Path] = true
	}
	for _, path := range s.Setup.Paths() {
		paths[path] = true
	}
	for _, f := range s.Recipes.Files() {
		paths[f.Path] = true
	}
	return slices.Sorted(maps.Keys(paths))
}

func filesOf(c problem.Case) []string {
	var paths []string
	for _, data := range []*problem.Data{&c.Input, c.Answer} {
		if data != nil && data.Path != "" {
			paths = append(paths, data.Path)
		}
	}
	return paths
}

// A Seal remembers how the files of some cases were, by path.
type Seal map[string]files.Stamp

// Seal records the cases' files at the start of a run, because a verdict on data that has changed since is void.
func (s Spec) Seal() Seal {
	seal := Seal{}
	for _, c := range s.Cases {
		for _, path := range filesOf(c) {
			seal[path] = files.StampOf(path)
		}
	}
	return seal
}

// Check returns an error if one of a case's files has changed.
func (s Seal) Check(c problem.Case) error {
	for _, path := range filesOf(c) {
		if !files.StampOf(path).SameContent(s[path]) {
			return fmt.Errorf("%s changed during the run", path)
		}
	}
	return nil
}
