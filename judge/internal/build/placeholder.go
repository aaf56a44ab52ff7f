package build

import (
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/lazy"
)

// placeholders holds the words that each {name} in a command stands for. It is
// a map because the names come from the user's configuration.
type placeholders map[string][]string

var placeholderSyntax = lazy.Regexp(`\{([a-z]+)(?:/([1-9]\d*))?\}`)

// expand fills in placeholders, in one pass so that braces in a file's name are left alone.
// A placeholder that is a whole word becomes as many words as it has values.
func (p placeholders) expand(command words) []string {
	var args []string
	for _, word := range command {
		if values, ok := p[strings.Trim(word, "{}")]; ok && word[0] == '{' {
			args = append(args, values...)
			continue
		}
		args = append(args, placeholderSyntax().ReplaceAllStringFunc(word, p.text))
	}
	return args
}

// text returns what one placeholder inside a word stands for. An unknown one
// stays, since its braces may be meant for the tool.
func (p placeholders) text(placeholder string) string {
	m := placeholderSyntax().FindStringSubmatch(placeholder)
	values, ok := p[m[1]]
	if !ok {
		return placeholder
	}
	value := strings.Join(values, " ")
	divisor, err := strconv.Atoi(m[2])
	if err != nil { // it has no divisor
		return value
	}
	n, _ := strconv.Atoi(value)
	return strconv.Itoa(n / divisor)
}
