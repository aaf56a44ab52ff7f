package statement

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/method/signature"
	"cpjudge/judge/internal/statement/constraints"
	"cpjudge/judge/internal/statement/prose"
)

var (
	// methodItem begins a line such as "int get(int key) Returns the value". It captures the name and the parameters.
	methodItem = lazy.Regexp("^[\\s•*`-]*(?:[\\w<>\\[\\]]+ )?(\\w+)\\(([^()]*)\\)`?")
	// freeChoice is in the description of a method that has several right results.
	freeChoice = lazy.Regexp(`(?i)\breturns? one of\b`)
	// What a method does is no rule of the input, but how it will be called is.
	callPromise = lazy.Regexp(`(?i)\b(?:guaranteed|assume|will (?:\w+ )?be (?:made|called))\b`)
)

// readDesignInput reads the constraints of a class, and returns its examples in the plain form.
func (s *reader) readDesignInput() (_ constraints.Reading, examples [][]byte) {
	if s.Signature.Notes != nil { // they have told why answers cannot be compared
		return constraints.Reading{}, nil
	}
	design := constraints.Design{
		Class:  s.Signature.Class,
		Method: constraints.Method{Constraints: s.constraints, Flattened: s.mayHaveLostPowers()},
	}
	for _, sample := range s.Samples {
		calls, _ := signature.ReadCalls([]byte(sample.Input)) // readMethod has kept only such examples
		design.Calls = append(design.Calls, calls...)
	}
	types := s.Signature.CallTypes(design.Calls)
	for line := range strings.Lines(pageTitle().ReplaceAllString(s.task, "")) {
		m := methodItem().FindStringSubmatch(line)
		if m == nil || m[1] != design.Class && !strings.Contains(s.constraints+s.examples, m[1]) ||
			slices.ContainsFunc(design.Methods, func(known signature.Signature) bool { return known.Method == m[1] }) {
			design.Task += line
			continue
		}
		if words := freeChoice().FindString(line); words != "" {
			s.caveatf("several answers are right (%q, of %s), but only the example's is accepted "+
				"until you declare a checker program", words, m[1])
			return constraints.Reading{}, nil
		}
		params := parametersIn(m[2], m[1], types)
		if m[1] == design.Class {
			design.Params, design.Task = params, design.Task+line[len(m[0]):]
			continue
		}
		design.Methods = append(design.Methods, signature.Signature{Method: m[1], Params: params})
		for _, sentence := range prose.Sentences(line[len(m[0]):]) {
			if callPromise().MatchString(sentence) {
				design.Promises = append(design.Promises, sentence)
			}
		}
	}
	if design.Methods == nil {
		return constraints.Reading{}, nil
	}
	// The examples show every other type, but write a tree as they do an array.
	if slices.ContainsFunc(design.Params, func(p signature.Param) bool { return p.Type.IsLinked() }) {
		s.Signature.Params = design.Params
	}
	for _, sample := range s.Samples {
		plain, _ := s.Signature.ToPlain([]byte(sample.Input))
		examples = append(examples, plain)
	}
	return constraints.ReadDesign(design), examples
}

// parametersIn reads a list such as "int key, value". The examples give the types that it does not.
func parametersIn(list, method string, shown signature.CallTypes) (params []signature.Param) {
	for i, written := range strings.FieldsFunc(list, func(r rune) bool { return r == ',' }) {
		written = strings.TrimSpace(written)
		at := strings.LastIndex(written, " ") + 1
		t, err := signature.ParseType(written[:at])
		if err != nil {
			t = shown.At(method, i)
		}
		if t.Scalar == signature.Long { // two methods may share a name, and must then have one type for it
			t.Scalar = signature.Int
		}
		params = append(params, signature.Param{Type: t, Name: written[at:]})
	}
	return params
}
