package method

import (
	"cmp"
	"fmt"
	"slices"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/lexer"
)

// A Refusal says that the judge cannot tell how to call a source, or cannot supply what it needs.
// Unlike Bind's other errors, it finds no fault with the source.
type Refusal struct{ Reason string }

func (r *Refusal) Error() string { return r.Reason }

func refuseForeign(f Function) error {
	for _, t := range typesOf(f) {
		if t.Foreign {
			return &Refusal{fmt.Sprintf("%v needs the type %s, which only the site can supply",
				f, cmp.Or(foreignClass(t.Spelling), t.Spelling))}
		}
	}
	return nil
}

// announcedAPI finds the name in a template's "The knows API is already defined for you".
var announcedAPI = lazy.Regexp(`\bAPI (\w+) is\b|\b(\w+)(?:\(\)|'s)? API(?:\.| is\b| interface\b)`)

// refuseSiteAPI refuses a source that uses an API which only the site defines. It would get a false CE or RE.
func refuseSiteAPI(source Outline) error {
	const most = 100 // a template announces one or two
	for _, m := range announcedAPI().FindAllStringSubmatch(source.Text, most) {
		name := m[1] + m[2]
		defined := slices.Contains(source.Types, name) ||
			slices.ContainsFunc(source.Functions, func(f Function) bool { return f.Name == name })
		if lexer.HasWord(source.Code, name) && !defined {
			return &Refusal{"it uses " + name + ", an API that only the site can supply"}
		}
	}
	return nil
}
