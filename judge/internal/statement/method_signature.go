package statement

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/method/signature"
)

// readMethod stores the examples of a statement that gives values, but perhaps neither a method nor types.
func (s *reader) readMethod(calls []call, total int) {
	if class := calls[0].class(); class != "" {
		s.Signature = &signature.Signature{Class: class, Design: true}
		calls = slices.DeleteFunc(calls, func(c call) bool {
			return c.class() != class || len(c.args[0].Value.Items) != len(c.args[1].Value.Items) ||
				len(c.args[0].Value.Items) != len(c.result.Items)
		})
	} else {
		names := parameterNames(calls)
		calls = slices.DeleteFunc(calls, func(c call) bool { return !c.hasArguments(names) })
		if s.Signature = s.declaredSignature(names, calls); s.Signature == nil {
			s.Signature = s.openSignature(names, calls)
		}
	}
	s.calls = calls
	for number := 1; number <= total; number++ {
		if len(calls) == 0 || calls[0].number != number {
			s.notef("example %d is left out: its input or its output cannot be read as values", number)
			continue
		}
		input := calls[0].input
		if s.Signature.Method != "" {
			args, _ := s.Signature.SiteArguments([]byte(input)) // declaredSignature has checked
			input = s.asInput(args, input)
		}
		s.addSample(input, calls[0].output)
		calls = calls[1:]
	}
}

// parameterNames takes the names from an example with the commonest number of arguments.
// An odd one may have lost an argument, or belong to a follow-up question.
func parameterNames(calls []call) []string {
	votes := map[int]int{}
	for _, c := range calls {
		votes[len(c.args)]++
	}
	usual := slices.MaxFunc(calls, func(a, b call) int {
		return cmp.Or(votes[len(a.args)]-votes[len(b.args)], len(a.args)-len(b.args))
	})
	var names []string
	for i, arg := range usual.args {
		if arg.Name == "" || slices.Contains(names, arg.Name) {
			arg.Name = fmt.Sprint("arg", i+1)
		}
		names = append(names, arg.Name)
	}
	return names
}

func (c call) hasArguments(names []string) bool {
	return len(c.args) == len(names) && !slices.ContainsFunc(names, func(name string) bool {
		return c.args[0].Name != "" && c.index(name) < 0
	})
}

func (c call) index(name string) int {
	return slices.IndexFunc(c.args, func(arg signature.Named) bool { return arg.Name == name })
}

// declaredSignature returns the method that code in the statement declares for these arguments, or nil.
func (s *reader) declaredSignature(names []string, calls []call) *signature.Signature {
	for line := range strings.Lines(s.whole) {
		declaration, _, opens := strings.Cut(line, "{")
		if !opens || len(line) >= 500 {
			continue
		}
		sig, err := signature.Parse(declaration)
		isNamed := func(p signature.Param, name string) bool { return p.Name == name }
		if err != nil || sig.Method == "" || !slices.EqualFunc(sig.Params, names, isNamed) {
			continue
		}
		if !slices.ContainsFunc(calls, func(c call) bool {
			_, inputErr := sig.SiteArguments([]byte(c.input))
			_, outputErr := signature.Read([]byte(c.output), sig.Result)
			return inputErr != nil || outputErr != nil
		}) {
			sig.Class = "Solution"
			return sig
		}
	}
	return nil
}

var (
	returnsNothing = lazy.Regexp(`(?i)(?:not|n't|no need to)(?: need to| have to)? return anything|` +
		`returns? nothing|should not be returned|[不无](?:需要?|要|必)返回`)
	inPlace    = lazy.Regexp(`(?i)\bin[- ]place\b|原地|就地`)
	returnWord = lazy.Regexp(`(?i)\breturn|返回`)
)

// openSignature is for a statement that names no method: the solution's source will.
// Its types only say how the examples are written.
func (s *reader) openSignature(names []string, calls []call) *signature.Signature {
	sig := new(signature.Signature)
	var structure signature.Scalar // of the latest argument that has nodes
	for i, name := range names {
		values := make([]signature.Value, len(calls))
		for k, c := range calls {
			values[k] = c.args[i].Value
			if at := c.index(name); at >= 0 {
				values[k] = c.args[at].Value
			}
		}
		t := signature.TypeOf(values...)
		isList := slices.ContainsFunc(values, func(v signature.Value) bool { return v.Kind == signature.List })
		switch linked := s.linkedType(name); {
		case isList && linked.IsLinked() && !t.IsText():
			t, structure = linked, linked.Scalar
		case structure != "" && t == signature.Type{Scalar: signature.Int} && s.callsNode(name):
			t.Scalar = structure
		case isList && !slices.ContainsFunc(values, hasScalar):
			t = s.emptyArrayType(name)
		}
		sig.Params = append(sig.Params, signature.Param{Type: t, Name: name})
	}
	sig.Result = s.resultType(sig, calls)
	return sig
}

