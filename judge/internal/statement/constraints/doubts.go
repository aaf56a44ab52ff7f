package constraints

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/statement/prose"
)

// The story of a problem also says things of its input, in words that no grammar could cover. So a word such
// as "distinct" raises a doubt, which is laid to rest if the lines say the same or if an example shows otherwise.

const (
	onExample = `example|sample|(?:first|second|third|fourth|fifth|last) (?:test|case|query)`
	// These say of a value what no bound can. They raise doubts of programs and of methods alike.
	numberFacts = `(?:co)?primes?|powers? of|divisors? of|divides|divisible|(?:multiple|factor) of|` +
		`perfect (?:square|cube)s?|sum (?:\w+ ){0,5}(?:is|equals) (?:zero|0)|` +
		`(?:an|is|are|always|of|has|positive|two) (?:even|odd)|(?:even|odd)[- ](?:length|size|number|integer)\w*`
	countFacts = `(?:occur|appear|repeat|present)\w* (?:\w+ ){0,4}(?:twice|thrice|times)|` +
		`contains exactly (?:one|two)`
)

var (
	guarantee = lazy.Regexp(`(?i)(?:\b(?:is|are|we|also)|['’]s) guarant|^guarant|\b(?:may|can|` +
		`should) (?:safely )?assume\b|\balways exists?\b|` +
		`\b(?:tests?|test ?cases|inputs?|data) .{0,20}(?:generated|designed|random)|\bconstraints? on the input\b`)
	theorem = lazy.Regexp(`(?i)\b(?:can|could|may|easy to|possible to) (?:be )?(?:easily )?(?:show|prove)|` +
		`\bprovable\b|obvious|\b(?:whether|if) it is guarant|\b(?:he|she|you) (?:is|are) guaranteed to\b|` +
		`\b(?:under|with|for|within) (?:the |these |given |problem |above )+(?:constraints|limits|restrictions)`)
	// A remark on an example, or on what to print, tells nothing of other inputs.
	offTopic = lazy.Regexp(`(?i)\b(?:` + onExample + `|` +
		`print|output|your task|find|determine|calculate|count|compute|wants?|choose|select|pick|called|` +
		`if|can|may|how many|number of (?:different|distinct)|define[sd]?|recall|is an? (?:array|` +
		`sequence) (?:of|consisting))\b`)
	// A sentence that is off the topic may still describe the input, before that or in one of these clauses.
	giving      = lazy.Regexp(`(?i)\b(?:given|there (?:is|are)|has|have|got|received)\b`)
	laterClause = lazy.Regexp(`(?i)\b(?:where \S+ is|(?:all|every) (?:the )?others?|modulo|given)\b[^,;]*`)
	noSetting   = lazy.Regexp(`(?i)\b(?:` + onExample + `|if|whether|called|define[sd]?|recall)\b`)
)

// readPromises reads the guarantees outside the Input section, and the comparisons there that are about the input.
func (r *programReader) readPromises() {
	for _, sentence := range prose.Sentences(r.Elsewhere + "\n" + r.Remarks) {
		main, asides, ok := r.parts(sentence)
		if guarantee().MatchString(sentence) && !theorem().MatchString(sentence) {
			p := parser{r.reader, main}
			p.take("PREAMBLE...")
			if !ok || !r.readStatement(p.rest) && !r.isExplanation(parser{r.reader, main}) || !r.readAsides(asides) {
				r.unread(sentence)
			}
		} else if !offTopic().MatchString(sentence) && !strings.Contains(r.Remarks, sentence) &&
			slices.ContainsFunc(asides, r.isNewComparison) {
			r.unread(sentence)
		}
	}
}

