package signature

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
)

const (
	separators = " \t\r\n,"
	wordEnds   = separators + "]})"
)

var (
	closers     = map[rune]string{'[': "]", '{': "}", '(': ")"}
	quotes      = map[rune]rune{'"': '"', '\'': '\'', '“': '”', '‘': '’'}
	labelSyntax = lazy.Regexp(`^` + identifier + `[ \t]*=`)
)

// A reader takes values off the front of a text.
type reader struct {
	rest string
	// plain also allows what a program reading stdin would be given: an array
	// as its length and then its elements, and a string as a bare word.
	plain bool
	depth int // of the array that is being read
}

// Arguments reads one call's arguments: in order, or each as "name = value".
// Unless the signature is binding, its types tell only how to read the plain form.
func (s *Signature) Arguments(input []byte) ([]Value, error) {
	args, err := s.arguments(input, true)
	if err != nil && !s.Binding() {
		untyped := Signature{Params: slices.Clone(s.Params)}
		for i := range untyped.Params {
			untyped.Params[i].Type = Type{}
		}
		if args, err := untyped.arguments(input, false); err == nil && !slices.ContainsFunc(args, Value.hasWord) {
			return args, nil
		}
	}
	return args, err
}

func (v Value) hasWord() bool { return v.Kind == Word || slices.ContainsFunc(v.Items, Value.hasWord) }

// SiteArguments is Arguments for a statement, where arrays have brackets and
// strings have quotes, and the types must fit.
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

// A Named value is one of a statement's example. The name may be empty.
type Named struct {
	Name  string
	Value Value
}

// ReadNamed reads any values in a site's notation, each perhaps as "name = value".
func ReadNamed(data []byte) ([]Named, error) {
	var all []Named
	r := reader{rest: string(data)}
	for r.skip(); r.rest != ""; r.skip() {
		var (
			n   Named
			err error
		)
		if m := r.peekLabel(); m != nil {
			n.Name, r.rest = m[1], r.rest[len(m[0]):]
		}
		if n.Value, err = r.value(Type{}); err != nil {
			return nil, fmt.Errorf("line %d: %w", text.LineOf(data, len(data)-len(r.rest)), err)
		}
		all = append(all, n)
	}
	return all, nil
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
	r.skip()
	m := r.peekLabel()
	if m == nil {
		return 0, false
	}
	index = s.Index(m[1])
	if index < 0 {
		return 0, false
	}
	r.rest = r.rest[len(m[0]):]
	return index, true
}

func (r *reader) peekLabel() []string {
	const maxLabelBytes = 100
	return labelSyntax().FindStringSubmatch(r.rest[:min(len(r.rest), maxLabelBytes)])
}

// Read reads one value of a type, which may be unknown, in a site's notation.
func Read(data []byte, t Type) (Value, error) {
	r := reader{rest: string(data)}
	v, err := r.value(t)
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
	case t.Depth == 0 && t.IsLinked():
		return r.linked(t, isArray)
	case isArray && (t.Depth > 0 || t.Scalar == Unknown):
		r.rest = r.rest[size:]
		return r.array(t.Element(), func(int) bool {
			r.skip()
			var closed bool
			r.rest, closed = strings.CutPrefix(r.rest, closer)
			return closed
		})
	case t.Depth > 0 && r.plain:
		return r.counted(t)
	case t.Depth > 0:
		return Value{}, r.unexpected(t.String())
	case isQuoted && (t.IsText() || t.Scalar == Unknown):
		s, rest, closed := unquote(r.rest[size:], closingQuote)
		v, fits := Value{Kind: Text, Text: s}.As(t.Scalar)
		if !closed || !fits {
			return Value{}, r.unexpected(t.String())
		}
		r.rest = rest
		return v, nil
	}
	return r.word(t)
}

