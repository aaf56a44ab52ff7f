package template

import (
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge/internal/method/signature"
)

// A dialect is how one family of languages writes a stub.
type dialect struct {
	// scalars spells int, long, double, bool, char, string and void, in that order.
	scalars [7]string
	// These are formats for a type.
	array, listNode, treeNode string
	comment                   string
	keywords                  string
	write                     func(d dialect, s stub) string
}

var scalarOrder = []signature.Scalar{
	signature.Int, signature.Long, signature.Double, signature.Bool, signature.Char, signature.String, signature.Void,
}

// dialects has a row for each family that has a driver.
var dialects = map[string]dialect{
	"cpp": {
		scalars: [...]string{"int", "long long", "double", "bool", "char", "string", "void"},
		array:   "vector<%s>", listNode: "%s*", treeNode: "%s*", comment: "//", write: writeCPP,
		keywords: `and auto bool break case catch char class compl concept const continue default delete do double
			else enum explicit export extern false float for friend goto if inline int long mutable namespace
			new not operator or private protected public register requires return short signed sizeof static
			string struct switch template this throw true try typedef typename union unsigned using vector
			virtual void volatile while xor`,
	},
	"go": {
		scalars: [...]string{"int", "int64", "float64", "bool", "byte", "string", ""},
		array:   "[]%s", listNode: "*%s", treeNode: "*%s", comment: "//", write: writeGo,
		keywords: `break case chan const continue default defer else fallthrough for func go goto if import init
			interface main map package panic range return select struct switch type var`,
	},
	"java": {
		scalars: [...]string{"int", "long", "double", "boolean", "char", "String", "void"},
		array:   "%s[]", listNode: "%s", treeNode: "%s", comment: "//", write: writeJava,
		keywords: `abstract assert boolean break byte case catch char class const continue default do double else
			enum extends false final finally float for goto if implements import instanceof int interface long
			native new notify null package private protected public return short static super switch
			synchronized this throw throws transient true try void volatile wait while`,
	},
	"javascript": {
		scalars: [...]string{"number", "number", "number", "boolean", "character", "string", "void"},
		array:   "%s[]", listNode: "%s", treeNode: "%s", comment: "//", write: writeJavaScript,
		keywords: `arguments await break case catch class const continue debugger default delete do else enum eval
			export extends false finally for function if implements import in instanceof interface let new
			null package private protected public return static super switch this throw true try typeof var
			void while with yield`,
	},
	"python": {
		scalars: [...]string{"int", "int", "float", "bool", "str", "str", "None"},
		array:   "List[%s]", listNode: "Optional[%s]", treeNode: "Optional[%s]", comment: "#", write: writePython,
		keywords: `False None True and as assert async await break class continue def del elif else except finally
			for from global if import in is lambda nonlocal not or pass raise return self try while with yield`,
	},
	"rust": {
		scalars: [...]string{"i32", "i64", "f64", "bool", "char", "String", ""},
		array:   "Vec<%s>", listNode: "Option<Box<%s>>", treeNode: "Option<Rc<RefCell<%s>>>", comment: "//",
		write: writeRust,
		keywords: `abstract as async await become box break const continue crate do dyn else enum extern false final
			fn for if impl in let loop macro match mod move mut new override priv pub ref return self static
			struct super trait true try type typeof unsafe unsized use virtual where while yield`,
	},
}

func (d dialect) source(s stub) string {
	code := d.write(d, s)
	if s.nodeLinks != "" { // the driver reads this to tell which Node is meant
		code = fmt.Sprintf("%s class Node { val, %s }\n%s", d.comment, s.nodeLinks, code)
	}
	return code
}

func (d dialect) spell(t signature.Type) string {
	switch {
	case t.Depth > 0:
		return fmt.Sprintf(d.array, d.spell(t.Element()))
	case t.Scalar == signature.ListNode:
		return fmt.Sprintf(d.listNode, t.Scalar)
	case t.IsLinked():
		return fmt.Sprintf(d.treeNode, t.Scalar)
	}
	return d.scalars[slices.Index(scalarOrder, t.Scalar)]
}

// name keeps clear of keywords. The judge overlooks underscores when it matches names.
func (d dialect) name(name string) string {
	if slices.Contains(strings.Fields(d.keywords), name) {
		return name + "_"
	}
	return name
}

// params writes each of a function's parameters with a format that is given its name and its type.
func (d dialect) params(f function, format string) []string {
	params := make([]string, len(f.params))
	for i, p := range f.params {
		params[i] = fmt.Sprintf(format, d.name(p.Name), d.spell(p.Type))
	}
	return params
}
