package signature

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Kind is what a Value looks like, whatever type a source takes it for.
type Kind uint8

// The kinds.
const (
	Null Kind = iota
	Boolean
	Number
	Text // a string or a character
	List
	Word // any other token, such as the # that ends a level, the _ after a prefix, or NaN
)

// A Value is an argument or a result. The zero Value is null.
type Value struct {
	Kind  Kind
	Text  string // of a scalar, in canonical form; of a Text, without its quotes
	Items []Value
}

// ListOf returns a List.
func ListOf(items ...Value) Value { return Value{Kind: List, Items: items} }

// Integer returns a Number.
func Integer(n int) Value { return Value{Kind: Number, Text: strconv.Itoa(n)} }

// Int returns the value of a Number that is an integer.
func (v Value) Int() (n int, ok bool) {
	n, err := strconv.Atoi(v.Text)
	return n, v.Kind == Number && err == nil
}

// String is v in the Site notation.
func (v Value) String() string { return string(v.Append(nil, Site)) }

// As returns a scalar in the canonical form of a type that is no node, or false if it is not of that type.
func (v Value) As(s Scalar) (Value, bool) {
	switch s {
	case Unknown:
		return v, true
	case Int, Long:
		_, err := strconv.ParseInt(v.Text, 10, 64)
		return v, v.Kind == Number && err == nil
	case Double:
		f, err := strconv.ParseFloat(v.Text, 64)
		return Value{Kind: Number, Text: formatDouble(f)}, v.Kind == Number && err == nil
	case Bool:
		truth, ok := booleans[v.Text]
		return Value{Kind: Boolean, Text: truth}, ok && v.Kind != Text
	case Char:
		return v, v.Kind == Text && utf8.RuneCountInString(v.Text) == 1
	case String:
		return v, v.Kind == Text
	}
	return v, false
}

var booleans = map[string]string{"true": "true", "1": "true", "false": "false", "0": "false"}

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

// TypeOf returns the narrowest type that writes all these values, which is unknown if none does.
func TypeOf(values ...Value) Type {
	var (
		items []Value
		t     Type
		lists int
	)
	for _, v := range values {
		if v.Kind == List {
			items, lists = append(items, v.Items...), lists+1
			continue
		}
		scalar := scalarOf(v)
		numeric := []Scalar{Int, Long, Double}
		switch a, b := slices.Index(numeric, t.Scalar), slices.Index(numeric, scalar); {
		case scalar == Unknown || t.Scalar != Unknown && t.Scalar != scalar && (a < 0 || b < 0):
			return Type{}
		case a < 0 || b > a:
			t.Scalar = scalar
		}
	}
	if lists == 0 {
		return t
	}
	t = TypeOf(items...)
	if lists < len(values) || t.Scalar == Unknown {
		return Type{}
	}
	return Type{t.Scalar, t.Depth + 1}
}

func scalarOf(v Value) Scalar {
	switch v.Kind {
	case Boolean:
		return Bool
	case Text:
		return String
	case Number:
		if _, err := strconv.ParseInt(v.Text, 10, 32); err == nil {
			return Int
		}
		if _, isInteger := v.As(Long); isInteger {
			return Long
		}
		return Double
	}
	return Unknown
}
