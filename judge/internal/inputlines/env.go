package inputlines

import "fmt"

// An env holds the latest value of each field, by slot.
type env []binding

// A binding is a single value, or an array with its length as the number.
type binding struct {
	number
	elements  []int64
	typical   int64 // stands for every element of an array that has not been chosen yet
	isAssumed bool  // the number takes the place of an aggregate
}

// indexSlot holds i: the position, from 1, in the innermost array or repetition.
const indexSlot = 0

func (d *Description) newEnv() env {
	values := make(env, 1+len(d.fields))
	values[indexSlot].number = whole(1)
	return values
}

// each calls visit with i set to 1, 2, ... n, until it fails.
func (values env) each(n int64, visit func(index int64) error) error {
	defer func(outer number) { values[indexSlot].number = outer }(values[indexSlot].number)
	for index := range n {
		values[indexSlot].number = whole(index + 1)
		if err := visit(index); err != nil {
			return err
		}
	}
	return nil
}

// set records a single value for later bounds and lengths.
func (f *field) set(values env, n int64) {
	if values[f.slot].number = whole(n); f.decimals > 0 {
		values[f.slot].real /= f.scale()
	}
}

func (f *field) setArray(values env, array []int64) {
	values[f.slot] = binding{number: whole(int64(len(array))), elements: array}
}

// A subscript is an element of an earlier array, such as a[i], counted from 1.
type subscript struct {
	array *field
	index *expr
}

func (s subscript) eval(values env) number {
	array := values[s.array.slot]
	n := array.typical
	if i := s.index.at(values); i >= 1 && i <= int64(len(array.elements)) {
		n = array.elements[i-1]
	}
	return s.array.number(n)
}

// checkSubscripts fails if f's rules name an element that is not there.
func (f *field) checkSubscripts(values env) error {
	for _, s := range f.subscripts {
		if i, length := s.index.at(values), values[s.array.slot].integer; i < 1 || i > length {
			return fmt.Errorf("%s depends on %s[%d], but %s has %d elements",
				f.name, s.array.name, i, s.array.name, length)
		}
	}
	return nil
}
