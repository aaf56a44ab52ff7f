package pairs

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cpjudge/judge/internal/format/landmark"
)

func TestFoldersThatAreNotBarePairs(t *testing.T) {
	for _, test := range []struct{ file, content, want string }{
		{"task.yaml", "", "CMS"},
		{"task.yaml.orig", "", "CMS"},
		{"task.toml", "", "CMS"},
		{"gen/GEN", "", "CMS"},
		{"contest.yaml", "tasks:\n", "CMS"},
		{"problem.rbx.yml", "", "rbx"},
		{"contest.rbx.yml", "", "rbx"},
		{"init.yml", "", "DMOJ"},
		{"subtasks.json", "", "TPS"},
		{"problem.json", `{"time_limit": 1}`, "TPS"},
		{"problem.conf", "", "UOJ"},
		{"data.yml", "", "LibreOJ"},
		{"testdata/config.yaml", "time: 1s\n", "Hydro"},
		{"config.yml", "time_limit: 1000\n", "Sinol"},
		{"config", "[task]\n", "Pisek"},
		{"PROBLEM", "problem(time_limit=1.0)\n", "Rime"},
		{"spec.cpp", "#include <tcframe/spec.hpp>\n", "tcframe"},
		{"problem.cfg", "", "ejudge"},
		{"domjudge-problem.ini", "", "DOMjudge"},
		{"a/problem.xml", "", "a package inside"},
		{"a/info.toml", "", "a package inside"},
		{"check.cpp", "", "a checker"},
		{"cor/correttore.cpp", "", "a checker"},
		{"output_validator/main.py", "", "a checker"},
		{"Interactor.java", "", "an interactor"},
		{"sol/grader.cpp", "", "a grader"},
		{"checkers.cpp", "", ""},
		{"check.sh", "", ""},
		{"config.yaml", "theme: dark\n", ""},
	} {
		t.Run(test.file, func(t *testing.T) {
			dir := t.TempDir()
			for name, content := range map[string]string{"1.in": "", "1.out": "", test.file: test.content} {
				file := filepath.Join(dir, name)
				if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
					t.Fatal(err)
				}
				if err := os.WriteFile(file, []byte(content), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			refused := test.want != ""
			if landmark.IsPackage(dir) != refused {
				t.Errorf("IsPackage = %v", !refused)
			}
			_, err := Read(t.Context(), dir, false)
			if (err != nil) != refused || refused && !strings.Contains(err.Error(), test.want) {
				t.Errorf("Read: %v, want %q", err, test.want)
			}
		})
	}
}
