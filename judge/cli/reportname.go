package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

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
	plainlyReport := ending == ".xml" || ending == ".csv"
	for _, input := range inputs {
		path, err := resolve(input)
		if err != nil {
			continue // whoever reads it will say so
		}
		inside := isBelow(target, path)
		switch {
		case path == target || files.Same(path, target) || inside && !files.Exists(path):
			return fmt.Errorf("it would take the place of %s, which is to be read", input)
		case inside && !plainlyReport:
			return fmt.Errorf("it could be taken for a part of %s; end its name with .xml or .csv", input)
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
	case ending == extension || ending == ".zip" || ending == "" && files.Exists(path+extension):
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
	case isSourceEnding(ending):
		return "a source"
	}
	return ""
}

func isSourceEnding(ending string) bool {
	endings, _ := sourceEndings() // if they are unknown nothing will be judged, and the user is told why
	return slices.Contains(endings, ending)
}

var sourceEndings = sync.OnceValues(func() (endings []string, err error) {
	builder, err := build.New()
	if err != nil {
		return nil, err
	}
	for _, lang := range builder.Config.Languages {
		endings = append(endings, lang.Extensions...)
	}
	return endings, nil
})

func isBelow(path, dir string) bool {
	return strings.HasPrefix(path, strings.TrimSuffix(dir, "/")+"/")
}

// resolve returns the absolute path, free of symlinks, at which a file is or would be made.
func resolve(path string) (string, error) {
	if !filepath.IsAbs(path) {
		dir, err := os.Getwd()
		if err != nil {
			return "", err
		}
		path = dir + "/" + path // Join would take ".." back over a symlink
	}
	const mostLinks = 40
	return resolveWithin(path, mostLinks)
}

func resolveWithin(path string, links int) (string, error) {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved, nil
	}
	dir, name := filepath.Split(strings.TrimRight(path, "/"))
	dir, err := resolveWithin(dir, links)
	if err != nil {
		return "", err
	}
	path = filepath.Join(dir, name)
	link, err := os.Readlink(path)
	switch {
	case err != nil: // it is no link
		return path, nil
	case links == 0:
		return "", errors.New("too many levels of symbolic links")
	case !filepath.IsAbs(link):
		link = dir + "/" + link
	}
	return resolveWithin(link, links-1)
}
