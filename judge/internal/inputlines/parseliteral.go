package inputlines

import (
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
)

// literalSyntax matches a word, a number or some signs, and so no mistyped field.
var literalSyntax = lazy.Regexp(`^([\pL_][\pL\d_]*(-\pL+)*|[-+]?\d+(\.\d+)?|[^\pL\d\pC\pZ.]+|\.)$`)

// spacedOperand matches the rest of a bound such as "n - 1".
var spacedOperand = lazy.Regexp(`^[-+*/^] \d+( |$)`)

func newLiteral(word string) *field {
	f := &field{name: word, isLiteral: true}
	f.setSymbols([]string{word})
	return f
}

// checkLiterals refuses the words that are far likelier to be slips than literals: part of a field
// after a space and, on a line of one form, a name without its range.
func (d *Description) checkLiterals(words []string, isForm bool) error {
	isLetter := func(word string) bool { return len(word) == 1 && word[0] >= 'a' && word[0] <= 'z' }
	onlyLetters := !slices.ContainsFunc(words, func(word string) bool { return !isLetter(word) })
	for i, word := range words {
		switch followsField := i > 0 && strings.Contains(words[i-1], ":"); {
		case followsField && spacedOperand().MatchString(strings.Join(words[i:], " ")):
			return fmt.Errorf("%s: a field has no spaces in it", strings.Join(words[i-1:i+2], " "))
		case followsField && optionSyntax().MatchString(word):
			return fmt.Errorf("%s: an option follows its field after a comma, with no space", word)
		case !isForm && (onlyLetters || d.lookup(word) != nil):
			return fmt.Errorf("%s: want a field such as %[1]s:1..100, or word:[%[1]s] for a letter itself", word)
		}
	}
	return nil
}
