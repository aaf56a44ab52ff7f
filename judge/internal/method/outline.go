package method

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/rule"
	"cpjudge/judge/internal/method/signature"
)

// An Outline is what a language's scanner has found in a source.
type Outline struct {
	// Functions are the bare ones and the members of its classes, but none that is inside a function.
	Functions []Function
	// Types are the classes that the code defines, and does not only describe in a comment.
	Types []string
	Text  string // the whole source
	Code  string // the same without comments and literals
	// Dynamic says that nothing enforces the types, so they may well be wrong.
	Dynamic bool
}

// A Function is a method, a constructor or a bare function.
type Function struct {
	Class       string // as the driver must write it; empty for a bare function
	Name        string
	Params      []Param // without the receiver
	Result      Type
	Body        string // without comments and literals
	Private     bool
	Constructor bool
	Silent      bool // no statement of its own returns a value; it matters only if Result is unknown

	// Then, in a Plan, is called next, on the same object and with this one's result: decode after encode.
	Then *Function
}

// A Param is one of a Function's.
type Param struct {
	Name     string
	Type     Type
	Optional bool // it has a default value
}

// A Type is one that a source names. It is unknown if the source names none, or
// an alias that the scanner cannot follow. In a Plan, the problem has filled in what it could.
type Type struct {
	signature.Type
	Spelling string // the source's own, for the code that calls it
	Foreign  bool   // it is a class that no driver can supply, such as NestedInteger
}

// isDeclaredPlain reports whether the source itself names the type, and it is no node.
func (t Type) isDeclaredPlain() bool {
	declared, err := signature.ParseType(t.Spelling)
	return err == nil && declared.Scalar != signature.Unknown && !declared.IsLinked()
}

// TypeSpelt reads a type's spelling. One that names no class is left unknown.
func TypeSpelt(spelling string) Type {
	t, err := signature.ParseType(spelling)
	return Type{Type: t, Spelling: spelling, Foreign: err != nil && foreignClass(spelling) != ""}
}

var (
	className = lazy.Regexp(`\b[A-Z][a-z]\w*`)
	// familiar are the capitalised names that are part of a language, or of the types that a driver has.
	familiar = rule.Rows(strings.Fields(`Any Array ArrayList Boolean Box Character Collection Deque Double Integer
		Iterable List ListNode Long Node None Number Object Option Optional Rc RefCell Self Sequence Set String
		TreeNode Tuple Union Vec`))
)

func foreignClass(spelling string) string {
	for _, name := range className().FindAllString(spelling, -1) {
		if !slices.Contains(familiar(), name) {
			return name
		}
	}
	return ""
}

// Returns is the type of a call's result, after Then.
func (f Function) Returns() Type {
	if f.Then != nil {
		return f.Then.Result
	}
	return f.Result
}

// mostFunctions bounds the search for helpers, which looks at every pair.
const mostFunctions = 1000

// Defining returns functions with f among them, in place of any that it redefines.
// It keeps the old body too, so that the functions which only that one called still count as helpers.
func Defining(functions []Function, f Function) []Function {
	if len(functions) > mostFunctions { // Bind will refuse them
		return functions
	}
	i := slices.IndexFunc(functions, func(g Function) bool { return g.Class == f.Class && g.Name == f.Name })
	if i < 0 {
		return append(functions, f)
	}
	f.Body += "\n" + functions[i].Body
	functions[i] = f
	return functions
}

// String names f for a message.
func (f Function) String() string {
	names := make([]string, len(f.Params))
	for i, p := range f.Params {
		names[i] = p.Name
	}
	return strings.TrimPrefix(f.Class+"."+f.Name, ".") + "(" + strings.Join(names, ", ") + ")"
}

// sameName takes getMin, GetMin and get_min for one name.
func sameName(a, b string) bool {
	return strings.EqualFold(strings.ReplaceAll(a, "_", ""), strings.ReplaceAll(b, "_", ""))
}
