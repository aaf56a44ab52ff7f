// Package rule keeps a list of the program's heuristics: its patterns, and the
// rows of its tables of wordings. Package ruletest switches each off in turn, to
// show that some example needs it. Outside tests every rule is on.
package rule

import (
	"maps"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// A Rule is one heuristic.
type Rule struct {
	Value   any        // the pattern or the row, to be printed
	Callers [4]uintptr // where it was declared
}

// Off is the one rule that is switched off, if any is. Only ruletest sets it.
var Off atomic.Pointer[Rule]

var (
	mu  sync.Mutex
	all []*Rule
)

// All returns the rules that have been declared so far.
func All() []*Rule {
	mu.Lock()
	defer mu.Unlock()
	return slices.Clone(all)
}

// New declares a rule. Call it once for each, as for a variable of a package.
func New(value any) *Rule {
	r := &Rule{Value: value}
	runtime.Callers(2, r.Callers[:])
	mu.Lock()
	defer mu.Unlock()
	all = append(all, r)
	return r
}

// On reports whether r is in force.
func (r *Rule) On() bool { return Off.Load() != r }

// Table declares each row as a rule. The function that it returns gives what
// build makes of the rows that are on, such as a map, and builds it at its first use.
func Table[Row, T any](rows []Row, build func([]Row) T) func() T {
	rules := make([]*Rule, len(rows))
	for i := range rows {
		rules[i] = New(&rows[i])
	}
	whole := sync.OnceValue(func() T { return build(rows) })
	var without sync.Map // of each rule that has been off, the T
	return func() T {
		off := Off.Load()
		if off == nil || !slices.Contains(rules, off) {
			return whole()
		}
		built, ok := without.Load(off)
		if !ok {
			at := slices.Index(rules, off)
			built = build(slices.Concat(rows[:at], rows[at+1:]))
			without.Store(off, built)
		}
		return built.(T)
	}
}

// Rows is Table for rows that are used as they are.
func Rows[Row any](rows []Row) func() []Row {
	return Table(rows, func(on []Row) []Row { return on })
}

// Map is Table for a map, whose keys are the rules.
func Map[K comparable, V any](entries map[K]V) func() map[K]V {
	return Table(slices.Collect(maps.Keys(entries)), func(keys []K) map[K]V {
		on := make(map[K]V, len(keys))
		for _, key := range keys {
			on[key] = entries[key]
		}
		return on
	})
}
