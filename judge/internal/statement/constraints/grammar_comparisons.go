package constraints

import (
	"slices"
	"strings"
)

// A relation says that low <= high.
type relation struct {
	low, high              *expr
	strict, equal, differs bool
	implied                bool // by the others of its chain, so that it may be dropped
	sentence               string
}

const comparison = "<|<=|==|=|>|>=|!="

// chains reads comparisons such as "1 <= m, n <= 100", of which there may be several in a row.
func (p *parser) chains(sentence string) []relation {
	var found []relation
	for q := *p; ; {
		relations := q.chain(sentence)
		if relations == nil {
			return found
		}
		found, *p = append(found, relations...), q
		q.take(",|;|.? and?")
	}
}

func (p *parser) chain(sentence string) []relation {
	var (
		terms     [][]*expr
		operators []string
	)
	for {
		term := p.term(terms)
		if term == nil {
			return nil
		}
		terms = append(terms, term)
		operator := p.peek()
		if !p.take(comparison) {
			return relationsOf(terms, operators, sentence)
		}
		operators = append(operators, operator)
	}
}

// term reads an expression or a list of names, after some terms of a chain.
func (p *parser) term(earlier [][]*expr) []*expr {
	all := p.dialect.subject(p)
	if all == nil || all[0].isConstant() {
		return all
	}
	q, list := *p, all
	for q.take(",") {
		more := q.dialect.subject(&q)
		if more == nil || more[0].isConstant() {
			return all
		}
		list = append(list, more...)
	}
	// "1 <= n, k <= m" has a list, but "1 <= k <= n, k <= m" and "a <= b, c <= d" are two chains each.
	if len(earlier) > 1 || len(earlier) == 1 && (earlier[0][0].key != "" || !q.atEnd() && !q.sees("<|<=|>|>=")) {
		return all
	}
	*p = q
	return list
}

// relationsOf returns a relation for every two terms of a chain, or nil if it does not go one way.
func relationsOf(terms [][]*expr, operators []string, sentence string) []relation {
	var relations []relation
	// In "1 <= u != v <= n", the bounds are those of both.
	if at := slices.Index(operators, "!="); at >= 0 {
		relations = pairs(relation{differs: true, sentence: sentence}, terms[at], terms[at+1])
		terms = slices.Replace(terms, at, at+2, slices.Concat(terms[at], terms[at+1]))
		operators = slices.Delete(operators, at, at+1)
	}
	all := strings.Join(operators, " ")
	if strings.Contains(all, "!") || strings.Contains(all, ">") && strings.Contains(all, "<") {
		return nil
	}
	if strings.Contains(all, ">") {
		slices.Reverse(terms)
		slices.Reverse(operators)
	}
	for i := range terms {
		rel := relation{equal: true, sentence: sentence}
		for j := i + 1; j < len(terms); j++ {
			rel.strict = rel.strict || operators[j-1] == "<" || operators[j-1] == ">"
			rel.equal = rel.equal && operators[j-1][0] == '='
			rel.implied = j > i+1 && !rel.equal
			relations = append(relations, pairs(rel, terms[i], terms[j])...)
		}
	}
	return relations
}

func pairs(rel relation, lows, highs []*expr) []relation {
	var all []relation
	for _, rel.low = range lows {
		for _, rel.high = range highs {
			all = append(all, rel)
		}
	}
	return all
}