// linked reads a list or a tree. A node that is given by its value is left for the caller to find.
func (r *reader) linked(t Type, isArray bool) (Value, error) {
	if isArray || !r.plain || t.Scalar == Node {
		return r.value(Type{})
	}
	values, err := r.counted(Type{Scalar: Long, Depth: 1})
	if err != nil || t.Scalar == ListNode {
		return values, err
	}
	depths, err := r.array(Type{Scalar: Long}, func(read int) bool { return read == len(values.Items) })
	if err != nil {
		return Value{}, err
	}
	return treeFromPlain(values.Items, depths.Items), nil
}

// counted reads an array in the plain form.
func (r *reader) counted(t Type) (Value, error) {
	length, err := r.word(Type{Scalar: Int})
	n, _ := length.Int()
	if err != nil || n < 0 {
		return Value{}, r.unexpected(t.String() + " in brackets, or its length")
	}
	return r.array(t.Element(), func(read int) bool { return read == n })
}

// array reads elements until done, which may consume a closing bracket.
func (r *reader) array(element Type, done func(read int) bool) (Value, error) {
	const maxDepth = 10_000
	if r.depth++; r.depth > maxDepth {
		return Value{}, fmt.Errorf("lists are nested more than %d deep", maxDepth)
	}
	v := ListOf()
	for !done(len(v.Items)) {
		item, err := r.value(element)
		if err != nil {
			return Value{}, err
		}
		v.Items = append(v.Items, item)
	}
	r.depth--
	return v, nil
}

// word reads a scalar that has no quotes.
func (r *reader) word(t Type) (Value, error) {
	ends := wordEnds
	if t.IsText() {
		ends = " \t\r\n" // a bare word may be all brackets
	}
	word := r.rest
	if i := strings.IndexAny(word, ends); i >= 0 {
		word = word[:i]
	}
	v := Value{Kind: Text, Text: word}
	if !t.IsText() {
		v = scalarIn(word)
	}
	v, fits := v.As(t.Scalar)
	if t.Scalar == Int && r.plain { // an argument too large for its type would be cut short in silence
		fits = fits && scalarOf(v) == Int
	}
	if !fits || word == "" || t.IsText() && !r.plain {
		return Value{}, r.unexpected(t.String())
	}
	r.rest = r.rest[len(word):]
	return v, nil
}

// scalarIn tells what a bare word is.
func scalarIn(word string) Value {
	if n, err := strconv.ParseInt(strings.TrimRight(word, "Ll"), 10, 64); err == nil {
		if len(word) > 1 && (word[0] == '0' || word[0] == '+' || word[1] == '0' || word[len(word)-1] > '9') {
			word = strconv.FormatInt(n, 10)
		}
		return Value{Kind: Number, Text: word}
	}
	if digits := strings.TrimPrefix(word, "-"); digits != "" && strings.Trim(digits, "0123456789") == "" {
		return Value{Kind: Number, Text: word} // an integer of more than 64 bits
	}
	// ParseFloat would also take nan, inf, hex and 1_0.
	if f, err := strconv.ParseFloat(word, 64); err == nil && strings.Trim(word, "+-.0123456789eE") == "" {
		return Value{Kind: Number, Text: formatDouble(f)}
	}
	switch lower := strings.ToLower(word); lower {
	case "true", "false":
		return Value{Kind: Boolean, Text: lower}
	case "null", "none", "nil":
		return Value{}
	}
	return Value{Kind: Word, Text: word}
}

// IsPrintable reports whether data could be a value of the type in the Printed notation.
func (t Type) IsPrintable(data []byte) bool {
	if t.IsText() {
		first, _ := utf8.DecodeRune(data)
		return t.Depth == 0 || closers[first] == ""
	}
	r := reader{rest: string(data)}
	for r.skip(); r.rest != ""; r.skip() {
		if v, err := r.word(Type{Scalar: t.Scalar}); err != nil || v.Kind == Word {
			return false
		}
	}
	return t.Depth > 0
}
