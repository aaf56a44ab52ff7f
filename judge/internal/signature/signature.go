// Package signature knows methods as TopCoder and LeetCode declare them, and
// values as those sites write them. It translates between those notations and
// the one simple format that the drivers of every language speak.
package signature

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A Scalar is a type that is not an array.
type Scalar string

// The scalar types.
const (
	Int    Scalar = "int"
	Long   Scalar = "long"
	Double Scalar = "double"
	Bool   Scalar = "bool"
	Char   Scalar = "char"
	String Scalar = "string"
)

var scalars = map[string]Scalar{
	"int": Int, "integer": Int, "long": Long, "longlong": Long, "int64": Long, "int64_t": Long,
	"double": Double, "float": Double, "float64": Double, "bool": Bool, "boolean": Bool,
	"char": Char, "character": Char, "byte": Char, "string": String, "str": String,
}

// A Type is a Scalar inside Depth levels of arrays.
type Type struct {
	Scalar Scalar
	Depth  int
}

func (t Type) String() string { return string(t.Scalar) + strings.Repeat("[]", t.Depth) }

// isText reports whether the scalars are those that a site puts in quotes.
func (t Type) isText() bool { return t.Scalar == String || t.Scalar == Char }

func (t Type) element() Type { return Type{t.Scalar, t.Depth - 1} }

// A Param is one parameter of a method.
type Param struct {
	Type Type
	Name string
}

// A Signature declares the method that a solution provides.
type Signature struct {
	Result        Type
	Class, Method string // Class may be empty
	Params        []Param
}

// identifier captures the name of a class, a method or a parameter.
const identifier = `([A-Za-z_]\w*)`

var (
	declaration = regexp.MustCompile(`^(?:public\s+)?(.+?)\s*\b` + // the result's type
		`(?:` + identifier + `(?:\.|::))?` + identifier + // the class and the method
		`\s*\((.*)\)\s*;?$`) // the parameters
	parameter = regexp.MustCompile(`^(.+?)\s*\b` + identifier + `$`)
	typeNoise = regexp.MustCompile(`\bconst\b|std::|[&\s]`)
	arrayType = regexp.MustCompile(`^(?:(.+)\[\]|\[\](.+)|(?:vector|list)<(.+)>|list\[(.+)\])$`)
)

// Parse reads "TYPE Class.method(TYPE name, ...)", with types spelt as in C++,
// Java or Python.
func Parse(s string) (*Signature, error) {
	m := declaration.FindStringSubmatch(strings.TrimSpace(s))
	if m == nil {
		const example = "double ChessKnight.probability(int x, int y, int n)"
		return nil, fmt.Errorf("want a signature such as '%s'", example)
	}
	result, err := parseType(m[1])
	if err != nil {
		return nil, err
	}
	sig := &Signature{Result: result, Class: m[2], Method: m[3]}
	if strings.TrimSpace(m[4]) == "" {
		return sig, nil
	}
	for param := range strings.SplitSeq(m[4], ",") {
		m := parameter.FindStringSubmatch(strings.TrimSpace(param))
		if m == nil {
			return nil, fmt.Errorf("parameter %q needs a type and a name", strings.TrimSpace(param))
		}
		t, err := parseType(m[1])
		if err != nil {
			return nil, err
		}
		if sig.index(m[2]) >= 0 {
			return nil, fmt.Errorf("two parameters are called %s", m[2])
		}
		sig.Params = append(sig.Params, Param{t, m[2]})
	}
	return sig, nil
}

// parseType peels off arrays, in any language's spelling, down to a scalar.
func parseType(s string) (Type, error) {
	const maxDepth = 8
	name := strings.ToLower(typeNoise.ReplaceAllString(s, ""))
	depth := 0
	for ; depth < maxDepth; depth++ {
		m := arrayType.FindStringSubmatch(name)
		if m == nil {
			break
		}
		name = strings.Join(m[1:], "") // only one group has matched
	}
	scalar, ok := scalars[name]
	if !ok {
		const want = "int, long, double, bool, char, string, or arrays of them such as int[][]"
		return Type{}, fmt.Errorf("unsupported type %q: want %s", s, want)
	}
	return Type{scalar, depth}, nil
}

func (s *Signature) index(name string) int {
	return slices.IndexFunc(s.Params, func(p Param) bool { return p.Name == name })
}

// String is the form that Parse reads.
func (s *Signature) String() string {
	params := make([]string, len(s.Params))
	for i, p := range s.Params {
		params[i] = p.Type.String() + " " + p.Name
	}
	name := strings.TrimPrefix(s.Class+"."+s.Method, ".")
	return fmt.Sprintf("%v %s(%s)", s.Result, name, strings.Join(params, ", "))
}
