package build

import (
	"cpjudge/judge/internal/method/driver"

	"path/filepath"
	"regexp"
	"strings"
)

var (
	pythonImport = regexp.MustCompile(
		`(?m)(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(\([^)]*\)|[\w., \t]*)`)
	pythonComment = regexp.MustCompile(`#.*`)
	// pythonDefinition is a line at the top level that calls nothing.
	pythonDefinition = regexp.MustCompile(`^(?:(?:def|class|import|from)\b|[@)\]}]|[\w, ]+=\s*lambda\b|[^(]*$)`)
)

// pythonImportedFiles lists what a pattern with one group cannot: each name of
// "import a, b" and of "from p import a, b", and the packages on the way to them.
func pythonImportedFiles(f file) []string {
	var paths []string
	for _, m := range pythonImport.FindAllSubmatch(pythonComment.ReplaceAll(f.data, nil), -1) {
		from := strings.TrimLeft(string(m[1]), ".")
		dir := "."
		if dots := len(m[1]) - len(from); dots > 0 {
			dir = filepath.Join(filepath.Dir(f.name), strings.Repeat("../", dots-1))
		}
		for item := range strings.SplitSeq(strings.Trim(string(m[2]), "()"), ",") {
			name, _, _ := strings.Cut(strings.TrimSpace(item), " ") // less its alias
			path := dir
			for part := range strings.FieldsFuncSeq(from+"."+name, func(r rune) bool { return r == '.' }) {
				path = filepath.Join(path, part)
				paths = append(paths, path+".py", path+"/__init__.py")
			}
		}
	}
	return paths
}

// pythonOnlyDefines reports whether running a source would do nothing but define names.
func pythonOnlyDefines(data []byte) bool {
	for line := range strings.Lines(string(driver.PythonCodeOf(data))) {
		first, _, _ := strings.Cut(line, " ")
		opensBlock := strings.HasSuffix(strings.TrimSpace(line), ":") && first != "def" && first != "class"
		switch {
		case strings.ContainsAny(line[:1], " \t\r\n"):
		case opensBlock, strings.Contains(line, ";"), !pythonDefinition.MatchString(line):
			return false
		}
	}
	return true
}
