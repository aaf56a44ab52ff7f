package godriver

import (
	"bufio"
	"reflect"
	"strconv"
	"unicode/utf8"
)

// An input reads JSON straight into the solution's types. The judge has written it, so it is not checked.
type input struct {
	*bufio.Reader
	kinds []*kind
	token []byte // is used again and again
}

// tables reads the first line.
func (in *input) tables() {
	in.take()
	for i := 0; in.more(); i++ {
		k := in.kinds[i]
		in.take()
		for row := 0; in.more(); row++ {
			in.take()
			for column := 0; in.more(); column++ {
				in.read(k.field(k.node(row), column))
			}
		}
	}
}

// nextLine goes inside the next call, if there is one.
func (in *input) nextLine() bool { return in.take() == '[' }

// arguments reads the rest of a call.
func (in *input) arguments(fn reflect.Type, receiver []reflect.Value) []reflect.Value {
	args := append(make([]reflect.Value, 0, fn.NumIn()), receiver...)
	for in.more() {
		arg := reflect.New(fn.In(len(args))).Elem()
		in.read(arg)
		args = append(args, arg)
	}
	return args
}

func (in *input) read(v reflect.Value) {
	switch first := in.peek(); {
	case first == 'n':
		in.word()
	case v.Kind() == reflect.Interface:
		in.readAny(v, first)
	case v.Kind() == reflect.Pointer:
		in.readPointer(v)
	case first == '[' && v.Kind() == reflect.Slice:
		in.readSlice(v)
	case first == '[' && v.Kind() == reflect.Array:
		in.take()
		for i := 0; in.more(); i++ {
			in.read(v.Index(i))
		}
	case first == '"' && v.Kind() == reflect.String:
		v.SetString(string(in.text()))
	case first == '"':
		char, _ := utf8.DecodeRune(in.text())
		setInteger(v, int64(char))
	case v.Kind() == reflect.Bool:
		v.SetBool(string(in.word()) == "true")
	case v.CanFloat():
		f, _ := strconv.ParseFloat(string(in.word()), 64)
		v.SetFloat(f)
	default:
		setInteger(v, in.integer())
	}
}

func setInteger(v reflect.Value, n int64) {
	switch {
	case v.CanInt() && !v.OverflowInt(n):
		v.SetInt(n)
	case v.CanUint() && (n < 0 || !v.OverflowUint(uint64(n))): // the site writes some bit patterns with a sign
		v.SetUint(uint64(n))
	default:
		fail("%v does not fit the problem's signature: it cannot hold %d", v.Type(), n)
	}
}

func (in *input) readPointer(v reflect.Value) {
	if k := kindOf(in.kinds, v.Type()); k != nil {
		v.Set(k.node(int(in.integer())))
		return
	}
	v.Set(reflect.New(v.Type().Elem()))
	in.read(v.Elem())
}

func (in *input) readSlice(v reflect.Value) {
	in.take()
	n := 0
	for ; in.more(); n++ {
		if n == v.Cap() {
			v.Grow(n + 2)
		}
		v.SetLen(n + 1)
		in.read(v.Index(n))
	}
	if n == 0 {
		v.Set(reflect.MakeSlice(v.Type(), 0, 0))
	}
	v.SetCap(n) // or else an append would write to room that another shares
}

func (in *input) readAny(v reflect.Value, first byte) {
	var value any
	switch first {
	case '[':
		var items []any
		in.readSlice(reflect.ValueOf(&items).Elem())
		value = items
	case '"':
		value = string(in.text())
	case 't', 'f':
		value = string(in.word()) == "true"
	default:
		word := string(in.word())
		var err error
		if value, err = strconv.Atoi(word); err != nil {
			value, _ = strconv.ParseFloat(word, 64)
		}
	}
	v.Set(reflect.ValueOf(value))
}

func (in *input) integer() int64 {
	word := in.word()
	n, err := strconv.ParseInt(string(word), 10, 64)
	if err != nil {
		fail("an argument does not fit the problem's signature: %s is no integer", word)
	}
	return n
}

func (in *input) word() []byte {
	in.token = append(in.token[:0], in.take())
	for {
		c, err := in.ReadByte()
		if err != nil || c == ',' || c == ']' {
			_ = in.UnreadByte() // there is one to put back
			return in.token
		}
		in.token = append(in.token, c)
	}
}

func (in *input) text() []byte {
	in.take()
	in.token = in.token[:0]
	for {
		c, err := in.ReadByte()
		if err != nil || c == '"' {
			return in.token
		}
		if c == '\\' {
			if c, _ = in.ReadByte(); c == 'u' { // only control characters are written so
				digits, _ := in.Peek(4)
				code, _ := strconv.ParseUint(string(digits), 16, 8)
				c = byte(code)
				_, _ = in.Discard(len(digits))
			}
		}
		in.token = append(in.token, c)
	}
}

// more reports whether a list has another item, and if not leaves the list.
func (in *input) more() bool {
	if c := in.take(); c == ']' || c == 0 {
		return false
	}
	return in.UnreadByte() == nil
}

// take returns the first byte of the next token, or 0 at the end.
func (in *input) take() byte {
	for {
		if c, _ := in.ReadByte(); c != ',' && c != '\n' {
			return c
		}
	}
}

func (in *input) peek() byte {
	c := in.take()
	_ = in.UnreadByte() // there is one to put back
	return c
}
