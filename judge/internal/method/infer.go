package method

import (
	"cmp"
	"regexp"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/base/rule"
	"cpjudge/judge/internal/method/signature"
)

var (
	treeName = lazy.Regexp(`^(?:root\w*|\w*Root|tree\d?)$`)
	listName = lazy.Regexp(`^(?:head\w*|\w*Head)$`)
	// These name a node only in a source that follows links.
	maybeTree = lazy.Regexp(`^(?:[pq]|t\d|node\d?)$`)
	maybeList = lazy.Regexp(`^(?:l\d|list[\dA-Z]|lists|node\d?)$`)

	ownField    = lazy.Regexp(`\b(?:self|this)\.`)
	followsTree = lazy.Regexp(`\.(?:left|right)\b`)
	followsList = lazy.Regexp(`\.next\b[^(]`)

	// onlyOfNode are the fields that no ListNode and no TreeNode has.
	onlyOfNode = rule.Rows([]string{"children", "neighbors", "random", "child", "isLeaf", "parent"})
)

// typeFor returns the type in which to pass an argument: the one that the source declares, or else the
// statement's. A statement writes a node as an array, so the parameter's name or its use must show that it is one.
func typeFor(param Param, given signature.Param, f Function, source Outline) signature.Type {
	if param.Type.Scalar != signature.Unknown {
		return param.Type.Type
	}
	t := given.Type
	if !t.IsLinked() && !t.IsText() && source.Dynamic {
		t = cmp.Or(linkedByName(param, given, f, source), t)
	}
	// A source that defines Node, and never names the type that was guessed, means Node.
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
	uses := func(fields ...string) bool { return usesField(f.Body, param.Name, fields) }
	isStructure := given.Type.Depth > 0 || given.Type.Scalar == signature.Unknown
	code := ownField().ReplaceAllString(source.Code, "") + " "
	inTree, inList := followsTree().MatchString(code), followsList().MatchString(code)
	switch {
	case uses(onlyOfNode()...), lexer.HasWord(source.Code, "neighbors") && named(maybeList()):
		return signature.Type{Scalar: signature.Node}
	case (param.Name == "lists" || given.Name == "lists") && (inList || lexer.HasWord(source.Code, "ListNode")):
		return signature.Type{Scalar: signature.ListNode, Depth: 1}
	case uses("left", "right"), isStructure && named(treeName()):
		return signature.Type{Scalar: signature.TreeNode}
	case uses("next"), isStructure && named(listName()):
		return signature.Type{Scalar: signature.ListNode}
	case inTree && (named(maybeTree()) || uses("val")):
		return signature.Type{Scalar: signature.TreeNode}
	case inList && (named(maybeList()) || uses("val")):
		return signature.Type{Scalar: signature.ListNode}
	}
	return signature.Type{}
}

// usesField reports whether code takes one of these fields of a variable. A call of a method does not count.
func usesField(code, variable string, fields []string) bool {
	for _, field := range fields {
		use := variable + "." + field
		for at := range lexer.Occurrences(code, use) {
			if !strings.HasPrefix(code[at+len(use):], "(") {
				return true
			}
		}
	}
	return false
}
