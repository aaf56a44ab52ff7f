package method

import (
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/base/rule"
	"cpjudge/judge/internal/method/signature"
)

// A Role is what a node's field holds.
type Role uint8

// The roles.
const (
	IntField Role = iota + 1
	BoolField
	Link  // another node of its kind, or null
	Links // a list of them
)

// A Field is one of a node's, named as on the site.
type Field struct {
	Name string
	Role Role
}

// A NodeKind is one of the site's linked types.
type NodeKind struct {
	Name   signature.Scalar // ListNode, TreeNode or Node
	Fields []Field          // in the order in which its constructor takes them
	// Supplied says that the source does not define it, so the driver must.
	Supplied bool

	notation notation
}

// A notation is how the site writes one kind of structure.
type notation struct {
	read  func(t *table, written signature.Value) (root int, err error)
	write func(t *table, root int) (signature.Value, error)
	// copied says that problems with such a structure ask for a deep copy, so the result may hold no given node.
	copied bool
}

func kind(name signature.Scalar, n notation, links ...string) NodeKind {
	k := NodeKind{Name: name, Fields: []Field{{"val", IntField}}, notation: n}
	for _, link := range links {
		role := Link
		if link == "children" || link == "neighbors" {
			role = Links
		}
		k.Fields = append(k.Fields, Field{link, role})
	}
	return k
}

var (
	listKind = kind(signature.ListNode, notation{read: readList, write: writeList}, "next")
	treeKind = kind(signature.TreeNode, notation{read: readTree, write: writeTree}, "left", "right")

	// nodeKinds are the things that "Node" can mean. A source has the first of them whose links it all names.
	nodeKinds = rule.Rows([]NodeKind{
		kind(signature.Node, notation{readGraph, writeGraph, true}, "neighbors"),
		kind(signature.Node, notation{readRandomList, writeRandomList, true}, "next", "random"),
		{
			Name: signature.Node,
			Fields: []Field{
				{"val", BoolField}, {"isLeaf", BoolField},
				{"topLeft", Link}, {"topRight", Link}, {"bottomLeft", Link}, {"bottomRight", Link},
			},
			notation: notation{read: readQuadTree, write: writeQuadTree},
		},
		kind(signature.Node, notation{read: readNaryTree, write: writeNaryTree}, "children"),
		kind(signature.Node, notation{read: readMultilevel, write: writeDoublyLinked}, "prev", "next", "child"),
		kind(signature.Node, notation{read: readTreeWithParents, write: writeTree}, "left", "right", "parent"),
		kind(signature.Node, notation{read: readTree, write: writeLevels}, "left", "right", "next"),
		kind(signature.Node, notation{read: readTree, write: writeTreeOrRing}, "left", "right"),
		kind(signature.Node, notation{read: readRing, write: writeRing}, "next"),
	})
)

// kindsFor returns the kinds that these functions take or may return, or that the source uses without defining.
func kindsFor(source Outline, functions []Function) ([]NodeKind, error) {
	var kinds []NodeKind
	for _, name := range []signature.Scalar{signature.ListNode, signature.TreeNode, signature.Node} {
		passed, mayBeReturned := false, false
		for _, f := range functions {
			passed = passed || slices.ContainsFunc(typesOf(f), func(t Type) bool { return t.Scalar == name })
			returnsAnything := source.Dynamic || f.Returns().Scalar == signature.Unknown
			mayBeReturned = mayBeReturned || f.Name != "" && !f.Constructor && returnsAnything
		}
		defined := slices.Contains(source.Types, string(name))
		used := lexer.HasWord(source.Code, string(name)) || lexer.HasWord(source.Code, "_"+string(name))
		if !passed && (!used || defined && (!mayBeReturned || !describesNode(source, name))) {
			continue
		}
		k, known := kindOf(source, name)
		if !known && passed {
			return nil, &Refusal{"it is not clear which of the site's Nodes it means: keep the defining comment"}
		}
		if known {
			k.Supplied = !defined
			kinds = append(kinds, k)
		}
	}
	return kinds, nil
}

// kindOf goes by the definition of Node, in a comment or not, and without one by the fields that the code uses.
func kindOf(source Outline, name signature.Scalar) (NodeKind, bool) {
	switch name {
	case signature.ListNode:
		return listKind, true
	case signature.TreeNode:
		return treeKind, true
	}
	uses := strings.Join(fieldUse().FindAllString(source.Code, -1), " ")
	for _, evidence := range []string{definitionOf(source, name), uses} {
		for _, k := range nodeKinds() {
			if k.isNamedIn(evidence) {
				return k, true
			}
		}
	}
	return NodeKind{}, false
}

var fieldUse = lazy.Regexp(`(?:\.|->)\w+`)

func (k NodeKind) isNamedIn(text string) bool {
	text = strings.ToLower(text)                                                 // Go capitalises them
	text = strings.NewReplacer("top_", "top", "bottom_", "bottom").Replace(text) // as Rust writes topLeft
	return !slices.ContainsFunc(k.Fields, func(f Field) bool {
		return f.Role >= Link && !lexer.HasWord(text, strings.ToLower(f.Name))
	})
}

// nextDeclaration ends the definition of a node.
var nextDeclaration = lazy.Regexp(
	`\*/|"""|'''|\n(?:public )?(?:class|struct|func|function|def|var|const|impl|type) `)

// definitionOf returns the text of a linked type's definition, in a comment or not, or "".
func definitionOf(source Outline, name signature.Scalar) string {
	heading := regexp.MustCompile(`\b(?:class|struct|function|type)\s+_?` + string(name) + `\b\s*[^;\s]`)
	at := heading.FindStringIndex(source.Text)
	if at == nil {
		return ""
	}
	definition := source.Text[at[1]:]
	if end := nextDeclaration().FindStringIndex(definition); end != nil {
		definition = definition[:end[0]]
	}
	return definition
}

// describesNode reports whether a source has a definition of the site's own type, and not of a namesake.
func describesNode(source Outline, name signature.Scalar) bool {
	definition := strings.ToLower(definitionOf(source, name))
	k, known := kindOf(source, name)
	hasOthers := lexer.HasWord(definition, "key") || name != signature.Node && lexer.HasWord(definition, "prev")
	return known && k.isNamedIn(definition) && lexer.HasWord(definition, "val") && !hasOthers
}
