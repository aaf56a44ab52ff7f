package script

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cpjudge/judge/internal/files"
	"cpjudge/judge/internal/text"
	"cpjudge/judge/problem"
)

// Find returns the scripts at a path: the file itself, or the .txtar files in a folder and below it.
func Find(path string) ([]string, error) {
	if info, err := os.Stat(path); err != nil {
		return nil, text.PathError(path, err)
	} else if !info.IsDir() {
		return []string{path}, nil
	}
	names, err := files.List(path)
	if err != nil {
		return nil, err
	}
	var scripts []string
	for _, name := range slices.SortedFunc(slices.Values(names), files.NaturalOrder) {
		if filepath.Ext(name) == ".txtar" {
			scripts = append(scripts, filepath.Join(path, name))
		}
	}
	if scripts == nil {
		return nil, fmt.Errorf("%s holds no .txtar script", path)
	}
	return scripts, nil
}

// Test runs the scripts that Find finds at path, each as a subtest of t.
func Test(t *testing.T, path string) {
	t.Helper()
	scripts, err := Find(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, script := range scripts {
		t.Run(strings.TrimSuffix(filepath.Base(script), ".txtar"), func(t *testing.T) {
			p, err := problem.Open(script)
			if err != nil {
				t.Fatal(err)
			}
			defer p.Close()
			report := Run(t.Context(), p, Options{})
			for _, step := range report.Steps {
				if step.Status >= Failed {
					t.Error(strings.Join(append([]string{step.Message}, step.Details...), "\n"))
				}
			}
			if report.Status == Skipped {
				t.Skip("the script skipped itself")
			}
		})
	}
}
