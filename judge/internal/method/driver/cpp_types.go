package driver

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/method"
	"cpjudge/judge/internal/method/signature"
)

// param reads one parameter of a function.
func (s cppScope) param(code lexemes) method.Param {
	equals := code.findInType("=")
	p := method.Param{Optional: equals < len(code)}
	code = code[:equals]
	end := code.findInType("[")
	last, before := code.at(end-1), code[:max(0, end-1)]
	if isName(last) && len(before.without("const", "struct")) > 0 && before.at(end-2) != "::" &&
		!(lexemes{last}).has("int", "long", "double", "char", "short", "const") {
		p.Name, code = last, slices.Concat(before, code[end:])
	}
	p.Type = s.typeOf(code)
	if p.Type.Scalar == signature.Unknown && !p.Type.Foreign {
		// A template's parameter, or a name that the scanner cannot follow, gives way to the problem's type.
		resolved := s.resolve(code)
		if p.Type.Foreign = resolved.has("<", "*", "[") && !resolved.has(s.generic...); !p.Type.Foreign {
			p.Type.Spelling = ""
		}
	}
	return p
}

// resultType leaves it to the driver to write whatever the standard library has.
func (s cppScope) resultType(code lexemes) method.Type {
	if code.has("auto", "decltype") {
		return method.Type{Spelling: "auto"}
	}
	return s.typeOf(code)
}

var (
	cppSigned     = lazy.Regexp(`\bsigned(?: int)?\b`)
	cppOddInteger = lazy.Regexp(
		`\b(?:(?:(?:un)?signed|short|long|int|char) )+(?:unsigned|short|long|int|char)\b` +
			`|\b(?:u?int(?:_fast|_least)?(?:8|16|32|64)_t|(?:unsigned )?__u?int128(?:_t)?|ssize_t|ptrdiff_t)\b`)
	cppCString = lazy.Regexp(`^(?:const char|char const)\*$`)
)

func (s cppScope) typeOf(code lexemes) method.Type {
	code = s.resolve(code)
	spelling := code.String()
	if code.has(s.generic...) {
		return method.Type{Spelling: spelling}
	}
	t := method.TypeSpelt(cppCString().ReplaceAllString(spelling, "string"))
	if t.Scalar == signature.Unknown && !t.Foreign {
		t = method.TypeSpelt(cppOddInteger().ReplaceAllString(cppSigned().ReplaceAllString(spelling, "int"), "long"))
	}
	pointers := strings.Count(cppCString().ReplaceAllString(spelling, ""), "*")
	// ParseType ignores case, stars and the brackets of a C array.
	if code.has(s.nested...) || code.has("[") || t.IsLinked() && (pointers != 1 || !code.has(string(t.Scalar))) ||
		!t.IsLinked() && t.Scalar != signature.Unknown && pointers > 0 {
		t = method.Type{Foreign: true}
	}
	t.Spelling = spelling
	return t
}

// resolve replaces aliases, since those of a class may be out of the driver's reach.
func (s cppScope) resolve(code lexemes) lexemes {
	const longest = 1000 // aliases can double at each step
	var resolved lexemes
	for i := 0; i < len(code) && len(resolved) < longest; i++ {
		alias, ok := s.aliases[code[i]]
		if !ok || code.at(i-1) == "::" {
			resolved = append(resolved, code[i])
			continue
		}
		var args []lexemes
		if alias.params != nil && code.at(i+1) == "<" {
			end := i + 2 + code[i+2:].findInType(">")
			args, i = s.resolve(code[i+2:end]).items(), end
		}
		for _, lexeme := range alias.code {
			if n := slices.Index(alias.params, lexeme); n >= 0 && n < len(args) {
				resolved = append(resolved, args[n]...)
			} else {
				resolved = append(resolved, lexeme)
			}
		}
	}
	return resolved
}
