package problem

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/archive"
	"cpjudge/judge/internal/files"
)

// freeName completes and checks the name of a new case.
func (p *Problem) freeName(name string) (string, error) {
	used := map[string]bool{}
	for _, c := range p.Cases {
		used[c.Name] = true
	}
	for _, s := range p.store.archive.Sections {
		if stem, part := splitCaseFile(s.Name); part != "" {
			used[stem] = true
		}
	}
	// A stray answer takes its name too: it must not become the new case's.
	taken := func(name string) bool {
		return used[name] || slices.ContainsFunc(parts, func(part string) bool {
			return files.Exists(filepath.Join(p.store.folders[0], name+part))
		})
	}
	if group := name; group == "" || strings.HasSuffix(group, "/") {
		number := 1
		for stem := range used {
			digits, inGroup := strings.CutPrefix(stem, group)
			if n, err := strconv.ParseInt(digits, 10, 32); err == nil && inGroup {
				number = max(number, int(n)+1)
			}
		}
		for taken(group + strconv.Itoa(number)) {
			number++
		}
		name = group + strconv.Itoa(number)
	}
	switch {
	case !archive.ValidName(name) || strings.Contains(name, "$"):
		return "", fmt.Errorf("%q cannot name a case: "+
			"use up to 200 printable characters without $ or \\, and start no part with a dot", name)
	case used[name]:
		return "", fmt.Errorf("%s: the case name %q is already taken", p.Path, name)
	case taken(name):
		return "", fmt.Errorf("%s holds an answer called %q that has no input: "+
			"remove that file, or choose another name", p.store.folders[0], name)
	}
	return name, nil
}