// isNewComparison reports whether tokens compare fields that the Input section does not.
func (r *programReader) isNewComparison(tokens []string) bool {
	fieldsOf := func(rel relation) []string {
		return slices.Compact(slices.Sorted(slices.Values(append(rel.low.keys(), rel.high.keys()...))))
	}
	p := parser{r.reader, tokens}
	return slices.ContainsFunc(p.chains(r.sentence), func(found relation) bool {
		keys := fieldsOf(found)
		return len(keys) > 1 && !slices.Contains(keys, position) && !found.implied &&
			!slices.ContainsFunc(r.relations, func(known relation) bool { return slices.Equal(fieldsOf(known), keys) })
	})
}

// A doubt is raised by some words about the fields for which it applies, unless a group of their values clears it.
type doubt struct {
	words   func() *regexp.Regexp
	applies func(r *programReader, q *quantity, sentence string) bool
	clears  func(group []string) bool
	guess   func(r *programReader, words string, inDoubt []*quantity, seen sighting) bool
}

var doubts = []doubt{
	{
		lazy.Regexp(`(?i)\b(?:distinct|different|unique|permutations?|no two|pairwise|coincid\w+|(?:exactly|` +
			`most|only) once|` +
			`duplicates?|(?:at|in|on) the same (?:point|position|place|cell|location|coordinate))\b`),
		(*programReader).mayBeDistinct, hasRepeats, (*programReader).guessDistinct,
	},
	{
		lazy.Regexp(`(?i)\b(?:sorted|(?:in|de)creasing|(?:a|de)scending|chronolog\w+|(?:counter-?|` +
			`anti-?)?clockwise order)\b`),
		(*programReader).mayBeSorted, isUnsorted, (*programReader).guessSorted,
	},
	{parityWord, (*programReader).mayHaveParity, nil, (*programReader).guessNumberFacts},
	{numberFact, (*programReader).mayHaveNumberFact, nil, (*programReader).guessNumberFacts},
	{
		lazy.Regexp(`(?i)\b(?:` + countFacts + `|palindrom\w+)\b`),
		func(r *programReader, q *quantity, _ string) bool { return r.isMany(q) || q.isText() }, nil, nil,
	},
	{
		lazy.Regexp(`(?i)\b(?:distinct|different)\b`),
		func(r *programReader, q *quantity, words string) bool {
			return !r.isKeptApart(q) && r.isNamedIn(q, words)
		}, nil, nil,
	},
	{
		lazy.Regexp(`(?i)\b(?:trees?|forest|cactus|acyclic|connected|reach\w*|(?:self-)?loops?|cycles?|` +
			`(?:multiple|parallel) (?:edges|roads)|(?:most|than|exactly) one (?:\w+ )?(?:edge|road|path|way)|` +
			`itself|simple)\b`),
		(*programReader).mayBeGraph, nil, nil,
	},
	{
		lazy.Regexp(`(?i)\b(?:polygon|convex|collinear|(?:non-?|not )(?:intersect|overlap|degenerate)\w*|disjoint|` +
			`symmetric|triangle)\b`),
		func(r *programReader, q *quantity, _ string) bool { return r.lineOf(q).count != nil }, nil, nil,
	},
	{
		lazy.Regexp(`(?i)\b(?:(?:regular|balanced|correct|valid) (?:bracket|paren)\w*|leading zero\w*|` +
			`exactly one|at least one)\b`),
		func(_ *programReader, q *quantity, _ string) bool { return q.isText() }, nil, nil,
	},
}

func (r *programReader) raiseDoubts(mentions []mention, seen sighting) {
	for _, d := range doubts {
		for _, m := range mentions {
			words := r.withoutKnown(m.words)
			found := d.words().FindString(words)
			isKnown := func(known Doubt) bool { return known.Sentence == m.sentence }
			if found == "" || slices.ContainsFunc(r.Unread, isKnown) {
				continue
			}
			inDoubt := r.fields(func(q *quantity) bool {
				return d.applies(r, q, words) && (d.clears == nil || !slices.ContainsFunc(seen[q], d.clears))
			})
			if inDoubt != nil && (r.FieldsOnly || d.guess == nil || !d.guess(r, words, inDoubt, seen)) {
				r.doubt(Doubt{Sentence: m.sentence, Words: found})
			}
		}
	}
	for _, q := range r.fields(func(q *quantity) bool { return q.isText() && r.isMany(q) }) {
		for _, mark := range loneMarks(q.alphabet, seen[q]) {
			isCounted := func(c condition) bool { return strings.Contains(c.holds.String(), `,"`+mark+`")`) }
			if !slices.ContainsFunc(r.conditions(), isCounted) {
				r.unread("Every example has just one " + mark + ", which may be a rule")
			}
		}
	}
}

