package inputlines

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

// An Extreme is a plan for one input at the bounds. It gives the same input every time.
type Extreme struct {
	Words  string // what is special about it, such as "all values equal"; no two have the same
	IsHack bool   // only another contestant would send it

	description *Description
	lengths     map[*field]*pattern // a length that is not here is at its most
	values      map[*field]*pattern // a value that is not here is random
	tree        shape               // nil for any
	form        *node               // the only one that its line takes
	longest     int64               // if not 0, no length goes further above its least
}

// Make returns the input, or a smaller one of the same shape.
func (e Extreme) Make(limit Size) (Input, error) {
	if e.longest > 0 {
		limit.Length = min(limit.Length, e.longest)
	}
	b := budget{limit: limit, otherLengths: limit.Length, room: extremeValues, plan: &e, caps: map[*field]int64{}}
	return e.description.generate(rand.New(rand.NewPCG(1, 1)), b, Hints{})
}

// maxExtremes keeps them within the first hundred inputs of a search.
const maxExtremes = 64

// Extremes returns a few dozen plans, those that most often break a solution first, and the hacks last.
func (d *Description) Extremes() []Extreme {
	s := d.survey()
	values := s.valueExtremes()
	first := min(len(values), 3)
	all := slices.Concat(values[:first], s.graphExtremes(), s.rangeExtremes(), s.sizeExtremes(), values[first:],
		s.formExtremes(), s.cornerExtremes())
	hacks := s.hackExtremes()
	all = slices.Concat(all[:min(len(all), maxExtremes-len(hacks))], hacks)
	taken := map[string]bool{}
	all = slices.DeleteFunc(all, func(e Extreme) bool {
		defer func() { taken[e.Words] = true }()
		return taken[e.Words]
	})
	for i := range all {
		if all[i].description = d; d.hasConditions {
			all[i].Words += ", as far as the rules allow"
		}
	}
	return all
}

// plan starts an Extreme: one test as large as can be, with the pattern in each list that can take it.
func (s *survey) plan(words string, p *pattern) Extreme {
	e := Extreme{Words: words, lengths: map[*field]*pattern{}, values: map[*field]*pattern{}}
	if s.tests != nil && s.hasSums {
		e.lengths[s.tests] = smallest
	}
	for _, f := range s.lengths {
		if s.sharesProduct(f) {
			e.lengths[f] = squareRoot
		}
	}
	for _, l := range s.lists {
		if s.takes(l, p) {
			e.values[l.field] = p
		}
	}
	for _, f := range s.singles {
		switch {
		case p == largest || p == smallest && (!f.isUsed || s.lists == nil):
			e.values[f] = p
		case f.isUsed: // it bounds others, which need the room
			e.values[f] = largest
		case s.lists != nil:
			e.values[f] = middling
		}
	}
	return e
}

var squareRoot = &pattern{draw: func(_ *generator, _ *field, low, high int64) int64 {
	return max(low, int64(math.Sqrt(float64(high))))
}}

func (s *survey) valueExtremes() (all []Extreme) {
	for _, p := range patterns {
		takers := slices.DeleteFunc(slices.Clone(s.lists), func(l list) bool { return !s.takes(l, p) })
		if len(takers) > 0 || p == random || s.singles != nil && (p == largest || p == smallest) {
			all = append(all, s.plan(s.wordsFor(p, takers)+s.placeOf(takers), p))
		}
	}
	return all
}

func (s *survey) wordsFor(p *pattern, takers []list) string {
	switch {
	case len(takers) == 0:
	case p == everyValue && takers[0].domain(s.ceilings).size() < takers[0].count:
		return "every value equally often"
	case p.textWords != "" && !slices.ContainsFunc(takers, func(l list) bool { return !l.isText() }):
		symbols := takers[0].symbols
		return strings.NewReplacer("FIRST", `"`+symbols[0]+`"`, "LAST", `"`+symbols[len(symbols)-1]+`"`).
			Replace(p.textWords)
	}
	return p.words
}

// placeOf names the lists that follow a pattern, if others cannot.
func (s *survey) placeOf(takers []list) string {
	if len(takers) == 0 || len(takers) == len(s.lists) {
		return ""
	}
	var names []string
	for _, l := range takers {
		names = append(names, l.name)
	}
	return " in " + strings.Join(slices.Compact(names), " and ")
}

func (s *survey) sizeExtremes() (all []Extreme) {
	sized := func(words string, p *pattern, isLeast func(*field) bool) Extreme {
		e := s.plan(words, p)
		for _, f := range s.lengths {
			if delete(e.lengths, f); isLeast(f) {
				e.lengths[f] = smallest
			}
		}
		return e
	}
	if s.tests != nil {
		all = []Extreme{s.plan("the most tests", random), sized("the most tests, all tiny", random, anyField)}
		all[0].lengths[s.tests], all[1].lengths[s.tests] = largest, largest
	}
	if len(s.lengths) == 0 {
		return all
	}
	for _, p := range []*pattern{smallest, largest} {
		e := sized("the least sizes, "+p.words, p, anyField)
		e.lengths[s.tests] = smallest
		all = append(all, e)
	}
	if slices.ContainsFunc(s.lengths, s.sharesProduct) {
		all = append(all, sized("each length in turn at its most", random, func(*field) bool { return false }))
	}
	for _, f := range s.lengths[:min(len(s.lengths), 4)] {
		if len(s.lengths) > 1 {
			all = append(all, sized(f.lengthName()+" at its least", random, f.is))
		}
	}
	return all
}

