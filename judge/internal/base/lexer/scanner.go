package lexer

import "strings"

// space is the kind of what lies between tokens.
const space Kind = 0

// A scanner is the state of one pass over a source.
type scanner struct {
	*Language
	source string
	at     int

	// last and beforeLast are the latest tokens of code: no Comment, and no Newline.
	last, beforeLast Token
	onLine           int // how many tokens of code the line has had
	javaScript       javaScriptState
}

func (s *scanner) remember(token Token) {
	switch token.Kind {
	case Comment:
	case Newline:
		s.onLine = 0
	default:
		s.last, s.beforeLast = token, s.last
		s.onLine++
	}
}

// next returns the kind and the length, never 0, of what begins at s.at.
func (s *scanner) next() (Kind, int) {
	rest := s.source[s.at:]
	if n := s.lineBreak(rest); n > 0 {
		return Newline, n
	}
	if n := s.splice(rest); n > 0 {
		return space, n
	}
	switch {
	case rest[0] <= ' ':
		return space, 1
	case strings.HasPrefix(rest, s.lineComment), s.at == 0 && strings.HasPrefix(rest, "#!/"):
		return Comment, s.restOfLine(rest)
	case s.blockComments != noBlocks && strings.HasPrefix(rest, "/*"):
		return Comment, s.blockComment(rest)
	}
	if s.own != nil {
		if kind, n := s.own(s, rest); n > 0 {
			return kind, n
		}
	}
	for _, q := range s.quotes {
		if strings.HasPrefix(rest, q.open) {
			return Literal, s.quoted(rest, q)
		}
	}
	switch {
	case isDigit(rest[0]), rest[0] == '.' && isDigit(byteAt(rest, 1)) && !s.touchesOperand():
		return Number, s.number(rest)
	case IsWordByte(rest[0]):
		return Word, wordLength(rest)
	case strings.HasPrefix(rest, "::"), strings.HasPrefix(rest, "->"):
		return Mark, 2
	}
	return Mark, 1
}

// lineBreak returns the length of the one with which text begins, or 0.
func (l *Language) lineBreak(text string) int {
	switch c := byteAt(text, 0); {
	case c == '\r' && byteAt(text, 1) == '\n':
		return 2
	case c == '\n', c == '\r' && !l.loneCRIsSpace:
		return 1
	}
	return 0
}

// splice returns the length of a backslash that joins two lines, with the line break, or 0.
// GCC allows spaces between the two.
func (l *Language) splice(text string) int {
	if !l.splicesCode || text[0] != '\\' {
		return 0
	}
	after := strings.TrimLeft(text[1:], " \t")
	if n := l.lineBreak(after); n > 0 {
		return len(text) - len(after) + n
	}
	return 0
}

func (l *Language) restOfLine(text string) int {
	at := 0
	for at < len(text) && l.lineBreak(text[at:]) == 0 {
		if l.splicesComments {
			at += max(1, l.splice(text[at:]))
		} else {
			at++
		}
	}
	return at
}

func (l *Language) blockComment(text string) int {
	depth := 1
	for at := len("/*"); at+1 < len(text); at++ {
		switch pair := text[at : at+2]; {
		case pair == "/*" && l.blockComments == nestedBlocks:
			depth, at = depth+1, at+1
		case pair == "*/":
			if depth, at = depth-1, at+1; depth == 0 {
				return at + 1
			}
		}
	}
	return len(text)
}

func (l *Language) quoted(text string, q quote) int {
	for at := len(q.open); at < len(text); at++ {
		switch rest := text[at:]; {
		case q.escape != "" && strings.HasPrefix(rest, q.escape):
			at += max(1, l.lineBreak(rest[1:]))
		case strings.HasPrefix(rest, q.close):
			return at + len(q.close)
		case !q.multiline && l.lineBreak(rest) > 0:
			return at
		}
	}
	return len(text)
}

// touchesOperand tells the dots of "pair.0" and "0..9" from that of ".5".
func (s *scanner) touchesOperand() bool {
	c := byteAt(s.source, s.at-1)
	return IsWordByte(c) || c == '.' || c == ')' || c == ']'
}

func (l *Language) number(text string) int {
	exponents := "eE"
	if strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0X") {
		exponents = "pP"
	}
	for at := 1; ; at++ {
		switch c, next := byteAt(text, at), byteAt(text, at+1); {
		case IsWordByte(c):
		case c == '.' && isDigit(next):
		case c == '\'' && l.quoteSeparatesDigits && IsWordByte(next):
		case (c == '+' || c == '-') && isDigit(next) && isExponent(text[:at], exponents):
		default:
			return at
		}
	}
}

// isExponent reports whether a number so far ends with one of the letters, and not with a suffix such as "usize".
func isExponent(number, letters string) bool {
	last := len(number) - 1
	return strings.IndexByte(letters, number[last]) >= 0 && (letters == "pP" || isDigit(byteAt(number, last-1)))
}

func wordLength(text string) int {
	n := 0
	for IsWordByte(byteAt(text, n)) {
		n++
	}
	return n
}

// lengthThrough returns the length of text up to the end of the first closer after from, or all of it.
func lengthThrough(text string, from int, closer string) int {
	if i := strings.Index(text[from:], closer); i >= 0 {
		return from + i + len(closer)
	}
	return len(text)
}
