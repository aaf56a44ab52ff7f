package lexer

// Closer returns the offset of the bracket that closes the one at open, in code from [Language.Blank].
// It returns len(code) if there is none, and open itself if no bracket opens there.
// So "at = Closer(code, at) + 1" steps through what is outside all brackets.
func Closer(code string, open int) int {
	return closer(len(code), open, func(i int) byte { return code[i] })
}

// CloserAmong is Closer for the texts of tokens, none of which may be a part of a template.
func CloserAmong(texts []string, open int) int {
	return closer(len(texts), open, func(i int) byte { return byteAt(texts[i], 0) })
}

// closer does not tell the three kinds of bracket apart: in code that compiles, they nest.
func closer(length, open int, at func(int) byte) int {
	depth := 0
	for i := open; i < length; i++ {
		switch at(i) {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		}
		if depth <= 0 {
			return i
		}
	}
	return length
}
