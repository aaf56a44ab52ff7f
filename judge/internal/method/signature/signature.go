// Package signature knows methods as TopCoder and LeetCode declare them, and
// values as those sites write them. Package method matches a source with them.
package signature

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"cpjudge/judge/internal/base/lazy"
)

// A Param is one argument of a method.
type Param struct {
	Type Type
	Name string
}

// A Signature declares what a solution provides: a method, or a whole class.
type Signature struct {
	Result        Type
	Class, Method string // each is empty if it is not known
	Params        []Param
	// Design says that each case is a sequence of calls on an object of Class. There is no Method,
	// and Params are those of the constructor, if they are known.
	Design bool
	// Notes say why a right solution could get WA, and are shown beside one.
	Notes []string
}

// Binding reports whether a source must have this very method with these very
// types, as on TopCoder. A LeetCode statement gives neither, so there the source
// decides. That also holds for the class Solution, whose method may be a guess.
func (s *Signature) Binding() bool { return s.Method != "" && s.Class != "Solution" }

// IsLeetCode reports whether methods are judged as on that site. The Signature may be nil.
func (s *Signature) IsLeetCode() bool { return s != nil && !s.Binding() }

// GuessedTimeLimit stands in for LeetCode's time limits, which are not published.
const GuessedTimeLimit = 10 * time.Second

// identifier captures the name of a class, a method or a parameter.
const identifier = `([A-Za-z_]\w*)`

var (
	declaration = lazy.Regexp(`^(?:public\s+)?(.+?)\s*` + // the result's type
		`(?:\b(?:` + identifier + `(?:\.|::))?` + identifier + `|\s\?)` + // the class and the method
		`\s*\((.*)\)\s*;?$`) // the parameters
	designDeclaration = lazy.Regexp(`^class\s+` + identifier + `\s*(?:\((.*)\))?$`)
	parameter         = lazy.Regexp(`^(.+?)\s*\b` + identifier + `$`)
)

// Parse reads "TYPE Class.method(TYPE name, ...)", in which "?" stands for
// a type or a method that is not known, or "class NAME", perhaps with the constructor's parameters.
func Parse(s string) (*Signature, error) {
	s = strings.TrimSpace(s)
	if m := designDeclaration().FindStringSubmatch(s); m != nil {
		return withParams(&Signature{Class: m[1], Design: true}, m[2])
	}
	m := declaration().FindStringSubmatch(s)
	if m == nil {
		return nil, errors.New("want a signature such as 'double ChessKnight.probability(int x, int y, int n)', " +
			"'? ?(int[] nums, int target)' or 'class LRUCache'")
	}
	result, err := ParseType(m[1])
	if err != nil {
		return nil, err
	}
	return withParams(&Signature{Result: result, Class: m[2], Method: m[3]}, m[4])
}

func withParams(sig *Signature, list string) (*Signature, error) {
	if strings.TrimSpace(list) == "" {
		return sig, nil
	}
	for param := range strings.SplitSeq(list, ",") {
		m := parameter().FindStringSubmatch(strings.TrimSpace(param))
		if m == nil {
			return nil, fmt.Errorf("parameter %q needs a type and a name", strings.TrimSpace(param))
		}
		t, err := ParseType(m[1])
		switch {
		case err != nil:
			return nil, err
		case t.Scalar == Void:
			return nil, fmt.Errorf("parameter %s cannot be void", m[2])
		case sig.Index(m[2]) >= 0:
			return nil, fmt.Errorf("two parameters are called %s", m[2])
		}
		sig.Params = append(sig.Params, Param{t, m[2]})
	}
	return sig, nil
}

// ParseDeclaration reads the words after "signature": any number of "-note TEXT", and then what Parse reads.
func ParseDeclaration(words []string) (*Signature, error) {
	var notes []string
	for ; len(words) > 2 && words[0] == "-note"; words = words[2:] {
		notes = append(notes, words[1])
	}
	sig, err := Parse(strings.Join(words, " "))
	if err != nil {
		return nil, err
	}
	sig.Notes = notes
	return sig, nil
}

// Declaration returns the words that ParseDeclaration reads.
func (s *Signature) Declaration() []string {
	var words []string
	for _, note := range s.Notes {
		words = append(words, "-note", note)
	}
	return append(words, s.String())
}

// Index returns the position of a parameter, or -1.
func (s *Signature) Index(name string) int {
	return slices.IndexFunc(s.Params, func(p Param) bool { return p.Name == name })
}

// String is the form that Parse reads.
func (s *Signature) String() string {
	params := make([]string, len(s.Params))
	for i, p := range s.Params {
		params[i] = p.Type.String() + " " + p.Name
	}
	if s.Design {
		return strings.TrimSuffix(fmt.Sprintf("class %s(%s)", s.Class, strings.Join(params, ", ")), "()")
	}
	name := strings.TrimPrefix(s.Class+"."+cmp.Or(s.Method, "?"), ".")
	return fmt.Sprintf("%v %s(%s)", s.Result, name, strings.Join(params, ", "))
}
