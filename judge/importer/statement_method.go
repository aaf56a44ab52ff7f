package importer

import (
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/signature"
)

var (
	stringLiteral = regexp.MustCompile(`"(?:\\.|[^"\\])*"`)
	argumentName  = regexp.MustCompile(`(?:^|[,\n])\s*([A-Za-z_]\w*)\s*=`)
	numberedTitle = regexp.MustCompile(`\A\s*\d+\. ([A-Z][A-Za-z ]{0,60})\n`)
	pythonMethod  = regexp.MustCompile(`def\s+(\w+)\s*\(\s*self\b`)
)

// inferSignature finds the method behind examples such as "nums = [2,7], target = 9":
// from a declaration in the statement if there is one, and otherwise from the values.
func (s *statement) inferSignature(samples []sample) {
	if len(samples) == 0 || !strings.Contains(samples[0].input, "=") {
		return
	}
	if at := argumentName.FindStringIndex(samples[0].input); at == nil || at[0] > 0 {
		return
	}
	var names []string
	for _, m := range argumentName.FindAllStringSubmatch(stringLiteral.ReplaceAllString(samples[0].input, `""`), 20) {
		names = append(names, m[1])
	}
	fits := func(sig *signature.Signature) bool {
		return !slices.ContainsFunc(samples, func(sample sample) bool {
			_, inputErr := sig.SiteArguments([]byte(sample.input))
			_, outputErr := signature.Read([]byte(sample.output), sig.Result)
			return inputErr != nil || outputErr != nil
		})
	}
	for _, line := range s.lines {
		if declaration, _, opens := strings.Cut(line, "{"); opens && len(line) < 500 {
			sig, err := signature.Parse(declaration)
			isNamed := func(p signature.Param, name string) bool { return p.Name == name }
			if err == nil && slices.EqualFunc(sig.Params, names, isNamed) && fits(sig) {
				sig.Class, s.sig = "Solution", sig
				return
			}
		}
	}
	sig := &signature.Signature{Class: "Solution", Method: "solve"}
	if m := pythonMethod.FindStringSubmatch(s.prose); m != nil {
		sig.Method = m[1]
	} else if m := numberedTitle.FindStringSubmatch(s.prose); m != nil { // "1. Two Sum" is often twoSum
		name := strings.ReplaceAll(m[1], " ", "")
		sig.Method = strings.ToLower(name[:1]) + name[1:]
	}
	values := make([][]string, len(names)+1) // of each parameter, and then of the result
	for _, sample := range samples {
		input := stringLiteral.ReplaceAllStringFunc(sample.input, kindOfString)
		for i, value := range argumentName.Split(input, len(names)+1)[1:] {
			values[i] = append(values[i], value)
		}
		values[len(names)] = append(values[len(names)], sample.output)
	}
	for i, name := range names {
		sig.Params = append(sig.Params, signature.Param{Type: typeOf(values[i]), Name: name})
	}
	sig.Result = typeOf(values[len(names)])
	if fits(sig) {
		s.sig = sig
		s.notef("the signature is a guess from the examples: check its method's name and its types")
	} else {
		s.notef("the examples look like a method's arguments, but no signature fits them: add a signature line")
	}
}

var (
	realValue = regexp.MustCompile(`\d\.\d|\d[eE]`)
	longValue = regexp.MustCompile(`\d{11}|[3-9]\d{9}|2[2-9]\d{8}`)
)

// kindOfString replaces a literal by one that holds nothing like a name, but still tells whether it is one character.
func kindOfString(literal string) string {
	if len(literal) == len(`"x"`) {
		return `"x"`
	}
	return `""`
}

func typeOf(values []string) signature.Type {
	t := signature.Type{Scalar: signature.Int}
	for _, value := range values {
		depth := 0
		for _, c := range stringLiteral.ReplaceAllString(value, "") {
			switch c {
			case '[':
				depth++
			case ']':
				depth--
			}
			t.Depth = max(t.Depth, min(depth, 8))
		}
	}
	switch all := strings.ToLower(strings.Join(values, " ")); {
	case t.Depth > 0 && strings.Contains(all, `"`) &&
		!strings.Contains(stringLiteral.ReplaceAllStringFunc(all, kindOfString), `""`):
		t.Scalar = signature.Char
	case strings.ContainsAny(all, `"'`):
		t.Scalar = signature.String
	case strings.Contains(all, "true") || strings.Contains(all, "false"):
		t.Scalar = signature.Bool
	case realValue.MatchString(all):
		t.Scalar = signature.Double
	case longValue.MatchString(all):
		t.Scalar = signature.Long
	}
	return t
}
