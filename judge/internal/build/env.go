package build

import (
	"os"
	"slices"
	"strings"
)

// environment returns the variables that start with one of prefixes, sorted so
// that their order does not change a key.
func environment(prefixes ...string) []string {
	var found []string
	for _, variable := range os.Environ() {
		begins := func(prefix string) bool { return strings.HasPrefix(variable, prefix) }
		if slices.ContainsFunc(prefixes, begins) {
			found = append(found, variable)
		}
	}
	slices.Sort(found)
	return found
}

// withEnv returns this process's environment after settings.
func withEnv(settings ...[]string) []string { return applied(os.Environ(), settings...) }

// applied changes env by settings, of which "NAME=" removes NAME.
func applied(env []string, settings ...[]string) []string {
	for _, setting := range slices.Concat(settings...) {
		name, value, _ := strings.Cut(setting, "=")
		env = slices.DeleteFunc(env, func(v string) bool { return strings.HasPrefix(v, name+"=") })
		if value != "" {
			env = append(env, setting)
		}
	}
	return env
}
