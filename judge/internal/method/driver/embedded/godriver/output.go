package godriver

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"unsafe"
)

const mostDepth = 100

// An output gathers what the calls gave, as one line of JSON.
type output struct {
	line      []byte
	kinds     []*kind
	reached   map[unsafe.Pointer]bool
	unwritten []reflect.Value
}

// item takes the zero Value for a result or an argument that there is not.
func (o *output) item(result, argument reflect.Value, resultChars, argumentChars bool) {
	start := len(o.line)
	o.reached, o.unwritten = nil, nil
	o.line = append(o.line, '[')
	if err := o.parts(result, argument, resultChars, argumentChars); err != nil {
		o.line = append(o.line[:start], '[')
		o.text("\x1e!" + err.Error())
		o.line = append(o.line, ",null,["...)
	}
	o.close()
	o.close()
	o.line = append(o.line, ',')
}

func (o *output) parts(result, argument reflect.Value, resultChars, argumentChars bool) error {
	if err := o.value(result, resultChars, 0); err != nil {
		return err
	}
	if err := o.value(argument, argumentChars, 0); err != nil {
		return err
	}
	o.line = append(o.line, '[')
	for ; len(o.unwritten) > 0; o.unwritten = o.unwritten[1:] {
		node := o.unwritten[0]
		k := kindOf(o.kinds, node.Type())
		o.line = append(o.line, '[')
		o.link(k, node)
		o.line = append(o.line, ',')
		for i := range k.fields {
			if err := o.value(k.field(node, i), false, 0); err != nil {
				return err
			}
		}
		o.close()
		o.line = append(o.line, ',')
	}
	return nil
}

// value writes v and a comma.
func (o *output) value(v reflect.Value, chars bool, depth int) error {
	switch {
	case depth > mostDepth:
		return errors.New("the result is a list that holds itself")
	case !v.IsValid(), v.Kind() == reflect.Pointer && v.IsNil():
		o.line = append(o.line, "null"...)
	case v.Kind() == reflect.Pointer && kindOf(o.kinds, v.Type()) != nil:
		o.link(kindOf(o.kinds, v.Type()), v)
	case v.Kind() == reflect.Pointer, v.Kind() == reflect.Interface:
		return o.value(v.Elem(), chars, depth+1)
	case v.Kind() == reflect.Slice, v.Kind() == reflect.Array:
		o.line = append(o.line, '[')
		for i := 0; i < v.Len(); i++ {
			if err := o.value(v.Index(i), chars, depth+1); err != nil {
				return err
			}
		}
		o.close()
	case v.Kind() == reflect.String:
		o.text(v.String())
	case v.Kind() == reflect.Bool:
		o.line = strconv.AppendBool(o.line, v.Bool())
	case v.CanFloat():
		o.line = strconv.AppendFloat(o.line, v.Float(), 'g', -1, v.Type().Bits())
	case v.CanInt() && chars:
		o.text(string(rune(v.Int())))
	case v.CanUint() && chars:
		o.text(string(rune(v.Uint())))
	case v.CanInt():
		o.line = strconv.AppendInt(o.line, v.Int(), 10)
	case v.CanUint():
		o.line = strconv.AppendUint(o.line, v.Uint(), 10)
	default:
		return fmt.Errorf("the result holds a %v, which is no value of the site's", v.Type())
	}
	o.line = append(o.line, ',')
	return nil
}

func (o *output) link(k *kind, node reflect.Value) {
	if o.reached == nil {
		o.reached = map[unsafe.Pointer]bool{}
	}
	if !o.reached[node.UnsafePointer()] {
		o.reached[node.UnsafePointer()], o.unwritten = true, append(o.unwritten, node)
	}
	o.line = strconv.AppendInt(append(o.line, `"\u001e`...), int64(k.index), 10)
	o.line = append(strconv.AppendInt(append(o.line, ':'), int64(k.numberOf(node)), 10), '"')
}

func (o *output) text(s string) {
	o.line = append(o.line, '"')
	for _, c := range []byte(s) {
		if c < ' ' || c == '"' || c == '\\' {
			o.line = fmt.Appendf(o.line, `\u%04x`, c)
		} else {
			o.line = append(o.line, c)
		}
	}
	o.line = append(o.line, '"')
}

// close ends a list, in place of its last comma.
func (o *output) close() {
	if last := len(o.line) - 1; o.line[last] == ',' {
		o.line = o.line[:last]
	}
	o.line = append(o.line, ']')
}
