package present

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"cpjudge/judge/internal/base/text"
)

// widthOf returns how many columns of a terminal a text takes.
func widthOf(s string) (columns int) {
	for _, r := range s {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.Is(unicode.Mn, r): // an accent on the letter before it
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			columns += 2
		default:
			columns++
		}
	}
	return columns
}

// fit makes a name take exactly so many columns. A longer one loses its middle, where paths differ least.
func fit(name string, columns int) string {
	shown := text.Escape(name)
	runes := []rune(shown)
	for kept := min(len(runes), columns); widthOf(shown) > columns; kept-- {
		shown = string(runes[:(kept+1)/2]) + "…" + string(runes[len(runes)-kept/2:])
	}
	return shown + strings.Repeat(" ", columns-widthOf(shown))
}
