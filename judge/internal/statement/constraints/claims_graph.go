package constraints

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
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
	{"GRAPH? is|form|forms undirected? connected graph?", connected},
	{"REACHABLE", connected},
	{"GRAPH? is simple", noLoops | noRepeats},
	{"GRAPH? is simple and? connected", noLoops | noRepeats | connected},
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
	for p := (parser{r.reader, tokens}); !p.atEnd(); p.take(",|;? and? that? it?") {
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
	} else if len(pairs) > 1 && edges != r.lastLine() {
		return false
	}
	edges.graph |= facts
	return true
}

// vertices returns the number of vertices, and the option for their numbering, if a line's first two fields can be any.
func (r *programReader) vertices(l *line) (count string, options []string) {
	if l.count == nil || l.literal != "" || len(l.fields) < 2 || !l.fields[0].isNumber() || !l.fields[1].isNumber() ||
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

// graphWords returns the start of the input line for the edges of a graph, or nil if l is no such line.
func (r *programReader) graphWords(l *line) []string {
	n, options := r.vertices(l)
	if n == "" {
		if l.graph != 0 {
			r.missing("the vertices of the graph")
		}
		return nil
	}
	count, u, v := r.written(l.fields[0], l.count), l.fields[0], l.fields[1]
	if count == n+"-1" && (l.graph.has(connected) || treeWord().MatchString(r.Input+r.Elsewhere)) {
		l.graph |= tree
	}
	if l.graph&^mayRepeat == 0 {
		return nil
	}
	if l.distinct && (l.graph.has(tree) || slices.Contains(options, "ordered")) {
		l.graph, l.distinct = l.graph|noRepeats, false
	}
	if len(v.differs) == 1 && v.differs[0].key == u.key || slices.Contains(options, "ordered") {
		l.graph, v.differs = l.graph|noLoops, nil
	}
	usesEnds := func(q *quantity) bool {
		return slices.ContainsFunc(slices.Concat(q.lows, q.highs, q.differs), func(e *expr) bool {
			return slices.Contains(e.keys(), u.key) || slices.Contains(e.keys(), v.key)
		})
	}
	if r.options(u)+r.options(v) != "" || slices.ContainsFunc(l.fields[2:], usesEnds) || l.distinct {
		r.missing("the ends of an edge")
	}
	for _, q := range l.fields[2:] {
		if q.name == "u" || q.name == "v" { // the ends take those names
			r.rename(q, "w")
		}
	}
	if l.graph.has(tree) {
		if count != n+"-1" || directed().MatchString(r.Input) {
			r.missing("the edges of the tree")
		}
		return append([]string{"tree", n}, options...)
	}
	if directed().MatchString(r.Input+r.Elsewhere) || !undirected().MatchString(r.Input+r.Elsewhere) {
		r.missing("whether the graph is directed")
	}
	return slices.Concat([]string{"graph", n, count}, l.graph.options(), options)
}

func (f graphFacts) options() []string {
	var options []string
	if f.has(connected) {
		options = append(options, "connected")
	}
	if !f.has(noRepeats) {
		options = append(options, "multi")
	}
	if !f.has(noLoops) {
		options = append(options, "loops")
	}
	return options
}
