package constraints

import (
	"cmp"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/method/signature"
	"cpjudge/judge/internal/statement/prose"
)

// A Design is what a statement tells of a class whose cases are sequences of calls.
type Design struct {
	Method   // its Params are the constructor's
	Class    string
	Methods  []signature.Signature
	Calls    []signature.Call // of all the examples
	Promises []string         // of how the methods are called, from their descriptions
}

const callCount = "calls"

var (
	// callLimit captures the bound on the number of calls, and then the methods that it counts.
	callLimit = lazy.Regexp(`^At most (.+?) calls (?:in total )?will be made (?:in total )?to (.+)`)
	// aboutCode is among the constraints, but is no rule of the input.
	aboutCode = lazy.Regexp(`^(?:Please do|Do|You must) not use\b`)
	rising    = lazy.Regexp(`\b(?:(strictly) (?:increasing|larger)|non-decreasing order)\b`)
)

// ReadDesign describes the plain form of a class's calls. Constraints name a parameter without its method.
// So the class is read as one method, which takes the constructor's parameters, the number of calls, and
// then each name that the other methods have.
func ReadDesign(d Design) Reading {
	m, count := d.Method, len(d.Params)
	m.Params = append(slices.Clip(m.Params),
		signature.Param{Type: signature.Type{Scalar: signature.Int}, Name: callCount})
	m.Constraints = d.withCallLimit()
	places := map[string][]int{} // where each method's parameters are in m
	for i := range count {
		places[d.Class] = append(places[d.Class], i)
	}
	for _, method := range d.Methods {
		for _, p := range method.Params {
			p.Name = nameInConstraints(p.Name, d.Constraints)
			if !slices.Contains(m.Params, p) {
				m.Params = append(m.Params, p)
			}
			places[method.Method] = append(places[method.Method], slices.Index(m.Params, p))
		}
	}
	for i, p := range m.Params {
		if slices.IndexFunc(m.Params, func(other signature.Param) bool { return other.Name == p.Name }) < i {
			return Reading{Unread: []Doubt{{Missing: "which " + p.Name + " the constraints mean"}}}
		}
	}
	args := make([]signature.Value, len(m.Params))
	for _, c := range d.Calls {
		for i, place := range places[c.Name][:min(len(places[c.Name]), len(c.Args))] {
			args[place] = c.Args[i]
		}
	}
	m.Examples = [][]signature.Value{args}

	r := readMethod(m)
	for _, sentence := range d.Promises {
		r.unread(sentence)
	}
	for i := range count + 1 {
		r.layOutArgument(i)
	}
	calls := []string{"repeat", callCount}
	for _, method := range d.Methods {
		calls = append(calls, method.Method)
		for _, i := range places[method.Method] {
			calls = append(calls, r.fieldOfCall(i))
		}
		calls = append(calls, "or")
	}
	r.line(calls[:len(calls)-1]...)
	for i := count + 1; i < len(m.Params); i++ {
		takers := slices.DeleteFunc(slices.Clone(d.Methods), func(method signature.Signature) bool {
			return !slices.Contains(places[method.Method], i)
		})
		r.readRising(r.leaf(i), takers)
	}
	return r.Reading
}

// readRising reads that a number grows from call to call. A rule can name only the first method's field.
func (r *methodReader) readRising(q *quantity, takers []signature.Signature) {
	rule := ""
	r.Unread = slices.DeleteFunc(r.Unread, func(d Doubt) bool {
		m, words := rising().FindStringSubmatch(d.Sentence), word().FindAllString(d.Sentence, -1)
		isNamed := func(method signature.Signature) bool { return slices.Contains(words, method.Method) }
		if m == nil || q.scalar != signature.Int || slices.Contains(words, "not") ||
			!slices.Equal(r.named(d.Sentence), []*quantity{q}) ||
			len(takers) > 1 && (!isNamed(takers[0]) || slices.ContainsFunc(takers[1:], isNamed)) {
			return false
		}
		if rule = cmp.Or(rule, "sorted("+q.name+")"); m[1] != "" {
			rule = "sorted(" + q.name + ")&&distinct(" + q.name + ")"
		}
		return true
	})
	if rule != "" {
		r.line("where", rule)
	}
}

// withCallLimit returns the constraints, with a limit that counts the calls of all the methods as a comparison.
func (d Design) withCallLimit() string {
	sentences := slices.DeleteFunc(prose.Sentences(strings.ReplaceAll(d.Constraints, "`", "")), aboutCode().MatchString)
	for i, sentence := range sentences {
		m := callLimit().FindStringSubmatch(sentence)
		isUncounted := func(method signature.Signature) bool {
			return !slices.Contains(word().FindAllString(m[2], -1), method.Method)
		}
		if m != nil && !slices.ContainsFunc(d.Methods, isUncounted) {
			sentences[i] = "0 <= " + callCount + " <= " + m[1]
		}
	}
	return strings.Join(sentences, "\n")
}

// nameInConstraints returns a parameter's name, or the short form that the constraints have, as start for startTime.
func nameInConstraints(name, constraints string) string {
	const shortest = 3
	words := word().FindAllString(constraints, -1)
	for end := len(name) - 1; end >= shortest && !slices.Contains(words, name); end-- {
		if strings.Contains(constraints, " "+name[:end]+" <") {
			return name[:end]
		}
	}
	return name
}

// fieldOfCall returns an argument as a field, which a form of a line can hold only if it is a single value.
func (r *methodReader) fieldOfCall(param int) string {
	before := len(r.Lines)
	r.layOutArgument(param)
	lines := r.Lines[before:]
	r.Lines = r.Lines[:before]
	// Said of a call's string, "distinct" is about the calls, and not about its characters.
	if len(lines) != 1 || r.leaf(param).distinct {
		r.missing("how %s goes in a call", r.Params[param].Name)
		return r.Params[param].Name + ":?"
	}
	return lines[0][0]
}
