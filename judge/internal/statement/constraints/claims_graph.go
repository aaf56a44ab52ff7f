package constraints

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/statement/prose"
)

// graphFacts are what a statement says of the graph whose edges some lines are.
type graphFacts int

const (
	tree graphFacts = 1 << iota
	connected
	noLoops
	noRepeats // of an edge
	mayRepeat
)

func (f graphFacts) has(fact graphFacts) bool { return f&fact != 0 }

// A graphPhrase is a part of a sentence about a graph.
type graphPhrase struct {
	form
	facts graphFacts
}

var graphPhrases = []graphPhrase{
	{"GRAPH? form|forms|is|describe|describes|represent|represents|make|define|specify|denote " +
		"valid|correct|connected|undirected... tree structure?", tree},
	{"GRAPH? is|form|forms? undirected? connected undirected? graph? GRAPH_SIZE?", connected},
	{"REACHABLE", connected},
	{"GRAPH? is? simple undirected? graph? GRAPH_SIZE?", noLoops | noRepeats},
	{"WITHOUT LOOPS IN_GRAPH?", noLoops},
	{"WITHOUT REPEATS IN_GRAPH?", noRepeats},
	{"WITHOUT LOOPS NOR REPEATS IN_GRAPH?", noLoops | noRepeats},
	{"WITHOUT REPEATS NOR LOOPS IN_GRAPH?", noLoops | noRepeats},
	{"no EDGE connects|connect VERTEX to|with itself", noLoops},
	{"AT_MOST_ONE_EDGE", noRepeats},
	{"GRAPH? may|can|might has LOOPS|REPEATS NOR? LOOPS|REPEATS?", mayRepeat},
	{"LOOPS|REPEATS NOR? LOOPS|REPEATS? is allowed|possible", mayRepeat},
}

// readGraphFacts reports whether a sentence is wholly about the graph of the latest pairs.
func (r *programReader) readGraphFacts(tokens []string) bool {
	var facts graphFacts
	for p := (parser{r.reader, tokens}); !p.atEnd(); p.take(",|;|:? and? that? it?") {
		at := longest(&p, graphPhrases, new(claim))
		if at < 0 {
			return false
		}
		facts |= graphPhrases[at].facts
	}
	pairs := slices.DeleteFunc(slices.Clone(r.lines), func(l *line) bool { return l.count == nil || len(l.fields) < 2 })
	if len(pairs) == 0 || facts == 0 {
		return false
	}
	// A promise at the end is about the edges, though queries may have come between.
	edges := pairs[len(pairs)-1]
	if at := slices.IndexFunc(pairs, func(l *line) bool { return l.count.operator == "-" }); at >= 0 && facts == tree {
		edges = pairs[at]
	} else if r.Format != nil { // where all lines come before any promise
		isCountedByM := func(l *line) bool { return r.written(l.fields[0], l.count) == "M" }
		edges = pairs[max(slices.IndexFunc(pairs, isCountedByM), 0)]
	} else if len(pairs) > 1 && edges != r.lastLine() {
		return false
	}
	edges.graph, edges.graphSentences = edges.graph|facts, append(edges.graphSentences, r.sentence)
	return true
}

// vertices returns the number of vertices, and the option for their numbering, if a line's first two fields can be any.
func (r *programReader) vertices(l *line) (count string, options []string) {
	if l.count == nil || l.literal != "" || l.breakAt != 0 || len(l.fields) < 2 ||
		!l.fields[0].isNumber() || !l.fields[1].isNumber() ||
		l.fields[0].isElement || l.fields[1].isElement {
		return "", nil
	}
	u, v := l.fields[0], l.fields[1]
	low, high := r.tightest(u, u.lows, "max"), r.tightest(v, v.highs, "min")
	count = high
	if low == "0" {
		count, options = strings.TrimSuffix(high, "-1"), []string{"from=0"}
	}
	isNumbered := low == "1" || low == "0" && count != high
	switch ends := r.tightest(u, u.highs, "min") + " " + r.tightest(v, v.lows, "max"); {
	case !isNumbered || r.fields(func(q *quantity) bool { return q.name == count && !r.isMany(q) }) == nil:
		return "", nil
	case ends == high+" "+low:
		return count, options
	case ends == high+"-1 "+u.name+"+1":
		return count, append(options, "ordered")
	}
	return "", nil
}

var (
	treeWord   = lazy.Regexp(`(?i)\btree\b`)
	graphWord  = lazy.Regexp(`(?i)\b(?:trees?|graphs?|edges?|roads?|vertex|vertices|connect\w*)\b`)
	directed   = lazy.Regexp(`(?i)\b(?:directed|one-?way|unidirectional|oriented|arcs?|parent|ancestor|boss|child)\b`)
	undirected = lazy.Regexp(`(?i)\b(?:undirected|bi-?directional|two-way|both directions)\b`)
)

