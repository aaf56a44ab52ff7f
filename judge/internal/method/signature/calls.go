package signature

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A design's case is a sequence of calls. The site writes it as a list of names and a list of argument
// lists. Its plain form is the constructor's arguments, the number of other calls, and a line for each:
//
//	["Cache","put","get"]      5
//	[[5],[1,7],[1]]            2
//	                           put 1 7
//	                           get 1

// A Call is one step of a design's case. The first is the constructor's, and has the name of the class.
type Call struct {
	Name string
	Args []Value
}

// ReadCalls reads a design's case in the site's notation.
func ReadCalls(input []byte) ([]Call, error) {
	lists, err := ReadNamed(input)
	if err != nil {
		return nil, err
	}
	if len(lists) != 2 || len(lists[0].Value.Items) == 0 || len(lists[0].Value.Items) != len(lists[1].Value.Items) {
		return nil, errors.New("want a list of names, and a list of as many argument lists")
	}
	calls := make([]Call, len(lists[0].Value.Items))
	for i, name := range lists[0].Value.Items {
		calls[i] = Call{name.Text, lists[1].Value.Items[i].Items}
	}
	return calls, nil
}

// CallTypes has the types of the arguments of each method of a design, and of its constructor.
type CallTypes map[string][]Type

// CallTypes returns the constructor's declared types, and for the rest those that write these calls.
func (s *Signature) CallTypes(examples []Call) CallTypes {
	types := CallTypes{}
	for _, p := range s.Params {
		types[s.Class] = append(types[s.Class], p.Type)
	}
	for _, c := range examples {
		for i := len(types[c.Name]); i < len(c.Args); i++ {
			var values []Value
			for _, other := range examples {
				if other.Name == c.Name && i < len(other.Args) {
					values = append(values, other.Args[i])
				}
			}
			t := TypeOf(values...)
			if t.Scalar == Int { // only the examples need be that small
				t.Scalar = Long
			}
			types[c.Name] = append(types[c.Name], t)
		}
	}
	return types
}

// At returns the type of a method's argument, which may be unknown.
func (t CallTypes) At(method string, position int) Type {
	if position < len(t[method]) {
		return t[method][position]
	}
	return Type{}
}

// ToPlain returns the plain form of a case, be it a method's arguments or a design's calls.
func (s *Signature) ToPlain(input []byte) ([]byte, error) {
	if !s.Design {
		args, err := s.Arguments(input)
		if err != nil {
			return nil, err
		}
		return s.Plain(args), nil
	}
	calls, err := ReadCalls(input)
	if err != nil {
		return nil, err
	}
	var plain []byte
	for i, arg := range calls[0].Args {
		plain = append(appendPlain(plain, arg, s.CallTypes(nil).At(s.Class, i)), '\n')
	}
	plain = fmt.Appendln(plain, len(calls)-1)
	for _, c := range calls[1:] {
		plain = append(plain, c.Name...)
		for _, arg := range c.Args {
			plain = arg.Append(append(plain, ' '), counted)
		}
		plain = append(plain, '\n')
	}
	return plain, nil
}

// SiteCalls is the inverse of ToPlain for a design. Without the types, nothing shows where an array begins.
func (s *Signature) SiteCalls(plain []byte, types CallTypes) ([]byte, error) {
	r := reader{rest: string(plain), plain: true}
	constructor := ListOf()
	for _, t := range append(slices.Clone(types[s.Class]), Type{Scalar: Int}) { // the last is the count
		v, err := r.value(t)
		if err != nil {
			return nil, err
		}
		constructor.Items = append(constructor.Items, v)
	}
	names := ListOf(Value{Kind: Text, Text: s.Class})
	lists := ListOf(ListOf(constructor.Items[:len(types[s.Class])]...))
	r.skip()
	for r.rest = range strings.Lines(r.rest) {
		name, err := r.value(Type{})
		if err != nil || name.Kind != Word {
			return nil, fmt.Errorf("want the name of a method, found %v", name)
		}
		args := ListOf()
		for r.skip(); r.rest != ""; r.skip() {
			v, err := r.value(types.At(name.Text, len(args.Items)))
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name.Text, err)
			}
			args.Items = append(args.Items, v.wordAsText())
		}
		names.Items, lists.Items = append(names.Items, name.wordAsText()), append(lists.Items, args)
	}
	return append(names.Write(Site), lists.Write(Site)...), nil
}

func (v Value) wordAsText() Value {
	if v.Kind == Word {
		v.Kind = Text
	}
	return v
}
