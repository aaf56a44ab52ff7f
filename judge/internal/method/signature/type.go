package signature

import (
	"cmp"
	"fmt"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/rule"
)

// A Scalar is a type that is not an array.
type Scalar string

// The scalar types.
const (
	Unknown Scalar = "" // written "?"
	Int     Scalar = "int"
	Long    Scalar = "long"
	Double  Scalar = "double"
	Bool    Scalar = "bool"
	Char    Scalar = "char"
	String  Scalar = "string"
	Void    Scalar = "void"

	ListNode Scalar = "ListNode"
	TreeNode Scalar = "TreeNode"
	Node     Scalar = "Node" // any of the other linked types; only a source tells which
)

// scalars has the spellings of every language, in lower case.
var scalars = rule.Map(map[string]Scalar{
	"?": Unknown, "void": Void, "none": Void, "()": Void,
	"int": Int, "integer": Int, "short": Int, "i32": Int, "int32": Int, "int32_t": Int,
	"long": Long, "longlong": Long, "longint": Long, "longlongint": Long, "int64": Long, "int64_t": Long, "i64": Long,
	"unsigned": Long, "unsignedint": Long, "unsignedlong": Long, "unsignedlonglong": Long, "size_t": Long,
	"uint": Long, "uint32": Long, "uint32_t": Long, "uint64": Long, "uint64_t": Long,
	"u32": Long, "u64": Long, "usize": Long, "bigint": Long,
	"double": Double, "longdouble": Double, "float": Double, "float64": Double, "f64": Double, "f32": Double,
	"bool": Bool, "boolean": Bool,
	"char": Char, "character": Char, "byte": Char,
	"string": String, "str": String, "string_view": String,
	"listnode": ListNode, "treenode": TreeNode, "node": Node, "_node": Node,
})

// A Type is a Scalar inside Depth levels of arrays. The zero Type is unknown.
type Type struct {
	Scalar Scalar
	Depth  int
}

func (t Type) String() string { return cmp.Or(string(t.Scalar), "?") + strings.Repeat("[]", t.Depth) }

// IsText reports whether the scalars are those that a site puts in quotes.
func (t Type) IsText() bool { return t.Scalar == String || t.Scalar == Char }

// IsLinked reports whether the scalars are nodes.
func (t Type) IsLinked() bool {
	return t.Scalar == ListNode || t.Scalar == TreeNode || t.Scalar == Node
}

// Element returns the type of an array's items. Those of an unknown type are unknown.
func (t Type) Element() Type { return Type{t.Scalar, max(0, t.Depth-1)} }

var (
	typeNoise = lazy.Regexp(`\b(?:const|final|mut|struct)\b|std::|typing\.|\|\s*(?:None|null)\b|[&*'"\s]`)
	arrayType = lazy.Regexp(`^(?:(.+)\[\]|\[\](.+)|` +
		`(?:vector|vec|list|arraylist|array)<(.+)>|(?:list|sequence)\[(.+)\]|\[(.+)\])$`)
	// A wrapper only says that a node may be missing, or how it is owned.
	wrapperType = lazy.Regexp(`^(?:optional\[(.+)\]|(?:option|box|rc|refcell)<(.+)>|\((.+)\))$`)
)

// ParseType reads a type in the spelling of C++, Java, Python, Go, Rust or JSDoc.
func ParseType(s string) (Type, error) {
	const maxDepth = 8
	name, depth := strings.ToLower(typeNoise().ReplaceAllString(s, "")), 0
	for depth < maxDepth {
		m := wrapperType().FindStringSubmatch(name)
		if m == nil {
			if m = arrayType().FindStringSubmatch(name); m == nil {
				break
			}
			depth++
		}
		name = strings.Join(m[1:], "") // only one group has matched
	}
	scalar, ok := scalars()[name]
	if !ok || scalar == Void && depth > 0 {
		const want = "int, long, double, bool, char, string, ListNode, TreeNode, or arrays of them such as int[][]"
		return Type{}, fmt.Errorf("unsupported type %q: want %s", s, want)
	}
	return Type{scalar, depth}, nil
}
