package lexer

// An Include is an #include of C or C++ that names its header outright, and not by a macro.
type Include struct {
	Name       string // without its quotes or angle brackets
	Quoted     bool   // it has quotes, so it is first looked for beside the source
	Start, End int    // the offsets of the name, with those
	Line       Line
}

// Includes returns those of a source, in order: none in a comment or a literal, but all under any #if.
func Includes(source string) []Include {
	var includes []Include
	for line := range C.Lines(source) {
		if include, ok := line.Include(); ok {
			includes = append(includes, include)
		}
	}
	return includes
}

// Directive returns the word after the "#" with which a line of C or C++ begins, or "".
func (l Line) Directive() string {
	if len(l.Tokens) < 2 || l.Tokens[0].Text != "#" || l.Tokens[1].Kind != Word {
		return ""
	}
	return l.Tokens[1].Text
}

// Include reports whether a line of C or C++ is one.
func (l Line) Include() (Include, bool) {
	if l.Directive() != "include" || len(l.Tokens) < 3 {
		return Include{}, false
	}
	header := l.Tokens[2]
	last := len(header.Text) - 1
	if ends := header.Text[:1] + header.Text[last:]; last < 2 || ends != `""` && ends != "<>" {
		return Include{}, false
	}
	return Include{
		Name: header.Text[1:last], Quoted: header.Text[0] == '"', Start: header.Start, End: header.End(), Line: l,
	}, true
}
