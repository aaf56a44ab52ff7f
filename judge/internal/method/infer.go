package method

import (
	"cmp"
	"regexp"
	"slices"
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

	// asArray captures the variable in code that would fail on a node.
	asArray = lazy.Regexp(`(?:^|[^.\w])(?:(\w+)(?:\[|\.(?:length|sort|count|index|map|reduce|slice|forEach)\b)|` +
		`(?:len|enumerate|sorted|reversed|sum|min|max|set|list|Set|Counter)\((\w+)\)|(?:in|of) +(\w+) *[:)\]])`)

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
	// What the statement calls root is one. The source's own name for an argument may mean anything.
	isCalled := func(pattern *regexp.Regexp, isFollowed bool) bool {
		return isStructure && (pattern.MatchString(given.Name) || isFollowed && named(pattern))
	}
	// A number can only stand for a node of another argument.
	mayBeNode := isStructure || slices.ContainsFunc(f.Params, func(p Param) bool { return p.Type.IsLinked() })
	switch {
	case uses(onlyOfNode()...), lexer.HasWord(source.Code, "neighbors") && named(maybeList()) && mayBeNode:
		return signature.Type{Scalar: signature.Node}
	case (param.Name == "lists" || given.Name == "lists") && (inList || lexer.HasWord(source.Code, "ListNode")):
		return signature.Type{Scalar: signature.ListNode, Depth: 1}
	case uses("left", "right"):
		return signature.Type{Scalar: signature.TreeNode}
	case isUsedAsArray(f.Body, param.Name) && !uses("next", "val"):
	case isCalled(treeName(), inTree):
		return signature.Type{Scalar: signature.TreeNode}
	case uses("next"), isCalled(listName(), inList):
		return signature.Type{Scalar: signature.ListNode}
	case inTree && (mayBeNode && named(maybeTree()) || uses("val")):
		return signature.Type{Scalar: signature.TreeNode}
	case inList && (mayBeNode && named(maybeList()) || uses("val")):
		return signature.Type{Scalar: signature.ListNode}
	}
	return signature.Type{}
}

func isUsedAsArray(code, variable string) bool {
	return slices.ContainsFunc(asArray().FindAllStringSubmatch(code, -1), func(m []string) bool {
		return slices.Contains(m[1:], variable)
	})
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
