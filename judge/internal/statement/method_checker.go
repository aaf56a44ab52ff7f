package statement

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/method/signature"
)

const answerWord = `\b(?:return\w*|answers?|outputs?|results?)\b`

var (
	anyOrder = newWording(answerWord+`.*\bin (?:any|an arbitrary|arbitrary|no particular|whatever) order|`+
		`\bin any order, `+answerWord+`|\bany order is (?:accept|fine|allowed|ok)|`+
		`\border (?:of|in) .{0,30}`+answerWord+`.{0,40}(?:not|n't) (?:matter|important)|`+
		answerWord+`.{0,30}\border (?:does not|doesn't) matter|`+
		`(?:返回|答案|输出|结果)[^。，]{0,12}任[意何] ?的?顺序|任[意何] ?的?顺序.{0,6}(?:返回|输出)|`+
		`(?:返回|答案|输出|结果)[^。，]{0,12}顺序[^。，]{0,6}(?:不重要|无关紧要|任意)|不考虑.{0,8}顺序`,
		`any order (?:that|such|which|as long)|\b(?:given|if you can|if it is possible|return true)\b[^,]*any order|`+
			`\b(?:return|find) the (?:max|min|number|larg|small)\w*\b.*\b(?:can|may) \w+ .*any order`)
	// "Return all that ..." allows any order, unless the statement speaks of one.
	allOf = newWording(`\b(?:return|find|generate)\b.{0,20} all (?:the )?(?:possible|unique|distinct|combinations)\b|`+
		`\b(?:return|find)(?: an? (?:\w+ )?(?:list|array) (?:of|containing|with))? all\b|`+
		`\breturn an? (?:\w+ )?list of (?:\w+ )?coordinates|(?:返回|找出|生成)[^。，]{0,16}所有`,
		`\bfor each\b|\bquer(?:y|ies)\b|查询`)
	statedOrder = lazy.Regexp(`(?i)\b(?:order\w*|sort\w*|lexicograph\w*|ascending|descending|increasing)\b|` +
		`[顺排升降典]序|排列|递增`)

	// In a list of subsets, the order inside each is free too. In a list of paths it is not.
	freeInside = lazy.Regexp(`(?i)\b(?:subsets|combinations|triplets|quadruplets|groups|` +
		`group (?:the|all|together))\b|子集|组合|[三四]元组|分组`)
	fixedInside = lazy.Regexp(`(?i)\b(?:permutations?|points?|pairs?|paths?|boards?|subsequences?|intervals?|` +
		`indices|index|coordinates|sorted|ascending|descending|increasing|non-decreasing)\b|路径|下标|坐标|子序列|[升降]序`)
)

// declareOrder picks the unordered checker if the statement allows any order, and reports whether it did.
func (s *reader) declareOrder() (bool, error) {
	depth := s.answerDepth()
	if depth == 0 || s.Signature.Result.Scalar == signature.Void {
		return false, nil
	}
	if anyOrder.in(s.task+s.examples) == "" {
		if s.Signature.Design || statedOrder().MatchString(s.task) {
			return false, nil
		}
		words := allOf.in(s.task)
		if words == "" {
			return false, nil
		}
		s.notef("the statement says %q and names no order, so any order is accepted", words)
	}
	if depth == 2 && freeInside().MatchString(s.task) && !fixedInside().MatchString(s.task) {
		return true, s.setChecker("unordered", "deep")
	}
	return true, s.setChecker("unordered")
}

// answerDepth returns how deep the lists go in what one call returns.
func (s *reader) answerDepth() int {
	depth := 0
	for _, c := range s.calls {
		depth = max(depth, depthOf(c.result))
	}
	if s.Signature.Design {
		return depth - 1
	}
	return depth
}

func (s *reader) answersHold(wanted func(signature.Value) bool) bool {
	return slices.ContainsFunc(s.calls, func(c call) bool { return anyIn(c.result, wanted) })
}

// declareMethodChecker is for a statement whose examples are calls.
func (s *reader) declareMethodChecker() error {
	unordered, err := s.declareOrder()
	s.declareCaveats(unordered)
	isDouble := func(v signature.Value) bool { return signature.TypeOf(v) == signature.Type{Scalar: signature.Double} }
	switch {
	case unordered || err != nil:
		return err
	case s.Signature.Method != "":
		return s.declareChecker()
	case !s.answersHold(isDouble):
		return nil
	}
	// The site accepts an error of either kind, whichever the statement names.
	const usual = 1e-5
	stated := s.statedTolerance(s.whole, false)
	t := tolerance{
		absolute: cmp.Or(stated.absolute, stated.relative, usual),
		relative: cmp.Or(stated.relative, stated.absolute, usual),
	}
	return s.setChecker("float", append(t.options(), "exact-ints")...)
}