// settleGraph decides whether l is written as a tree or a graph. If it cannot be, what was said of one is unread.
func (r *programReader) settleGraph(l *line) {
	n, options := r.vertices(l)
	if n != "" && r.written(l.fields[0], l.count) == n+"-1" &&
		((l.graph | l.guessed).has(connected) || treeWord().MatchString(r.Input+r.Elsewhere)) {
		l.graph |= tree
	}
	if (l.graph|l.guessed)&^mayRepeat == 0 && !l.pairsDiffer {
		return
	}
	if n != "" && r.hasPlainEnds(l) && (!l.graph.has(tree) || r.written(l.fields[0], l.count) == n+"-1") {
		l.graphWords = r.graphWords(l, n, options)
		return
	}
	if l.graph&^mayRepeat != 0 || !r.keepPairsApart(l) {
		for _, sentence := range l.graphSentences {
			r.unread(sentence)
		}
		if l.graph.has(tree) && l.graphSentences == nil {
			r.unread("The pairs may have to form a tree")
		}
	}
	l.graph, l.guessed = 0, 0
}

// keepPairsApart makes one number of the first two fields, which must differ in every two lines.
func (r *programReader) keepPairsApart(l *line) bool {
	x, y := &expr{key: l.fields[0].key}, &expr{key: l.fields[1].key}
	width := exactly(r.most(y) - r.least(y) + 1)
	return l.pairsDiffer && width != nil && max(r.most(x), -r.least(x))*width[0].value() < 1<<62 &&
		r.require(condition{holds: binary(nil, string(distinct), binary(binary(x, "*", width[0]), "+", y)),
			sentence: l.graphSentences[0]})
}

// hasPlainEnds reports whether nothing is said of the ends of an edge that a graph line cannot say.
func (r *programReader) hasPlainEnds(l *line) bool {
	u, v := *l.fields[0], *l.fields[1]
	if len(v.differs) == 1 && v.differs[0].key == u.key {
		v.differs = nil
	}
	usesEnds := func(e *expr) bool { return slices.Contains(e.keys(), u.key) || slices.Contains(e.keys(), v.key) }
	return r.options(&u)+r.options(&v) == "" && (!l.distinct || len(l.fields) == 2) &&
		!slices.ContainsFunc(l.fields[2:], func(q *quantity) bool {
			return slices.ContainsFunc(slices.Concat(q.lows, q.highs, q.differs), usesEnds)
		}) && !slices.ContainsFunc(r.conditions(), func(c condition) bool { return usesEnds(c.holds) })
}

// graphWords returns the start of the input line for the edges of a graph.
func (r *programReader) graphWords(l *line, n string, options []string) []string {
	isOrdered, pairsDiffer := slices.Contains(options, "ordered"), l.distinct || l.pairsDiffer
	if l.distinct = false; l.fields[1].differs != nil || isOrdered {
		l.graph |= noLoops
	}
	for _, q := range l.fields[2:] {
		if q.name == "u" || q.name == "v" { // the ends take those names
			r.rename(q, "w")
		}
	}
	if l.graph.has(tree) {
		r.doubtDirection(r.Input)
		return append([]string{"tree", n}, options...)
	}
	story := r.Input + "\n" + r.Elsewhere
	isUndirected := undirected().MatchString(story) && !directed().MatchString(story)
	if l.graph.has(connected) {
		r.doubtDirection(story)
	}
	switch {
	case pairsDiffer && isOrdered:
		l.graph |= noRepeats
	case pairsDiffer && !l.graph.has(noRepeats) && (directed().MatchString(story) || !l.guessed.has(noRepeats)):
		l.graph, options = l.graph|noRepeats, append(options, "directed") // so (u, v) and (v, u) differ
	case l.graph.has(noRepeats) && !isUndirected && !isOrdered: // whether they do is not clear
		l.graph, l.guessed = l.graph&^noRepeats, l.guessed|noRepeats
	}
	return slices.Concat([]string{"graph", n, r.written(l.fields[0], l.count)}, l.graphOptions(), options)
}

// doubtDirection reports the first sentence that gives edges a direction, which the lines do not.
func (r *programReader) doubtDirection(text string) {
	for _, sentence := range prose.Sentences(text) {
		if found := directed().FindString(sentence); found != "" {
			r.doubt(Doubt{Sentence: sentence, Words: found})
			return
		}
	}
}

func (l *line) graphOptions() (options []string) {
	if l.graph.has(connected) {
		options = append(options, "connected")
	} else if l.guessed.has(connected) {
		options = append(options, "connected?")
	}
	for i, lack := range []graphFacts{noRepeats, noLoops} {
		switch option := []string{"multi", "loops"}[i]; {
		case l.graph.has(lack):
		case l.guessed.has(lack):
			options = append(options, option+"?")
		default:
			options = append(options, option)
		}
	}
	return options
}
