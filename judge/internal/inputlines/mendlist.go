package inputlines

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// A listMender works on the elements of one array, string or column.
type listMender struct {
	*mender
	list, source *field // the source has the rules, and is the list itself unless that is a column
	allowed      domain
	spared       []int64 // symbols that conditions count or look for, which are changed last
}

// changeList meets a condition by construction where it can: it finds a result of an aggregate that would
// do, and makes the list give it. For what is left, it searches the values of single elements.
func (m *mender) changeList(list, source *field, c *condition, all []*condition) {
	l := listMender{mender: m, list: list, source: source, allowed: source.sharedDomain(m.values)}
	if l.allowed.isEmpty() {
		return
	}
	for _, other := range all {
		for _, code := range other.symbols {
			if held, exists := list.held(code); exists && list.isText() {
				l.spared = append(l.spared, held)
			}
		}
	}
	m.work += len(l.elements())
	for _, a := range c.aggregates {
		if slices.Contains(a.lists, list) && c.distance(m.values) > 0 {
			l.construct(a, c)
		}
	}
	var positions []int64
	for _, index := range list.namedAt {
		positions = append(positions, index.at(m.values)-1)
	}
	for range min(len(l.elements()), 3) {
		positions = append(positions, m.Int64N(int64(len(l.elements()))))
	}
	for _, index := range positions {
		l.changeElement(index, c.expr, m.costOf(c))
	}
}

func (l listMender) elements() []int64 { return l.values[l.list.slot].elements }

// domainAt is exact for an array. The bounds of a column may vary by the row, and repair sees to those.
func (l listMender) domainAt(index int64) domain {
	if l.list != l.source || !l.source.isIndexed() {
		return l.allowed
	}
	defer func(outer number) { l.values[indexSlot].number = outer }(l.values[indexSlot].number)
	l.values[indexSlot].number = whole(index + 1)
	return l.source.domain(l.values)
}

func (l listMender) changeElement(index int64, rule *expr, cost int) {
	if list := l.elements(); index >= 0 && index < int64(len(list)) && rule.distance(l.values) > 0 {
		l.search(l.domainAt(index), list[index], cost, nil, func(n int64) float64 {
			list[index] = n
			return rule.distance(l.values)
		})
	}
}

func (l listMender) construct(a *aggregate, c *condition) {
	list, length := l.elements(), whole(int64(len(l.elements())))
	// target returns a result in a range that comes nearest to meeting the condition.
	target := func(low, high int64) int64 {
		start := a.eval(l.values).clamped()
		defer func() { l.values[a.slot].isAssumed = false }()
		l.values[a.slot].isAssumed = true
		return l.search(domain{low: low, high: high}, start, l.costOf(c), nil, func(n int64) float64 {
			l.values[a.slot].number = whole(n)
			return c.distance(l.values)
		})
	}
	switch isPlain := a.body.list == l.list && l.list.decimals == 0; {
	case a.kind == allOf:
		l.mendEach(a, a.body, math.MaxInt64)
	case a.kind == anyOf:
		l.mendEach(a, a.body, 1)
	case a.kind == countOf && a.counted == nil:
		if lacking := target(0, length.integer) - a.eval(l.values).integer; lacking < 0 {
			l.mendEach(a, negation(a.body), -lacking)
		} else {
			l.mendEach(a, a.body, lacking)
		}
	case a.kind == isDistinct && a.arguments == nil:
		l.separateTerms(a)
	case a.kind == isDistinct:
		l.separate(a)
	case a.kind == isSorted && a.body.list == l.list:
		slices.Sort(list)
	case !isPlain:
	case a.kind == lengthOf && l.list.maxLength != nil:
		l.resize(target(l.list.lengths(l.values)))
	case a.kind == countOf && a.counted != nil:
		if held, exists := l.list.held(a.counted.at(l.values)); exists && l.allowed.admits(held) {
			l.setCount(held, target(0, length.integer))
		}
	case l.list.isText() || len(list) == 0:
	case a.kind == sumOf:
		l.setSum(target(whole(l.allowed.low).mul(length).clamped(), whole(l.allowed.high).mul(length).clamped()))
	case a.kind == minOf || a.kind == maxOf:
		bound := target(l.allowed.low, l.allowed.high)
		for i, n := range list {
			if n < bound == (a.kind == minOf) {
				list[i] = bound
			}
		}
		list[l.IntN(len(list))] = bound
	case a.kind == gcdOf:
		divisor := whole(target(1, max(l.allowed.high, 1)))
		for i, n := range list {
			list[i] = max(n-whole(n).mod(divisor).integer, divisor.integer)
		}
		list[l.IntN(len(list))] = divisor.integer
	}
}

