package build

import (
	"path/filepath"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/lexer"
)

var (
	pythonImport = lazy.Regexp(
		`(?m)(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(\([^)]*\)|[\w., \t]*)`)
	// pythonDefinition is a line at the top level that calls nothing.
	pythonDefinition = lazy.Regexp(`^(?:(?:def|class|import|from)\b|[@)\]}]|[\w, ]+=\s*lambda\b|[^(]*$)`)
)

// pythonImportedFiles lists the files that the language's pattern misses: each name of
// "import a, b" and of "from p import a, b", and the packages on the way to them.
func pythonImportedFiles(f file) []string {
	var paths []string
	for _, m := range pythonImport().FindAllStringSubmatch(lexer.Python.Blank(string(f.data)), -1) {
		from := strings.TrimLeft(m[1], ".")
		dir := "."
		if dots := len(m[1]) - len(from); dots > 0 {
			dir = filepath.Join(filepath.Dir(f.name), strings.Repeat("../", dots-1))
		}
		for item := range strings.SplitSeq(strings.Trim(m[2], "()"), ",") {
			name, _, _ := strings.Cut(strings.TrimSpace(item), " ") // drop "as alias"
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
	for line := range strings.Lines(lexer.Python.Blank(string(data))) {
		first, _, _ := strings.Cut(line, " ")
		opensBlock := strings.HasSuffix(strings.TrimSpace(line), ":") && first != "def" && first != "class"
		switch {
		case strings.ContainsAny(line[:1], " \t\r\n"):
		case opensBlock, strings.Contains(line, ";"), !pythonDefinition().MatchString(line):
			return false
		}
	}
	return true
}
