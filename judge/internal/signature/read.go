package signature

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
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
	closers = map[rune]string{'[': "]", '{': "}", '(': ")"}
	quotes  = map[rune]rune{'"': '"', '\'': '\'', '“': '”', '‘': '’'}
	label   = regexp.MustCompile(`^([A-Za-z_]\w*)[ \t]*=`)
)

// A reader takes values off the front of a text.
type reader struct {
	rest string
	// plain also allows what a program reading stdin would be given: an array
	// as its length and then its elements, and a string as a bare word.
	plain bool
}

// Arguments reads one call's arguments: in order, or each as "name = value".
func (s *Signature) Arguments(input []byte) ([]Value, error) { return s.arguments(input, true) }

// SiteArguments is Arguments for a statement, where arrays have brackets and strings have quotes.
func (s *Signature) SiteArguments(input []byte) ([]Value, error) { return s.arguments(input, false) }

func (s *Signature) arguments(input []byte, plain bool) ([]Value, error) {
	r := reader{string(input), plain}
	args, given := make([]Value, len(s.Params)), make([]bool, len(s.Params))
	fail := func(err error) ([]Value, error) {
		return nil, fmt.Errorf("line %d of the input: %w", text.LineOf(input, len(input)-len(r.rest)), err)
	}
	for i := range s.Params {
		r.skip()
		if m := label.FindStringSubmatch(r.rest[:min(len(r.rest), 100)]); m != nil && s.index(m[1]) >= 0 {
			i, r.rest = s.index(m[1]), r.rest[len(m[0]):]
		}
		var err error
		if given[i] {
			return fail(fmt.Errorf("%s is given twice", s.Params[i].Name))
		}
		if args[i], err = r.value(s.Params[i].Type); err != nil {
			return fail(fmt.Errorf("%s: %w", s.Params[i].Name, err))
		}
		given[i] = true
	}
	if err := r.end(); err != nil {
		return fail(err)
	}
	return args, nil
}

// ReadResult reads a result in a site's notation, as an answer file or a driver gives it.
func (s *Signature) ReadResult(data []byte) (Value, error) {
	r := reader{rest: string(data)}
	v, err := r.value(s.Result)
	if err == nil {
		err = r.end()
	}
	return v, err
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
	case isQuoted && (t.Scalar == String || t.Scalar == Char):
		s, rest, ok := unquote(r.rest[size:], closingQuote)
		if !ok || t.Scalar == Char && utf8.RuneCountInString(s) != 1 {
			return Value{}, r.unexpected(t.String())
		}
		r.rest = rest
		return Value{typ: t, text: s}, nil
	}
	return r.word(t)
}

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
	if t.Scalar == String || t.Scalar == Char {
		ends = " \t\r\n" // a bare word may be all brackets
	}
	word := r.rest
	if i := strings.IndexAny(word, ends); i >= 0 {
		word = word[:i]
	}
	v, ok := Value{typ: t, text: word}, false
	switch t.Scalar {
	case Int, Long:
		n, err := strconv.ParseInt(strings.TrimRight(word, "Ll"), 10, 64)
		// An argument too large for its type would be cut short in silence.
		v.text, ok = strconv.FormatInt(n, 10), err == nil && (t.Scalar == Long || !r.plain || n >= math.MinInt32 && n <= math.MaxInt32)
	case Double:
		f, err := strconv.ParseFloat(word, 64)
		v.text, ok = formatDouble(f), err == nil && strings.Trim(word, "+-.0123456789eE") == "" && !strings.ContainsAny(word, "_xX")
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

var escapes = map[byte]byte{'n': '\n', 't': '\t', 'r': '\r', 'b': '\b', 'f': '\f', '\\': '\\', '/': '/', '"': '"', '\'': '\''}

// unquote reads up to the closing quote. An unknown escape stands for itself.
func unquote(s string, closing rune) (value, rest string, ok bool) {
	var b []byte
	for s != "" && s[0] != '\n' {
		if r, size := utf8.DecodeRuneInString(s); r == closing {
			return string(b), s[size:], true
		}
		if r, isRune := unicodeEscape(s); isRune {
			if low, paired := unicodeEscape(s[6:]); paired && utf16.IsSurrogate(r) {
				r, s = utf16.DecodeRune(r, low), s[6:]
			}
			b, s = utf8.AppendRune(b, r), s[6:]
		} else if len(s) > 1 && s[0] == '\\' && escapes[s[1]] != 0 {
			b, s = append(b, escapes[s[1]]), s[2:]
		} else {
			b, s = append(b, s[0]), s[1:]
		}
	}
	return "", "", false
}

func unicodeEscape(s string) (rune, bool) {
	if len(s) < 6 || s[:2] != `\u` {
		return 0, false
	}
	n, err := strconv.ParseUint(s[2:6], 16, 16)
	return rune(n), err == nil
}

// IsPrintable reports whether data could be a value of the type in the Printed notation.
func (t Type) IsPrintable(data []byte) bool {
	if t.Scalar == String || t.Scalar == Char {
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
