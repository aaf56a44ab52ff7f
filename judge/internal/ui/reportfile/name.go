package reportfile

import (
	"fmt"
	"path/filepath"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/build"
)

// checkReportName refuses a path at which even a new file would change what is judged,
// or which looks like an argument that was taken for a forgotten value.
// The target is the given path, resolved. The inputs are files, and folders of cases or sources.
func checkReportName(given, target string, inputs []string) error {
	for _, path := range []string{given, target} {
		if role := roleByName(path); role != "" {
			return fmt.Errorf("that is the name of %s, not of a report", role)
		}
	}
	// In a folder of pairs almost any other name could be a case's.
	ending := strings.ToLower(filepath.Ext(target))
	plainlyReport := ending == ".xml" || ending == ".csv" || ending == ".html"
	for _, input := range inputs {
		path, err := files.Resolve(input)
		if err != nil {
			continue // whoever reads it will say so
		}
		inside := files.IsBelow(target, path)
		switch {
		case path == target || files.Same(path, target) || inside && !files.Exists(path):
			return fmt.Errorf("it would take the place of %s, which is to be read", input)
		case inside && !plainlyReport:
			return fmt.Errorf("it could be taken for a part of %s; end its name with .xml, .csv or .html", input)
		}
	}
	return nil
}

// roleByName returns what cpjudge takes a file at this path for, if anything.
func roleByName(path string) string {
	name := strings.ToLower(filepath.Base(path))
	ending := filepath.Ext(name)
	stem := strings.TrimSuffix(path, filepath.Ext(path))
	switch {
	case ending == ".txtar" || ending == ".zip" || ending == "" && files.Exists(path+".txtar"):
		return "a problem"
	case name == "problem.xml" || name == "problem.yaml":
		return "a package's description"
	case ending == ".cases":
		return "a folder of cases"
	case ending == ".in" || ending == ".ans":
		return "a case"
	case ending == ".out": // which is also a usual ending of logs
		inCases := strings.Contains(filepath.ToSlash(path), ".cases/")
		if inCases || files.Exists(stem+".in") || files.Exists(stem+".IN") {
			return "a case"
		}
	case build.IsSourceEnding(ending):
		return "a source"
	}
	return ""
}
