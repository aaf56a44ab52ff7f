package inputlines

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A sum bounds a total over the whole input. It has a term for each number of its
// field, or for each string.
type sum struct {
	slot  int // in a totals
	name  string
	term  *expr
	bound *expr
}

// totals holds a number for each sum, by slot.
type totals []number

func (d *Description) newTotals() totals { return make(totals, len(d.sums)) }

// add counts one number of f, or the length of one string, and fails if a sum passes its bound.
func (t totals) add(f *field, n int64, values env) (err error) {
	for _, s := range f.sums {
		t[s.slot] = t[s.slot].add(s.termFor(f, n, values))
		if total := t[s.slot]; err == nil && total.exceeds(s.bound.eval(values)) {
			reached := strconv.FormatInt(total.clamped(), 10)
			if total.clamped() == math.MaxInt64 {
				reached = "2^63 or more"
			}
			err = fmt.Errorf("the sum of %s reaches %s, above its bound %s", s.name, reached, s.bound.text)
		}
	}
	return err
}

// termFor returns what n adds to the sum, as a number of f or as the length of a string.
func (s *sum) termFor(f *field, n int64, values env) number {
	saved := values[f.slot].number
	values[f.slot].number = whole(n)
	term := s.term.eval(values)
	values[f.slot].number = saved
	return term
}

// parseSum reads the option sum<=BOUND or sum(TERM)<=BOUND.
func (d *Description) parseSum(f *field, option string) (err error) {
	term, bound, ok := strings.Cut(strings.TrimPrefix(option, "sum"), "<=")
	if !ok || term != "" && !strings.HasSuffix(term, ")") {
		return errors.New("want sum<=BOUND, or a sum such as sum(n*m)<=BOUND")
	}
	// In a term, the name of an array of numbers stands for each of them in turn.
	self := &field{name: f.name, slot: f.slot}
	s := &sum{slot: len(d.sums), name: f.name}
	if term == "" {
		s.term, err = reference(self)
	} else {
		if f.isText() {
			self = f
		}
		s.name = term[1 : len(term)-1]
		s.term, err = parseExpr(s.name, func(name string) *field {
			if name == f.name {
				return self
			}
			return d.lookup(name)
		})
	}
	if err != nil {
		return err
	}
	if f.decimals > 0 || s.term.decimals > 0 || f.isText() && f.length == nil {
		return errors.New("sum<= is for integers, and for the lengths of strings")
	}
	s.term.fields = slices.DeleteFunc(s.term.fields, func(other *field) bool { return other == self })
	if s.bound, err = parseExpr(bound, d.lookup); err != nil {
		return err
	}
	d.sums = append(d.sums, s)
	f.sums = append(f.sums, s)
	return nil
}