var (
	anyAnswer = newWording(`\b(?:return|output|print) any\b(?: \w+){0,2}|`+
		`\breturn the \w+(?: \w+)? (?:of|to) any\b(?: \w+){0,2}|`+
		`\bany (?:valid |correct |such )?(?:answers? (?:that|which)|(?:answer|solution)s? (?:will|is))\b|`+
		`multiple answers are allowed|(?:返回|输出)(?:其中)?的? ?任[意何] ?一?[个种]?|任[意何]一[个种] ?即可|`+
		`\bin any order (?:that|such|which|as long)|\bany of them (?:will be|is) accepted|both are accepted`,
		`\b(?:error|within|not return|the (?:max|min|larg|small|long|short)\w*(?: \w+)? of any|length of any)\b|`+
			`[不无](?:需要?|要|必)返回`)
	otherAnswer = newWording(`\balso (?:be )?(?:an? |considered )?(?:accept\w+|(?:valid|correct|right)`+
		`(?: (?:answer|output|solution)s?\b|\W*$|,))|\b(?:another|other) (?:valid|accepted|correct) (?:answer|`+
		`output|tree)s?|`+
		`\bare (?:all |both )?(?:accepted|valid|correct) answers|`+
		`\bone (?:possible|valid|correct) (?:answer|output)|也(?:是|被视为|会被).{0,6}(?:正确|有效|接受)`, "")
	eitherAnswer = lazy.Regexp(`\bEither -?\d+ or -?\d+ is\b`)
	randomResult = newWording(`\brandom(?:ly)?\b|随机`, "")
	randomReturn = newWording(`\b(?:returns?|generates?) an? (?:uniform(?:ly)? )?random\b`, "")
	iterator     = newWording(`\bimplement (?:an iterator|the \w+ class)`, "Solution class")

	// siteAPIs find the types and functions that only the site has. The group that matches is the name.
	siteAPIs = []func() *regexp.Regexp{
		lazy.Regexp(`\b(NestedInteger|nestedList|Iterator<\w+>)`),
		lazy.Regexp(`\b(?:API|helper function|a (?:given )?method) (?:(?:bool|boolean|int|void) )?` +
			`(\w+\(|[A-Z]\w+|[a-z]+\d+)`),
		lazy.Regexp(`\b([A-Z]\w+) (?:interface|API)\b|\binterface ([A-Z]\w+)`),
		lazy.Regexp(`\b(API|interactive problem|should not implement|` +
			`(?:different|separate|multiple|two|three|four|five) threads|are objects)\b`),
		lazy.Regexp(`data structure of (\w+) information|\b(\w+)\[i\]\.(?:id|start|name)\b`),
	}
	notAName = lazy.Regexp(`^(?:The|This|An?|Your)$`)
)

// neededAPI names a type or function that the problem needs and only the site has, or returns "".
func (s *reader) neededAPI() string {
	for _, pattern := range siteAPIs {
		for _, m := range pattern().FindAllStringSubmatch(s.task, -1) {
			if name := strings.TrimSuffix(strings.Join(m[1:], ""), "("); !notAName().MatchString(name) {
				return text.Clip([]byte(name), 0, 40)
			}
		}
	}
	return ""
}

// declareCaveats says why a right solution could be rejected.
func (s *reader) declareCaveats(unordered bool) {
	if name := s.neededAPI(); name != "" {
		s.caveatf("the problem needs an API or a type that only the site has (%s), so it may not be judged here", name)
	}
	if words := iterator.in(s.task); words != "" && !s.Signature.Design {
		s.caveatf("the site calls a class in a way that the examples do not show (%q), which is not done here", words)
	}
	if s.Signature.Design && randomResult.in(s.task) != "" || randomReturn.in(s.task) != "" {
		s.caveatf("the results are random, so a right one may differ from the example's")
		return
	}
	words := anyAnswer.in(s.task + s.examples)
	if words == "" {
		words = eitherAnswer().FindString(s.examples)
	}
	// If the answer is a number or has a free order, "also valid" means another way to reach the same answer.
	isText := func(v signature.Value) bool { return v.Kind == signature.Text }
	if words == "" && !unordered && (s.answerDepth() > 0 || s.answersHold(isText)) {
		words = otherAnswer.in(s.task + s.examples)
	}
	if words != "" {
		s.caveatf("several answers are right (%q), but only the example's is accepted "+
			"until you declare a checker program, which 'cpjudge start checker PROBLEM' begins", words)
	}
}
