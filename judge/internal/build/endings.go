package build

import (
	"slices"
	"sync"
)

// SourceEndings returns the file endings of every language, with those of the user's configuration.
var SourceEndings = sync.OnceValues(func() (endings []string, err error) {
	builder, err := New()
	if err != nil {
		return nil, err
	}
	for _, lang := range builder.Config.Languages {
		endings = append(endings, lang.Extensions...)
	}
	return endings, nil
})

// IsSourceEnding reports whether some language has this file ending.
func IsSourceEnding(ending string) bool {
	endings, _ := SourceEndings() // a broken configuration is reported when something is built
	return slices.Contains(endings, ending)
}
