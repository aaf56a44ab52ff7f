package build

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/lazy"
)

// A prelude is the directives with which a source begins, through its #include of bigHeader,
// if they have a "#pragma GCC optimize" or "target". After one of those GCC takes no
// precompiled header, and they change the library's code, so they are precompiled with it.
//
// The compiler then gets a copy of the source in which that header stands for the prelude.
// The header undoes its pragmas at its end, and the copy repeats those that were reached.
// Left in force, they would define macros such as __AVX2__ sooner than g++ 12 otherwise does.
type prelude struct {
	directives []directive
	open       int    // how many #ifs are open at its end
	rest       []byte // of the source
	restLine   int
}

// A directive is without its comments, so that editing those keeps the header.
type directive struct {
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

const (
	cLiteral = `"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`
	cComment = `/\*(?s:.*?)\*/|//(?:\\\r?\n|[^\n])*`
)

var (
	logicalLine      = lazy.Regexp(`^(?:` + cLiteral + `|` + cComment + `|\\\r?\n|[^\n])*\n`)
	literalOrComment = lazy.Regexp(cLiteral + `|` + cComment)
	// unclear is what means something else in a header, or could hide where a line ends.
	unclear = lazy.Regexp(`__has_include|__INCLUDE_LEVEL__|__LINE__|__COUNTER__|R"|\r[^\n]|\\[ \t]+\r?\n`)

	directiveName = lazy.Regexp(`^\s*#\s*(\w+)`)
	codePragma    = lazy.Regexp(`^\s*#\s*pragma\s+GCC\s+(?:optimize|target)\b`)
	idlePragma    = lazy.Regexp(`^\s*#\s*pragma\s+(?:GCC\s+diagnostic\s+ignored|` +
		`comment|warning|(?:end)?region|clang)\b`)
	systemInclude  = lazy.Regexp(`^\s*#\s*include\s*<`)
	bigInclude     = lazy.Regexp(`^\s*#\s*include\s*[<"]` + regexp.QuoteMeta(bigHeader) + `[>"]$`)
	intrinsicsNext = lazy.Regexp(`^\s*(#[ \t]*include[ \t]*<\w+intrin\.h>)[ \t]*\r?\n`)
	preludePlace   = lazy.Regexp(preludeName + `:\d+`)
)

// preludeOf returns nil for a source that has none.
func preludeOf(code []byte) *prelude {
	p := &prelude{rest: bytes.TrimPrefix(code, []byte("\ufeff")), restLine: 1}
	hasPragma := false
	for {
		raw := logicalLine().Find(p.rest)
		if raw == nil {
			return nil
		}
		d := directive{text: withoutComments(string(raw)), line: p.restLine}
		p.rest, p.restLine = p.rest[len(raw):], p.restLine+bytes.Count(raw, []byte("\n"))
		switch name := d.name(); {
		case d.text == "":
			continue
		case unclear().MatchString(d.text):
			return nil
		case bigInclude().MatchString(d.text):
			if !hasPragma {
				return nil
			}
			p.directives = append(p.directives, d)
			p.takeIntrinsics()
			return p
		case codePragma().MatchString(d.text):
			hasPragma = true
		case name == "if", name == "ifdef", name == "ifndef":
			p.open++
		case name == "endif" && p.open > 0:
			p.open--
		case name == "define", name == "undef", name == "else", strings.HasPrefix(name, "elif"):
		case idlePragma().MatchString(d.text), systemInclude().MatchString(d.text):
		case p.open > 0: // such as a debugging header under #ifdef LOCAL
			d.text = giveUp
		default:
			return nil
		}
		p.directives = append(p.directives, d)
	}
}

// takeIntrinsics adds such a header if it comes next, as it often does after a target. It takes 0.7 s to read.
func (p *prelude) takeIntrinsics() {
	m := intrinsicsNext().FindSubmatch(p.rest)
	if m == nil {
		return
	}
	p.rest, p.restLine = p.rest[len(m[0]):], p.restLine+bytes.Count(m[0], []byte("\n"))
	p.directives = append(p.directives, directive{text: string(m[1]), line: p.restLine - 1})
}

func withoutComments(line string) string {
	line = strings.NewReplacer("\\\r\n", "", "\\\n", "").Replace(line)
	line = literalOrComment().ReplaceAllStringFunc(line, func(token string) string {
		if token[0] == '/' {
			return " "
		}
		return token
	})
	return strings.TrimRight(line, " \t\r\n")
}

func (d directive) name() string {
	if m := directiveName().FindStringSubmatch(d.text); m != nil {
		return m[1]
	}
	return ""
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
func (p *prelude) header() string {
	var h strings.Builder
	last := len(p.directives) - 1
	h.WriteString("#pragma GCC push_options\n")
	for i, d := range p.directives {
		fmt.Fprintf(&h, "#line %d %q\n%s\n", i+1, preludeName, d.text)
		if d.name() == "pragma" || i == last {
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

// source returns what to compile in the place of the file called name.
func (p *prelude) source(name string) []byte {
	code := fmt.Appendf(nil, "#include <%s>\n", preludeHeader)
	for _, macro := range optimizeMacros {
		code = fmt.Appendf(code, "#pragma pop_macro(%q)\n", macro)
	}
	for i, d := range p.directives {
		if d.name() == "pragma" {
			code = fmt.Appendf(code, "#ifdef %s\n#line %d %q\n%s\n#endif\n", reached(i), d.line, name, d.text)
		}
	}
	return fmt.Appendf(code, "%s#line %d %q\n%s", strings.Repeat("#if 1\n", p.open), p.restLine, name, p.rest)
}

// relocate has the compiler's messages name the source's own lines.
func (p *prelude) relocate(messages []byte, name string) []byte {
	return preludePlace().ReplaceAllFunc(messages, func(place []byte) []byte {
		n, _ := strconv.Atoi(string(place[len(preludeName)+1:]))
		if n < 1 || n > len(p.directives) {
			return place
		}
		return fmt.Appendf(nil, "%s:%d", name, p.directives[n-1].line)
	})
}
