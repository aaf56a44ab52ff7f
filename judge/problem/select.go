package problem

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// Select returns the cases that match any of the patterns. A pattern matches
// a case's name or a folder in it; failing that, the last part of the name.
func (p *Problem) Select(patterns ...string) ([]Case, error) {
	chosen := map[string]bool{}
	for _, pattern := range patterns {
		found := false
		for _, match := range []func(name string) bool{
			func(name string) bool { return name == pattern },
			func(name string) bool { return matches(pattern, name) },
			func(name string) bool { return matches(pattern, path.Base(name)) },
		} {
			for _, c := range p.Cases {
				if match(c.Name) {
					chosen[c.Name], found = true, true
				}
			}
			if found {
				break
			}
		}
		if !found {
			return nil, fmt.Errorf("%s: no case matches %q", p.Path, pattern)
		}
	}
	return slices.DeleteFunc(slices.Clone(p.Cases), func(c Case) bool { return !chosen[c.Name] }), nil
}

// matches reports whether a pattern matches a case's name, or a folder in it.
func matches(pattern, name string) bool {
	for ; name != "." && name != "/"; name = path.Dir(name) {
		if ok, _ := path.Match(strings.TrimSuffix(pattern, "/"), name); ok {
			return true
		}
	}
	return false
}
