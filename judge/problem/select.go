package problem

import (
	"fmt"
	"path"
	"slices"
	"sort"
	"strings"

	"cpjudge/judge/internal/base/glob"
)

// Select returns the cases that match any of the patterns. A pattern matches
// a case's name or a folder in it; failing that, the last part of the name.
func (p *Problem) Select(patterns ...string) ([]Case, error) {
	index := indexNames(p.Cases)
	chosen, seen := make([]bool, len(p.Cases)), map[string]bool{}
	for _, pattern := range patterns {
		if seen[pattern] {
			continue
		}
		seen[pattern] = true
		found := index.find(pattern)
		if len(found) == 0 {
			return nil, fmt.Errorf("%s: no case matches %q", p.Path, pattern)
		}
		for _, i := range found {
			chosen[i] = true
		}
	}
	selected := []Case{}
	for i, c := range p.Cases {
		if chosen[i] {
			selected = append(selected, c)
		}
	}
	return selected, nil
}

// A nameIndex finds cases without a pass over them all for each pattern.
type nameIndex struct {
	exact        map[string]int
	paths, bases nameTable // paths has each case under its name and under its folders
}

// A nameTable is sorted by name.
type nameTable []nameEntry

type nameEntry struct {
	name  string
	index int
}

func indexNames(cases []Case) nameIndex {
	x := nameIndex{exact: positions(cases)}
	for i, c := range cases {
		x.bases = append(x.bases, nameEntry{path.Base(c.Name), i})
		for name := c.Name; name != "." && name != "/"; name = path.Dir(name) {
			x.paths = append(x.paths, nameEntry{name, i})
		}
	}
	for _, table := range []nameTable{x.paths, x.bases} {
		slices.SortFunc(table, func(a, b nameEntry) int { return strings.Compare(a.name, b.name) })
	}
	return x
}

// positions returns the index of each case, by its name.
func positions(cases []Case) map[string]int {
	index := make(map[string]int, len(cases))
	for i, c := range cases {
		index[c.Name] = i
	}
	return index
}

func (x nameIndex) find(pattern string) []int {
	if i, ok := x.exact[pattern]; ok {
		return []int{i}
	}
	pattern = strings.TrimSuffix(pattern, "/")
	if found := x.paths.find(pattern); found != nil {
		return found
	}
	return x.bases.find(pattern)
}

// find tries only the names that begin as the pattern does.
func (t nameTable) find(pattern string) (found []int) {
	prefix := glob.LiteralPrefix(pattern)
	start := sort.Search(len(t), func(i int) bool { return t[i].name >= prefix })
	for _, e := range t[start:] {
		if !strings.HasPrefix(e.name, prefix) || prefix == pattern && e.name != pattern {
			break
		}
		if ok, _ := path.Match(pattern, e.name); ok {
			found = append(found, e.index)
		}
	}
	return found
}
