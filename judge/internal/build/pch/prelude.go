package pch

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/lexer"
)

// A Prelude is the directives with which a source begins, through its #include of bigHeader, if
// a "#pragma GCC optimize" or "target" is among them. Such a pragma changes the library's code,
// and after it GCC takes no precompiled header. So each prelude is precompiled as a header of its own.
//
// The compiler then gets a copy of the source that includes this header in place of the prelude.
// The header undoes its pragmas at its end, and the copy repeats those that no #if left out.
// If they stayed in force, macros such as __AVX2__ would be defined sooner than g++ 12 defines them.
type Prelude struct {
	directives []directive
	open       int    // how many #ifs are open at its end
	rest       []byte // of the source
	restLine   int
}

// A directive is without its comments, so that editing those keeps the header.
type directive struct {
	name string // the word after its "#"
	text string
	line int
}

const (
	preludeHeader = "cpjudge_prelude.h"
	// preludeName is the file that the compiler's messages name. Its lines are the directives.
	preludeName = "<prelude>"
	// giveUp stands for what cannot be precompiled. If it is reached there is no header,
	// and the source is built as it is.
	giveUp = "#error"
)

var (
	// unclear is what means something else in a header, or may span lines.
	unclear = lazy.Regexp(`__has_include|__INCLUDE_LEVEL__|__LINE__|__COUNTER__|R"|\\[ \t]+\r?\n`)
	// loneCR is a line break that the prelude's line numbers do not count.
	loneCR = lazy.Regexp(`\r(?:[^\n]|$)`)

	codePragma = lazy.Regexp(`^\s*#\s*pragma\s+GCC\s+(?:optimize|target)\b`)
	idlePragma = lazy.Regexp(`^\s*#\s*pragma\s+(?:GCC\s+diagnostic\s+ignored|` +
		`comment|warning|(?:end)?region|clang)\b`)
	intrinsicsHeader = lazy.Regexp(`^\w+intrin\.h$`)
	preludePlace     = lazy.Regexp(preludeName + `:\d+`)
)

// PreludeOf returns nil for a source that has none.
func PreludeOf(code []byte) *Prelude {
	code = bytes.TrimPrefix(code, []byte("\ufeff"))
	p := &Prelude{rest: code, restLine: 1}
	hasPragma := false
	for line := range lexer.C.Lines(string(code)) {
		raw := p.rest[:line.End-line.Start]
		d := p.take(line)
		include, isInclude := line.Include()
		switch {
		case loneCR().Match(raw), unclear().MatchString(d.text):
			return nil
		case len(line.Tokens) == 0:
			continue
		case include.Name == bigHeader && len(line.Tokens) == 3:
			if !hasPragma {
				return nil
			}
			p.directives = append(p.directives, d)
			p.takeIntrinsics()
			return p
		case codePragma().MatchString(d.text):
			hasPragma = true
		case d.name == "if", d.name == "ifdef", d.name == "ifndef":
			p.open++
		case d.name == "endif" && p.open > 0:
			p.open--
		case d.name == "define", d.name == "undef", d.name == "else", strings.HasPrefix(d.name, "elif"):
		case idlePragma().MatchString(d.text), isInclude && !include.Quoted:
		case p.open > 0: // such as a debugging header under #ifdef LOCAL
			d.text, d.name = giveUp, ""
		default:
			return nil
		}
		p.directives = append(p.directives, d)
	}
	return nil
}

// take removes a line from the start of p.rest.
func (p *Prelude) take(line lexer.Line) directive {
	raw := string(p.rest[:line.End-line.Start])
	d := directive{name: line.Directive(), text: withoutComments(raw), line: p.restLine}
	p.rest, p.restLine = p.rest[len(raw):], p.restLine+strings.Count(raw, "\n")
	return d
}

// takeIntrinsics adds such a header if it comes next, as it often does after a target. It takes 0.7 s to read.
func (p *Prelude) takeIntrinsics() {
	longer := *p
	for line := range lexer.C.Lines(string(p.rest)) {
		if loneCR().Match(longer.rest[:line.End-line.Start]) {
			return
		}
		d := longer.take(line)
		if include, _ := line.Include(); !include.Quoted && intrinsicsHeader().MatchString(include.Name) {
			longer.directives = append(longer.directives, d)
			*p = longer
		}
		if len(line.Tokens) > 0 {
			return
		}
	}
}

func withoutComments(line string) string {
	line = strings.NewReplacer("\\\r\n", "", "\\\n", "").Replace(line)
	var kept strings.Builder
	done := 0
	for token := range lexer.C.Tokens(line) {
		if token.Kind == lexer.Comment {
			kept.WriteString(line[done:token.Start] + " ")
			done = token.End()
		}
	}
	return strings.TrimRight(kept.String()+line[done:], " \t\r\n")
}

// optimizeMacros are those that "#pragma GCC optimize" may change. Unlike those of a target,
// pop_options may leave them so.
var optimizeMacros = []string{
	"__OPTIMIZE__", "__OPTIMIZE_SIZE__", "__FAST_MATH__", "__FINITE_MATH_ONLY__", "__NO_MATH_ERRNO__",
	"__SUPPORT_SNAN__", "__RECIPROCAL_MATH__", "__NO_SIGNED_ZEROS__", "__NO_TRAPPING_MATH__",
	"__ASSOCIATIVE_MATH__", "__ROUNDING_MATH__",
}

// reached is the macro that the header defines if its conditions lead to directive i.
func reached(i int) string { return "CPJUDGE_REACHED_" + strconv.Itoa(i) }

// header returns the text to precompile.
func (p *Prelude) header() string {
	var h strings.Builder
	last := len(p.directives) - 1
	h.WriteString("#pragma GCC push_options\n")
	for i, d := range p.directives {
		fmt.Fprintf(&h, "#line %d %q\n%s\n", i+1, preludeName, d.text)
		if d.name == "pragma" || i == last {
			fmt.Fprintf(&h, "#define %s\n", reached(i))
		}
	}
	h.WriteString(strings.Repeat("#endif\n", p.open))
	for _, macro := range optimizeMacros {
		fmt.Fprintf(&h, "#pragma push_macro(%q)\n", macro)
	}
	fmt.Fprintf(&h, "#ifndef %s\n%s\n#endif\n#pragma GCC pop_options\n", reached(last), giveUp)
	return h.String()
}

// Source returns what to compile in the place of the file called name.
func (p *Prelude) Source(name string) []byte {
	code := fmt.Appendf(nil, "#include <%s>\n", preludeHeader)
	for _, macro := range optimizeMacros {
		code = fmt.Appendf(code, "#pragma pop_macro(%q)\n", macro)
	}
	for i, d := range p.directives {
		if d.name == "pragma" {
			code = fmt.Appendf(code, "#ifdef %s\n#line %d %q\n%s\n#endif\n", reached(i), d.line, name, d.text)
		}
	}
	return fmt.Appendf(code, "%s#line %d %q\n%s", strings.Repeat("#if 1\n", p.open), p.restLine, name, p.rest)
}

// Relocate has the compiler's messages name the source's own lines.
func (p *Prelude) Relocate(messages []byte, name string) []byte {
	return preludePlace().ReplaceAllFunc(messages, func(place []byte) []byte {
		n, _ := strconv.Atoi(string(place[len(preludeName)+1:]))
		if n < 1 || n > len(p.directives) {
			return place
		}
		return fmt.Appendf(nil, "%s:%d", name, p.directives[n-1].line)
	})
}