// mendEach meets a rule at up to so many more positions, by the last element that it names at each.
func (l listMender) mendEach(a *aggregate, rule *expr, most int64) {
	from := int64(0)
	if most == 1 { // not always the first, which other rules would change back
		from = l.Int64N(int64(max(len(l.elements()), 1)))
	}
	a.each(l.values, func(index int64) {
		if most == 0 || index < from || l.work > maxMendingWork || rule.distance(l.values) == 0 {
			return
		}
		for _, s := range a.subscripts {
			if s.array == l.list && s.index.indexed {
				index = max(index, s.index.at(l.values)-1)
			}
		}
		if l.changeElement(index, rule, 1); rule.distance(l.values) == 0 {
			most--
		}
	})
}

// separate moves each element that equals an earlier one, or another of the values, to the next that is free.
func (l listMender) separate(a *aggregate) {
	taken, list := map[int64]bool{}, l.elements()
	for _, argument := range a.arguments {
		for _, n := range argument.all(l.values) {
			if held, exists := l.list.held(n); exists && argument.list != l.list {
				taken[held] = true
			}
		}
	}
	var repeats []int
	for i, n := range list {
		if taken[n] {
			repeats = append(repeats, i)
		}
		taken[n] = true
	}
	slices.SortStableFunc(repeats, func(i, j int) int { return cmp.Compare(list[i], list[j]) })
	free, wrapped := l.allowed.low, false
	for _, i := range repeats {
		if !wrapped {
			free = max(free, l.allowed.atLeast(list[i]))
		}
		for taken[free] {
			if free == l.allowed.high && wrapped {
				return
			} else if free == l.allowed.high {
				free, wrapped = l.allowed.low, true
			} else {
				free = l.allowed.atLeast(free + 1)
			}
		}
		list[i], taken[free] = free, true
	}
}

// separateTerms changes each element that makes a term, such as x*9+y, equal to an earlier one.
func (l listMender) separateTerms(a *aggregate) {
	taken := map[int64]bool{}
	isNew := ruleOf("!=", func(values env) float64 { return truth(taken[a.body.at(values)]).real })
	a.each(l.values, func(index int64) {
		if l.work < maxMendingWork {
			l.changeElement(index, isNew, 1)
		}
		taken[a.body.at(l.values)] = true
	})
}

func (l listMender) resize(length int64) {
	list := l.elements()
	for old := max(len(list), 1); int64(len(list)) < min(length, maxValues); {
		list = append(list, l.allowed.simplest())
		list[len(list)-1] = list[(len(list)-1)%old]
	}
	l.list.setArray(l.values, list[:min(length, int64(len(list)))])
}

// setCount makes so many of the elements equal to a value.
func (l listMender) setCount(value, count int64) {
	list := l.elements()
	for _, n := range list {
		count -= truth(n == value).integer
	}
	other := l.allowed.low
	for n := range l.allowed.outward(value) {
		if n != value && (other == value || slices.Contains(l.spared, other)) {
			other = n
		}
	}
	order := l.Perm(len(list))
	for _, sparing := range []bool{true, false} {
		for _, i := range order {
			switch {
			case count < 0 && list[i] == value:
				if list[i] = list[l.IntN(len(list))]; list[i] == value || slices.Contains(l.spared, list[i]) {
					list[i] = other
				}
				count++
			case count > 0 && list[i] != value && (!sparing || !slices.Contains(l.spared, list[i])):
				list[i], count = value, count-1
			}
		}
	}
}

// setSum scales the elements towards their least if they are too much, and then shares out what is lacking.
func (l listMender) setSum(total int64) {
	list, low := l.elements(), l.allowed.low
	var above float64
	for _, n := range list {
		above += float64(distance(n, low))
	}
	wanted := float64(total) - float64(low)*float64(len(list))
	if wanted < above {
		factor := uint64(max(wanted, 0) / above * (1 - 1e-9) * math.MaxUint64)
		for i, n := range list {
			offset, _ := bits.Mul64(distance(n, low), factor)
			list[i] = l.domainAt(int64(i)).atMost(low + int64(offset))
		}
	}
	order := l.Perm(len(list))
	if l.source.distinct || l.source.sorted || l.follows { // raising the largest first keeps an order
		slices.SortStableFunc(order, func(i, j int) int { return cmp.Or(cmp.Compare(list[j], list[i]), j-i) })
	}
	if l.source.distinct && l.allowed.size() >= int64(len(list)) {
		spread := slices.Sorted(slices.Values(list))
		l.allowed.spread(spread)
		for rank, i := range order {
			list[i] = spread[len(list)-1-rank]
		}
	}
	for _, n := range list {
		total -= n
	}
	for _, evenly := range []bool{true, false} {
		ceiling := l.allowed.high
		for rank, i := range order {
			share := total
			if evenly && !l.follows {
				share = (total-1)/int64(len(list)-rank) + 1
			}
			raised := l.domainAt(int64(i)).atMost(min(whole(list[i]).add(whole(share)).clamped(), ceiling))
			if total > 0 && raised > list[i] {
				list[i], total = raised, total-(raised-list[i])
			}
			if l.source.distinct {
				ceiling = list[i] - 1
			}
		}
	}
}