var (
	notNecessarily = lazy.Regexp(`(?i)\bnot necessarily \w+`)
	simpleWords    = lazy.Regexp(`(?i)\b(?:simple|(?:self-)?loops?|(?:multiple|parallel) (?:edges|roads)|itself)\b`)
	connectedWords = lazy.Regexp(`(?i)\b(?:connected|reach\w*)\b`)
	primeWord      = lazy.Regexp(`(?i)\bprime\b`)
)

// withoutKnown takes out the words that forbid nothing, or nothing that the lines allow.
func (r *programReader) withoutKnown(words string) string {
	var facts graphFacts
	for _, l := range r.lines {
		facts |= l.graph | l.guessed
	}
	words = notNecessarily().ReplaceAllString(words, "")
	if facts.has(noLoops) && facts.has(noRepeats) {
		words = simpleWords().ReplaceAllString(words, "")
	}
	if facts.has(connected) {
		words = connectedWords().ReplaceAllString(words, "")
	}
	isPrime := func(c condition) bool { return c.holds.has("prime") && !c.isGuess }
	if r.hasFormalParts() && slices.ContainsFunc(r.conditions(), isPrime) {
		words = primeWord().ReplaceAllString(words, "")
	}
	return words
}

func (r *programReader) conditions() (all []condition) {
	for _, l := range r.lines {
		all = append(all, l.conditions...)
	}
	return all
}

// hasFormalParts reports whether the statement has a format block and a list of constraints. Its
// story then tells of the input only where it presents it.
func (r *programReader) hasFormalParts() bool { return r.Format != nil && r.Constraints != "" }

var presenting = lazy.Regexp(`(?i)\bgiven\b|^(?:here|initially|we have|there (?:is|are)|it is known|note that)\b|` +
	`\bhas an?\b|\bno two\b|\bpairwise\b|\ball\b`)

// settings returns the parts of the story that may describe the input.
func (r *programReader) settings() []mention {
	return slices.DeleteFunc(settingsIn(r.Elsewhere), func(m mention) bool {
		return r.hasFormalParts() && !presenting().MatchString(m.sentence)
	})
}

// A mention is a part of a sentence that was taken for no constraint.
type mention struct{ words, sentence string }

// settingsIn returns the parts of a story that may describe the input.
func settingsIn(story string) (all []mention) {
	for _, sentence := range prose.Sentences(story) {
		off := offTopic().FindStringIndex(sentence)
		if off == nil {
			all = append(all, mention{sentence, sentence})
			continue
		}
		before, offWords := sentence[:off[0]], sentence[off[0]:off[1]]
		if giving().MatchString(before) && !noSetting().MatchString(offWords) {
			all = append(all, mention{before, sentence})
		}
		if !noSetting().MatchString(sentence) {
			for _, clause := range laterClause().FindAllString(sentence[off[1]:], -1) {
				all = append(all, mention{clause, sentence})
			}
		}
	}
	return all
}

var (
	numberFact = lazy.Regexp(`(?i)\b(?:` + numberFacts + `)\b`)
	parityWord = lazy.Regexp(`(?i)\b(?:even|odd)\b`)
	everyValue = lazy.Regexp(`(?i)^(?:each|every) (?:number|integer|element|value) is\b`)
)

