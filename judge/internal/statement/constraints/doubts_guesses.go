package constraints

import (
	"math/big"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
)

// A doubt becomes a guess where it is clear which field is meant. Inputs are then generated as if
// the doubt were a rule, which is legal either way, and validated as if it were none.

// meantBy returns the fields in doubt that words name, or else the only one.
func (r *programReader) meantBy(words string, inDoubt []*quantity) []*quantity {
	tokens := lex(words, r.Flattened)
	named := slices.DeleteFunc(slices.Clone(inDoubt), func(q *quantity) bool {
		return !slices.ContainsFunc(tokens, func(token string) bool { return r.lookup(token) == q })
	})
	isOther := func(q *quantity) bool { return r.isMany(q) && !slices.Contains(inDoubt, q) }
	if len(named) == 0 && len(inDoubt) == 1 && r.fields(isOther) == nil {
		named = inDoubt
	}
	if !stating().MatchString(words) || len(named) != 1 || !named[0].isNumber() ||
		r.isTable(named[0]) || r.lineOf(named[0]).literal != "" {
		return nil
	}
	return named
}

var (
	aboutPoints   = lazy.Regexp(`(?i)\b(?:points|cells)\b`)
	plainDistinct = lazy.Regexp(`(?i)\b(?:distinct|different|unique)\b`)
	// A wrong guess would hide every input with repeats, or out of order. So the words must state a fact.
	stating     = lazy.Regexp(`(?i)\b(?:given|has|have|are (?:all |pairwise )?(?:distinct|different|unique))\b`)
	plainSorted = lazy.Regexp(`(?i)\b(?:increasing|ascending|non-decreasing)\b`)
)

func (r *programReader) guessDistinct(words string, inDoubt []*quantity, _ sighting) bool {
	if !plainDistinct().MatchString(words) || strings.Contains(words, "permutation") {
		return false
	}
	if l := r.lineOf(inDoubt[0]); aboutPoints().MatchString(words) && l.count != nil && l.literal == "" &&
		len(l.fields) == 2 && slices.Equal(l.fields, inDoubt) && !slices.ContainsFunc(inDoubt, r.isTable) {
		l.mayBeDistinct = true
		return true
	}
	meant := r.meantBy(words, inDoubt)
	for _, q := range meant {
		// With fewer values than places, the word is about something else.
		count, values := r.lineOf(q).count, &expr{key: q.key}
		if q.isElement {
			count = r.sizeOf(q)
		}
		if count == nil || r.most(values)-r.least(values)+1 < r.most(count) {
			return false
		}
		q.guess(distinct)
	}
	return meant != nil
}

func (r *programReader) guessSorted(words string, inDoubt []*quantity, seen sighting) bool {
	meant := r.meantBy(words, inDoubt)
	isOutOfOrder := func(group []string) bool { return !slices.IsSortedFunc(group, compareNumbers) }
	if meant == nil || !plainSorted().MatchString(words) || otherWay().MatchString(words) ||
		slices.ContainsFunc(seen[meant[0]], isOutOfOrder) {
		return false
	}
	meant[0].guess(sorted)
	if !strings.Contains(words, "non-") && !slices.ContainsFunc(seen[meant[0]], hasRepeats) {
		meant[0].guess(distinct)
	}
	return true
}

var otherWay = lazy.Regexp(`(?i)non-?increasing|[^-]decreasing|descending`)

func (q *quantity) guess(o order) {
	if !slices.Contains(q.guesses, o) && !q.has(o) {
		q.guesses = append(q.guesses, o)
	}
}

// numberWord is a word before a name, as in "an odd number $k$", or after it.
const numberWord = "prime|even|odd"

// guessNumberFacts reads "a prime P is given" and "N is odd" in a story.
func (r *programReader) guessNumberFacts(words string, _ []*quantity, seen sighting) bool {
	found := 0
	tokens := r.plain(lex(words, r.Flattened))
	for p := (parser{r.reader, tokens}); !p.atEnd(); p.next() {
		var c claim
		name := p
		if !name.match(numberWord+" positive? PARTS?", &c) || r.lookup(name.peek()) == nil {
			if name, c = p, (claim{}); !(&parser{r.reader, p.rest}).match("NAME is "+numberWord, &c) {
				continue
			}
		}
		q, fact := r.lookup(name.peek()), c.words[0]
		if fact == "is" {
			fact = c.words[1]
		}
		if q == nil || slices.ContainsFunc(slices.Concat(seen[q]...), func(n string) bool { return !isSuch(fact, n) }) {
			return false
		}
		holds := binary(nil, "prime", &expr{key: q.key})
		if fact != "prime" {
			holds = parity(fact).of(holds.right)
		}
		if !r.require(condition{holds, words, true}) {
			return false
		}
		found++
	}
	return found > 0 && found >= len(numberFact().FindAllString(words, -1))
}

var givenGraph = lazy.Regexp(`(?i)\b(?:given(?: is)?|have|there is) an? ((?:(?:simple|connected|weighted|` +
	`undirected|directed),? )+)graph\b`)

// guessGraph reads "you are given a simple connected graph", of the first lines that can be edges.
func (r *programReader) guessGraph(words string) {
	m := givenGraph().FindStringSubmatch(words)
	at := slices.IndexFunc(r.lines, func(l *line) bool { n, _ := r.vertices(l); return n != "" })
	if m == nil || at < 0 || r.FieldsOnly {
		return
	}
	if strings.Contains(m[1], "simple") {
		r.lines[at].guessed |= noLoops | noRepeats
	}
	if strings.Contains(m[1], "connected") && !directed().MatchString(m[1]) {
		r.lines[at].guessed |= connected
	}
}

// isSuch reports whether a number is prime, even or odd, as a word says.
func isSuch(word, number string) bool {
	n, ok := new(big.Int).SetString(number, 10)
	return ok && (word == "prime" && n.ProbablyPrime(0) || word == []string{"even", "odd"}[n.Bit(0)])
}