// resultType says whether a list is returned or changed in place. A source without types does not show which.
func (s *reader) resultType(sig *signature.Signature, calls []call) signature.Type {
	isList := func(p signature.Param) bool { return p.Type.Depth > 0 || p.Type.IsLinked() }
	if len(calls) == 0 || !strings.HasPrefix(calls[0].output, "[") {
		return signature.Type{}
	}
	returns := returnWord().MatchString(s.task)
	if returnsNothing().MatchString(s.task) || inPlace().MatchString(s.task) && !returns {
		return signature.Type{Scalar: signature.Void}
	}
	if !returns || !slices.ContainsFunc(sig.Params, isList) {
		return signature.Type{}
	}
	var results []signature.Value
	for _, c := range calls {
		results = append(results, c.result)
	}
	return signature.TypeOf(results...)
}

func hasScalar(v signature.Value) bool {
	return anyIn(v, func(v signature.Value) bool { return v.Kind != signature.List })
}

var (
	treeName  = lazy.Regexp(`^(?:root\w*|\w*Root|\w*[tT]ree\d?|[pq]|t\d|original|cloned)$`)
	listName  = lazy.Regexp(`^(?:head\w*|\w*Head|l\d|list[\dA-Z]?|poly\d)$`)
	treeWords = lazy.Regexp(`(?i)binary (?:search )?tree|\bBSTs?\b|\broots? of\b|二叉(?:搜索)?树|根[节结]点`)
	listWords = lazy.Regexp(`(?i)linked[ -]?list|链表`)
	nodeWords = lazy.Regexp(`(?i:n-ary|quad-?tree|(?:random|child|parent) pointer)|(?:class|struct) Node\b|` +
		`[Nn] ?叉树|四叉树|随机指针`)
)

// linkedType returns the type of an argument that its name and the statement's words show to be nodes.
func (s *reader) linkedType(name string) signature.Type {
	isTree, isList := treeName().MatchString(name), listName().MatchString(name)
	switch {
	case (isTree || isList || name == "adjList") && nodeWords().MatchString(s.task) &&
		!strings.Contains(s.task, "TreeNode"):
		return signature.Type{Scalar: signature.Node}
	case isTree && treeWords().MatchString(s.task):
		return signature.Type{Scalar: signature.TreeNode}
	case isList && listWords().MatchString(s.task):
		return signature.Type{Scalar: signature.ListNode}
	case name == "lists" && listWords().MatchString(s.task):
		return signature.Type{Scalar: signature.ListNode, Depth: 1}
	}
	return signature.Type{}
}

// Each of these captures names.
var (
	namedNodes    = lazy.Regexp(`\bnodes?,? (?:(\w+) and )?(\w+)|[节结]点 ?(?:(\w+) ?[和、] ?)?(\w+)`)
	namedNumbers  = lazy.Regexp(`\b(?:values?|integers?)\b([^.,]{0,40}\w*)`)
	namedTexts    = lazy.Regexp(`\b(\w+)((?:\[\w\])+) consists? (?:only )?of`)
	namedIntegers = lazy.Regexp(`\d <= (\w+)((?:\[\w\])+) <`)
)

// callsNode reports whether the statement says that a number stands for a node, as in "two nodes p and q".
func (s *reader) callsNode(name string) bool {
	isNamedBy := func(pattern *regexp.Regexp) bool {
		return slices.ContainsFunc(pattern.FindAllStringSubmatch(s.task, -1), func(m []string) bool {
			return slices.Contains(strings.FieldsFunc(strings.Join(m[1:], " "), endsName), name)
		})
	}
	return isNamedBy(namedNodes()) && !isNamedBy(namedNumbers())
}

func endsName(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// emptyArrayType reads from the constraints the type of an array that is empty in every example.
func (s *reader) emptyArrayType(name string) signature.Type {
	depthIn := func(pattern *regexp.Regexp) int {
		for _, m := range pattern.FindAllStringSubmatch(s.whole, -1) {
			if m[1] == name {
				return strings.Count(m[2], "[")
			}
		}
		return 0
	}
	if depth := depthIn(namedTexts()); depth > 0 {
		return signature.Type{Scalar: signature.String, Depth: depth}
	}
	if depth := depthIn(namedIntegers()); depth > 0 {
		return signature.Type{Scalar: signature.Int, Depth: depth}
	}
	return signature.Type{}
}