// mayHaveNumberFact reports whether words are about the input or name q.
// A parity that the lines have is taken for theirs.
func (r *programReader) mayHaveNumberFact(q *quantity, words string) bool {
	if parityWord().MatchString(words) && r.filter(func(q *quantity) bool { return q.parity != "" }) != nil {
		return false
	}
	return giving().MatchString(words) || aboutInput().MatchString(words) || everyValue().MatchString(words) ||
		slices.ContainsFunc(lex(words, r.Flattened), func(token string) bool { return r.lookup(token) == q })
}

func (r *programReader) mayBeDistinct(q *quantity, _ string) bool {
	l := r.lineOf(q)
	return r.isMany(q) && !r.isKeptApart(q) && !l.distinct && !l.pairsDiffer && l.graphWords == nil
}

// isKeptApart reports whether no two values of q are generated alike.
func (r *programReader) isKeptApart(q *quantity) bool {
	isAboutIt := func(c condition) bool {
		return c.holds.operator == string(distinct) && c.holds.right.operator != "+" &&
			slices.Contains(c.holds.keys(), q.key)
	}
	return q.distinct || q.permutes || slices.Contains(q.guesses, distinct) ||
		r.lineOf(q).distinct && len(r.lineOf(q).fields) == 1 || slices.ContainsFunc(r.conditions(), isAboutIt)
}

func (r *programReader) mayBeSorted(q *quantity, _ string) bool {
	return r.isMany(q) && q.isNumber() && !q.sorted && r.lineOf(q).graphWords == nil
}

func (r *programReader) mayHaveParity(q *quantity, sentence string) bool {
	return q.parity == "" && r.isNamedIn(q, sentence)
}

// isNamedIn reports whether a sentence gives q: "an odd k is given".
func (r *programReader) isNamedIn(q *quantity, sentence string) bool {
	tokens := r.plain(lex(sentence, r.Flattened))
	for p := (parser{r.reader, tokens}); !p.atEnd(); p.next() {
		name := p
		isCalledSo := name.take("PROPERTY PROPERTY... PARTS?") && !r.isMany(q) && q.differs == nil
		if r.lookup(name.peek()) == q && (isCalledSo || p.sees("NAME is always? PROPERTY")) {
			return true
		}
	}
	return false
}

// mayBeGraph reports whether q could be a vertex, in lines that are not known to be a tree.
func (r *programReader) mayBeGraph(q *quantity, _ string) bool {
	isVertex := r.isMany(q) && slices.ContainsFunc(q.highs, func(e *expr) bool { return !e.isConstant() })
	hasTree := slices.ContainsFunc(r.lines, func(l *line) bool { return l.graph.has(tree) }) ||
		r.fields(isParent) != nil
	return isVertex && !hasTree && !q.permutes && graphWord().MatchString(r.Input+r.Elsewhere)
}

// isParent reports whether each value must be an earlier position, which makes a tree.
func isParent(q *quantity) bool {
	return slices.ContainsFunc(q.highs, func(e *expr) bool { return slices.Contains(e.keys(), position) })
}

func hasRepeats(group []string) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(group)))) < len(group)
}

func compareNumbers(a, b string) int {
	x, _ := strconv.ParseFloat(a, 64)
	y, _ := strconv.ParseFloat(b, 64)
	return cmp.Compare(x, y)
}

func isUnsorted(group []string) bool {
	reversed := func(a, b string) int { return compareNumbers(b, a) }
	return !slices.IsSortedFunc(group, compareNumbers) && !slices.IsSortedFunc(group, reversed)
}

// loneMarks returns the characters that every example's grid has just once, such as the start of a maze.
func loneMarks(alphabet string, grids [][]string) []string {
	const few = 8
	return slices.DeleteFunc(strings.Split(alphabet, ""), func(mark string) bool {
		isNotLone := func(rows []string) bool { return strings.Count(strings.Join(rows, ""), mark) != 1 }
		return len(alphabet) > few || len(grids) == 0 || slices.ContainsFunc(grids, isNotLone)
	})
}
