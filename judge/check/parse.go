package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

var parsers = map[string]func(options []string) (Checker, error){
	"exact":     withoutOptions(exact),
	"float":     parseFloat,
	"int":       withoutOptions(integers),
	"kattis":    parseKattis,
	"lines":     withoutOptions(lines),
	"tokens":    parseTokens,
	"unordered": parseUnordered,
}

// Parse reads the words after "checker" in a problem file, such as "float", "abs=1e-6".
func Parse(name string, options ...string) (Checker, error) {
	parse, ok := parsers[name]
	if !ok {
		known := strings.Join(slices.Sorted(maps.Keys(parsers)), ", ")
		return Checker{}, fmt.Errorf("unknown checker %q: want %s or program", name, known)
	}
	c, err := parse(options)
	if err != nil {
		return Checker{}, fmt.Errorf("checker %s: %w", name, err)
	}
	if c != (Checker{}) {
		c.declared = strings.Join(append([]string{name}, options...), " ")
	}
	return c, nil
}

func withoutOptions(k kind) func([]string) (Checker, error) {
	return func(options []string) (Checker, error) {
		if len(options) > 0 {
			return Checker{}, fmt.Errorf("unknown option %q: it takes none", options[0])
		}
		return Checker{kind: k}, nil
	}
}

func parseTokens(options []string) (Checker, error) {
	for _, option := range options {
		if option != "nocase" {
			return Checker{}, fmt.Errorf("unknown option %q: want nocase", option)
		}
	}
	return Checker{ignoreCase: len(options) > 0}, nil
}

func parseFloat(options []string) (Checker, error) {
	var t tolerance
	for _, option := range options {
		var err error
		switch name, value, _ := strings.Cut(option, "="); {
		case name == "abs":
			err = t.abs.set("absolute", value)
		case name == "rel":
			err = t.rel.set("relative", value)
		case option == "strict":
			t.strict = true
		case option == "exact-ints":
			t.exactInts = true
		default:
			err = fmt.Errorf("unknown option %q: want abs=E, rel=E, strict or exact-ints", option)
		}
		if err != nil {
			return Checker{}, err
		}
	}
	if t.abs.text == "" && t.rel.text == "" {
		t.abs = bound{text: "1e-6", value: 1e-6}
		t.rel = t.abs
	}
	return Checker{tolerance: t.prepared()}, nil
}
