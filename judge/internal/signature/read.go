package signature

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"cpjudge/judge/internal/text"
)

// A Value is an argument or a result.
type Value struct {
	typ   Type
	text  string // of a scalar, in canonical form; of a char or string, unquoted
	items []Value
}

const (
	separators = " \t\r\n,"
	wordEnds   = separators + "]})"
)

var (
	closers     = map[rune]string{'[': "]", '{': "}", '(': ")"}
	quotes      = map[rune]rune{'"': '"', '\'': '\'', '“': '”', '‘': '’'}
	labelSyntax = regexp.MustCompile(`^` + identifier + `[ \t]*=`)
)

// A reader takes values off the front of a text.
type reader struct {
	rest string
	// plain also allows what a program reading stdin would be given: an array
	// as its length and then its elements, and a string as a bare word.
	plain bool
}

// Arguments reads one call's arguments: in order, or each as "name = value".
func (s *Signature) Arguments(input []byte) ([]Value, error) {
	return s.arguments(input, true)
}

// SiteArguments is Arguments for a statement, where arrays have brackets and
// strings have quotes.
func (s *Signature) SiteArguments(input []byte) ([]Value, error) {
	return s.arguments(input, false)
}

func (s *Signature) arguments(input []byte, plain bool) ([]Value, error) {
	r := reader{rest: string(input), plain: plain}
	args, err := r.arguments(s)
	if err != nil {
		line := text.LineOf(input, len(input)-len(r.rest))
		return nil, fmt.Errorf("line %d of the input: %w", line, err)
	}
	return args, nil
}

func (r *reader) arguments(s *Signature) ([]Value, error) {
	args := make([]Value, len(s.Params))
	given := make([]bool, len(s.Params))
	for position := range s.Params {
		i, named := r.label(s)
		if !named {
			i = position
		}
		param := s.Params[i]
		if given[i] {
			return nil, fmt.Errorf("%s is given twice", param.Name)
		}
		v, err := r.value(param.Type)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", param.Name, err)
		}
		args[i] = v
		given[i] = true
	}
	return args, r.end()
}

// label takes "name =" if it comes next and names a parameter. Any other name
// is left, as it may begin a bare string.
func (r *reader) label(s *Signature) (index int, ok bool) {
	const maxLabelBytes = 100
	r.skip()
	m := labelSyntax.FindStringSubmatch(r.rest[:min(len(r.rest), maxLabelBytes)])
	if m == nil {
		return 0, false
	}
	index = s.index(m[1])
	if index < 0 {
		return 0, false
	}
	r.rest = r.rest[len(m[0]):]
	return index, true
}

// ReadResult reads a result in a site's notation, as an answer file or a driver gives it.
func (s *Signature) ReadResult(data []byte) (Value, error) {
	r := reader{rest: string(data)}
	v, err := r.value(s.Result)
	if err != nil {
		return Value{}, err
	}
	return v, r.end()
}

func (r *reader) skip() { r.rest = strings.TrimLeft(r.rest, separators) }

func (r *reader) end() error {
	r.skip()
	if r.rest != "" {
		return r.unexpected("nothing more")
	}
	return nil
}

func (r *reader) unexpected(want string) error {
	line, _, _ := strings.Cut(r.rest, "\n")
	if line == "" {
		return fmt.Errorf("want %s, found the end", want)
	}
	return fmt.Errorf("want %s, found %s", want, text.Clip([]byte(line), 0, 40))
}

// value reads one value. Its first character tells which notation it is in.
func (r *reader) value(t Type) (Value, error) {
	r.skip()
	first, size := utf8.DecodeRuneInString(r.rest)
	closer, isArray := closers[first]
	closingQuote, isQuoted := quotes[first]
	switch {
	case t.Depth > 0 && isArray:
		r.rest = r.rest[size:]
		return r.array(t, func(int) bool {
			r.skip()
			var closed bool
			r.rest, closed = strings.CutPrefix(r.rest, closer)
			return closed
		})
	case t.Depth > 0 && r.plain:
		length, err := r.word(Type{Scalar: Int})
		if err != nil || length.text[0] == '-' {
			return Value{}, r.unexpected(t.String() + " in brackets, or its length")
		}
		n, _ := strconv.Atoi(length.text)
		return r.array(t, func(read int) bool { return read == n })
	case t.Depth > 0:
		return Value{}, r.unexpected(t.String())
	case isQuoted && t.isText():
		s, rest, ok := unquote(r.rest[size:], closingQuote)
		if !ok || t.Scalar == Char && utf8.RuneCountInString(s) != 1 {
			return Value{}, r.unexpected(t.String())
		}
		r.rest = rest
		return Value{typ: t, text: s}, nil
	}
	return r.word(t)
}

// array reads elements until done, which may consume a closing bracket.
func (r *reader) array(t Type, done func(read int) bool) (Value, error) {
	v := Value{typ: t}
	for !done(len(v.items)) {
		item, err := r.value(t.element())
		if err != nil {
			return Value{}, err
		}
		v.items = append(v.items, item)
	}
	return v, nil
}

var booleans = map[string]string{"true": "true", "1": "true", "false": "false", "0": "false"}

// word reads a scalar that has no quotes.
func (r *reader) word(t Type) (Value, error) {
	ends := wordEnds
	if t.isText() {
		ends = " \t\r\n" // a bare word may be all brackets
	}
	word := r.rest
	if i := strings.IndexAny(word, ends); i >= 0 {
		word = word[:i]
	}
	v := Value{typ: t, text: word}
	ok := false
	switch t.Scalar {
	case Int, Long:
		n, err := strconv.ParseInt(strings.TrimRight(word, "Ll"), 10, 64)
		// An argument too large for its type would be cut short in silence.
		tooLarge := t.Scalar == Int && r.plain && (n < math.MinInt32 || n > math.MaxInt32)
		v.text = strconv.FormatInt(n, 10)
		ok = err == nil && !tooLarge
	case Double:
		f, err := strconv.ParseFloat(word, 64)
		v.text = formatDouble(f)
		ok = err == nil && strings.Trim(word, "+-.0123456789eE") == "" // not nan, inf, hex or 1_0
	case Bool:
		v.text, ok = booleans[strings.ToLower(word)]
	case Char:
		ok = r.plain && utf8.RuneCountInString(word) == 1
	case String:
		ok = r.plain && word != ""
	}
	if !ok {
		return Value{}, r.unexpected(t.String())
	}
	r.rest = r.rest[len(word):]
	return v, nil
}

// formatDouble always writes a point or an exponent, so that no double looks like
// an integer.
func formatDouble(f float64) string {
	if f == 0 {
		return "0.0" // -0 too
	}
	s := strconv.FormatFloat(f, 'g', -1, 64)
	if !strings.ContainsAny(s, ".e") {
		s += ".0"
	}
	return s
}

// IsPrintable reports whether data could be a value of the type in the Printed notation.
func (t Type) IsPrintable(data []byte) bool {
	if t.isText() {
		first, _ := utf8.DecodeRune(data)
		return t.Depth == 0 || closers[first] == ""
	}
	r := reader{rest: string(data)}
	for r.skip(); r.rest != ""; r.skip() {
		if _, err := r.word(Type{Scalar: t.Scalar}); err != nil {
			return false
		}
	}
	return t.Depth > 0
}
