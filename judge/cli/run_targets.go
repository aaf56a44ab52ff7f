package cli

import (
	"slices"

	"cpjudge/judge/importer"
	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/script"
)

// A target is a script or a package to run, or an argument that stands for none.
type target struct {
	path      string
	isPackage bool
	err       error
}

// targetsOf returns all that one argument stands for, in natural order.
func targetsOf(arg string) []target {
	packages := importer.PackagesAt(arg)
	if slices.Equal(packages, []string{arg}) {
		return []target{{path: arg, isPackage: true}}
	}
	scripts, err := script.Find(problemPath(arg))
	if err != nil && packages == nil {
		return []target{{path: arg, err: err}}
	}
	var targets []target
	for _, path := range scripts {
		targets = append(targets, target{path: path})
	}
	for _, path := range packages {
		targets = append(targets, target{path: path, isPackage: true})
	}
	slices.SortStableFunc(targets, func(a, b target) int { return files.NaturalOrder(a.path, b.path) })
	return targets
}

// isContest reports whether there is a package, and it is not all that was asked for.
func isContest(args []string, targets []target) bool {
	return slices.ContainsFunc(targets, func(t target) bool {
		return t.isPackage && (len(targets) > 1 || t.path != args[0])
	})
}

// scriptInputs returns the paths that no report may take. In a mere folder of scripts, only their ending counts.
func scriptInputs(args []string, targets []target) []string {
	inputs := slices.DeleteFunc(slices.Clone(args), files.IsDir)
	for _, t := range targets {
		if t.isPackage {
			inputs = append(inputs, t.path)
		}
	}
	return inputs
}
