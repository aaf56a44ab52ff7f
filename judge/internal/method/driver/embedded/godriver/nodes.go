package godriver

import (
	"reflect"
	"strings"
	"unsafe"
)

// A kind holds the nodes of one linked type, which are known by their numbers.
type kind struct {
	index  int
	name   string
	fields []string

	pointer reflect.Type // nil until it is seen
	columns []int        // of fields, in the struct
	table   []unsafe.Pointer
	numbers map[unsafe.Pointer]int
}

// kindOf goes by a type's name, which spares the caller from spelling one that may be generic. It may return nil.
func kindOf(kinds []*kind, t reflect.Type) *kind {
	for _, k := range kinds {
		if k.pointer == nil && t.Kind() == reflect.Pointer && t.Elem().Name() == k.name {
			k.pointer = t
		}
		if k.pointer == t {
			return k
		}
	}
	return nil
}

// node returns one of the input, whose row may be yet to come.
func (k *kind) node(number int) reflect.Value {
	if k.pointer == nil {
		fail("a %s must be taken by pointer", k.name)
	}
	for len(k.table) <= number {
		k.table = append(k.table, reflect.New(k.pointer.Elem()).UnsafePointer())
	}
	return reflect.NewAt(k.pointer.Elem(), k.table[number])
}

// numberOf gives a new node the next number.
func (k *kind) numberOf(node reflect.Value) int {
	if k.numbers == nil {
		k.numbers = make(map[unsafe.Pointer]int, len(k.table))
		for i, given := range k.table {
			k.numbers[given] = i
		}
	}
	number, known := k.numbers[node.UnsafePointer()]
	if !known {
		number = len(k.numbers)
		k.numbers[node.UnsafePointer()] = number
	}
	return number
}

// field returns a node's ith, which can be set even if the source's own type does not export it.
func (k *kind) field(node reflect.Value, i int) reflect.Value {
	for _, name := range k.fields[len(k.columns):] {
		f, ok := k.pointer.Elem().FieldByNameFunc(func(own string) bool { return strings.EqualFold(own, name) })
		if !ok || len(f.Index) > 1 {
			fail("%s has no field %s", k.name, name)
		}
		k.columns = append(k.columns, f.Index[0])
	}
	field := node.Elem().Field(k.columns[i])
	if field.CanSet() {
		return field
	}
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}