func (s *survey) graphExtremes() (all []Extreme) {
	if s.graphs == nil {
		return nil
	}
	for _, tree := range []struct {
		words string
		shape shape
	}{{"a path from the first vertex", path}, {"a star", star}, {"a caterpillar", caterpillar}} {
		e := s.plan(tree.words, random)
		if e.tree = tree.shape; len(all) == 0 {
			maps.Copy(e.values, s.plan("", largest).values) // its length is then the most likely to overflow
		}
		for _, n := range s.graphs {
			e.lengths[n.count.variable()] = &pattern{draw: n.graph.treeEdges}
		}
		all = append(all, e)
	}
	dense, sparse := s.plan("the densest graph", random), s.plan("the sparsest graph", random)
	for _, n := range s.graphs {
		if edges := n.count.variable(); edges != nil {
			dense.lengths[n.graph.vertices.variable()] = &pattern{draw: fewestVertices(n.graph, edges)}
			sparse.lengths[edges] = smallest
			all = append(all, dense, sparse)
		}
	}
	return all
}

func (rules *graph) treeEdges(g *generator, _ *field, low, high int64) int64 {
	return max(low, min(rules.vertices.at(g.values)-1, high))
}

// fewestVertices draws the fewest that can hold the most edges.
func fewestVertices(rules *graph, edges *field) func(*generator, *field, int64, int64) int64 {
	return func(g *generator, vertices *field, low, high int64) int64 {
		vertices.set(g.values, high)
		_, most := edges.bounds(g.values)
		simple := graph{directed: rules.directed}
		holdsThem := func(n int64) bool { return simple.capacity(n) >= most }
		return domain{low: low, high: high}.furthest(high, low, holdsThem)
	}
}

func (s *survey) rangeExtremes() []Extreme {
	if e := s.plan("the widest ranges", random); s.widen(e) {
		return []Extreme{e}
	}
	return nil
}

// widen puts the two ends of each range as far apart as can be, and reports whether there are any.
func (s *survey) widen(e Extreme) (found bool) {
	for _, l := range s.lists {
		start := l.previous
		if start == nil || l.length != nil || start.length != nil || l.isText() || l.inDistinct {
			continue
		}
		if l.low.mentions(start) || len(l.high.fields) > 0 && l.high.text == start.high.text {
			e.values[start], e.values[l.field], found = smallest, largest, true
		}
	}
	return found
}

func (s *survey) formExtremes() (all []Extreme) {
	for _, choice := range s.choices {
		for _, form := range choice.forms {
			var names []string
			for _, n := range form.body[:len(form.body)-1] {
				names = append(names, n.field.name)
			}
			e := s.plan(`only lines of the form "`+strings.Join(names, " ")+`"`, random)
			s.widen(e)
			e.form = form
			all = append(all, e)
		}
	}
	return all
}

// cornerExtremes set one field against the others.
func (s *survey) cornerExtremes() (all []Extreme) {
	fields := slices.Clone(s.singles)
	for _, l := range s.lists {
		if s.takes(l, largest) {
			fields = append(fields, l.field)
		}
	}
	if len(fields) < 2 {
		return nil
	}
	for i, f := range fields[:min(len(fields), 5)] {
		low, high := f.name+" smallest, other values largest", f.name+" largest, other values smallest"
		corners := []Extreme{s.plan(low, largest), s.plan(high, smallest)}
		if i < len(s.singles) && s.lists != nil {
			corners = []Extreme{s.plan(f.name+" smallest, random values", random),
				s.plan(f.name+" largest, random values", random)}
		} else if i == 1 && len(fields) == 2 {
			break // those of the first field, again
		}
		corners[0].values[f], corners[1].values[f] = smallest, largest
		all = append(all, corners...)
	}
	return all
}

func (s *survey) hackExtremes() (all []Extreme) {
	const many = 1024 // fewer values cannot make a table slow, nor defeat a hash
	for _, p := range []*pattern{againstUnorderedMap, againstDict, againstStringHash} {
		e, applies := s.plan(p.words, random), false
		for _, l := range s.lists {
			low, high := l.bounds(s.ceilings)
			fits := !l.isText() && l.decimals == 0 && l.count >= many && low <= 1 && high >= 64*many
			if p == againstStringHash {
				fits = l.joined && high > 0 && s.ceilings[l.slot].integer >= many
			}
			if fits {
				e.values[l.field], applies = p, true
			}
		}
		if p == againstStringHash {
			e.longest = 2 * many // a brute force can follow, and at 2,048 the string's reverse is its complement
			for _, f := range s.lengths {
				e.lengths[f] = powerOfTwo
			}
		}
		if e.IsHack = true; applies {
			all = append(all, e)
		}
	}
	return all
}

var powerOfTwo = &pattern{draw: func(_ *generator, _ *field, low, high int64) int64 {
	return max(low, min(high, 1<<math.Ilogb(float64(max(high, 1)))))
}}
