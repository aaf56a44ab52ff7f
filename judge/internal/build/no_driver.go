package build

import (
	"slices"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/method"
)

var familiesWithDriver = []familyName{"cpp", "go", "java", "javascript", "python", "rust"}

// siteLanguages names, by their extensions, the languages that LeetCode takes and no driver calls.
var siteLanguages = map[string]string{
	".c": "C", ".cs": "C#", ".dart": "Dart", ".erl": "Erlang", ".ex": "Elixir", ".kt": "Kotlin", ".php": "PHP",
	".rb": "Ruby", ".rkt": "Racket", ".scala": "Scala", ".swift": "Swift", ".ts": "TypeScript",
}

func noDriver(language string) error {
	return &method.Refusal{Reason: "a method in " + language + " cannot be called: " +
		"there are drivers only for Python 3, C++, Java, Go, JavaScript and Rust"}
}

// mayStart finds the signs of a program whose start its language's pattern would miss:
// a main in a macro or in a header, or the top-level statements of C#.
var mayStart = lazy.Regexp(`\b[Mm]ain\s*\(|#\s*define\b.*\bmain\b|#\s*include\s*"|\bConsole\.(?:Read|In\b|Open)`)

// lacksDriver reports whether the source has no entry point, in a language whose methods cannot be called.
func (s *source) lacksDriver() bool {
	starts := func(f file) bool { return s.lang.Entry.Match(f.data) || mayStart().Match(f.data) }
	return !slices.Contains(familiesWithDriver, s.lang.Family) && !s.lang.Entry.empty() &&
		!slices.ContainsFunc(s.files, starts)
}
