package script

import (
	"path/filepath"
	"strings"
	"testing"

	"cpjudge/judge/problem"
)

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
