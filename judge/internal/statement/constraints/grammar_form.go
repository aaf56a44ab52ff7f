package constraints

import "cpjudge/judge/internal/base/rule"

// A form is a wording, written as tokens with spaces between them:
//
//	a|b   either
//	a?    a, or nothing
//	a...  any number of a
//	NAME  in capitals: one of the cases in parser.matchWord, or else one of the rules
//
// Each word takes the first thing that fits, and never gives it back.
// Tokens have been through plain, so a form has no articles, and says "has" for "consists of".
type form string

func (f form) text() string { return string(f) }

// isOff reports whether a test has switched f off. It finds every constant of this type in the source.
func (f form) isOff() bool {
	off := rule.Off.Load()
	return off != nil && off.Value == f
}

// rules are the named parts of forms. Each lists its own forms, of which the first that fits is taken.
var rules = func() map[string]func() []form {
	all := map[string]func() []form{}
	for _, table := range []map[string][]form{sharedRules, programRules} {
		for name, forms := range table {
			all[name] = rule.Rows(forms)
		}
	}
	return all
}()
