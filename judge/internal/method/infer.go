package method

import (
	"cmp"
	"regexp"

	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/method/signature"
)

var (
	treeName = regexp.MustCompile(`^(?:root\w*|\w*Root|tree\d?)$`)
	listName = regexp.MustCompile(`^(?:head\w*|\w*Head)$`)
	// These name a node only in a source that follows links.
	maybeTree = regexp.MustCompile(`^(?:[pq]|t\d|node\d?)$`)
	maybeList = regexp.MustCompile(`^(?:l\d|list[\dA-Z]|lists|node\d?)$`)

	ownField    = regexp.MustCompile(`\b(?:self|this)\.`)
	followsTree = regexp.MustCompile(`\.(?:left|right)\b`)
	followsList = regexp.MustCompile(`\.next\b[^(]`)
)

// typeFor returns the type in which to pass an argument. The source decides. Where
// it is silent, the statement's type does, unless names or use show that it is a node.
func typeFor(param Param, given signature.Param, f Function, source Outline) signature.Type {
	if param.Type.Scalar != signature.Unknown {
		return param.Type.Type
	}
	t := given.Type
	if !t.IsLinked() && !t.IsText() && source.Dynamic {
		t = cmp.Or(linkedByName(param, given, f, source), t)
	}
	// A site that writes a tree with more links than two calls it Node.
	if t.IsLinked() && describesNode(source, signature.Node) && !lexer.HasWord(source.Text, string(t.Scalar)) {
		t.Scalar = signature.Node
	}
	return t
}

// linkedByName returns the zero Type for what is no node.
func linkedByName(param Param, given signature.Param, f Function, source Outline) signature.Type {
	named := func(pattern *regexp.Regexp) bool {
		return pattern.MatchString(param.Name) || pattern.MatchString(given.Name)
	}
	uses := func(fields string) bool {
		use := regexp.MustCompile(`\b` + regexp.QuoteMeta(param.Name) + `\.(?:` + fields + `)\b[^(]`)
		return use.MatchString(f.Body + " ")
	}
	isStructure := given.Type.Depth > 0 || given.Type.Scalar == signature.Unknown
	code := ownField.ReplaceAllString(source.Code, "") + " "
	inTree, inList := followsTree.MatchString(code), followsList.MatchString(code)
	switch {
	case uses("children|neighbors|random|child|isLeaf|parent"), lexer.HasWord(source.Code, "neighbors") && named(maybeList):
		return signature.Type{Scalar: signature.Node}
	case (param.Name == "lists" || given.Name == "lists") && (inList || lexer.HasWord(source.Code, "ListNode")):
		return signature.Type{Scalar: signature.ListNode, Depth: 1}
	case uses("left|right"), isStructure && named(treeName):
		return signature.Type{Scalar: signature.TreeNode}
	case uses("next"), isStructure && named(listName):
		return signature.Type{Scalar: signature.ListNode}
	case inTree && (named(maybeTree) || uses("val")):
		return signature.Type{Scalar: signature.TreeNode}
	case inList && (named(maybeList) || uses("val")):
		return signature.Type{Scalar: signature.ListNode}
	}
	return signature.Type{}
}
