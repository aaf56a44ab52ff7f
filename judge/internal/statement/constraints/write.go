package constraints

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"cpjudge/judge/internal/method/signature"
)

// field writes a single value as an input line has it.
func (r *reader) field(q *quantity) string { return q.name + ":" + r.values(q) + r.options(q) }

// values returns what may follow the colon of a field.
func (r *reader) values(q *quantity) string {
	switch {
	case q.scalar == signature.Bool:
		return "false|true"
	case q.isText():
		return strings.Join(strings.Split(q.alphabet, ""), "|")
	case q.choices != nil && len(q.lows)+len(q.highs) == 0:
		return strings.Join(q.choices, "|")
	}
	low, high := r.tightest(q, q.lows, "max"), r.tightest(q, q.highs, "min")
	if low == "?" || high == "?" || q.choices != nil {
		r.missing("the bounds of %s", r.dialect.called(q))
	}
	return low + ".." + high
}

// lengths returns what goes between the brackets of a string or an array.
func (r *reader) lengths(size *quantity) string {
	low, high, _ := strings.Cut(r.values(size), "..")
	if low == high && low != "?" {
		return low
	}
	return low + ".." + high
}

func (r *reader) alphabetOf(q *quantity) string {
	if q.alphabet == "" {
		r.missing("the characters of %s", q.name)
		return "[?]"
	}
	return bracketed(q.alphabet)
}

// isFixed reports whether q has only one value, once the earlier values are known.
func (r *reader) isFixed(q *quantity) bool {
	return slices.ContainsFunc(q.lows, func(low *expr) bool {
		return slices.ContainsFunc(q.highs, func(high *expr) bool { return low.String() == high.String() })
	})
}

// tightest joins bounds by min or by max.
func (r *reader) tightest(q *quantity, bounds []*expr, operator string) string {
	var (
		constant *expr
		terms    []string
	)
	for _, e := range bounds {
		if e.isConstant() && (constant == nil || binary(e, operator, constant).value() != constant.value()) {
			constant = e
		} else if term := r.written(q, e); !e.isConstant() && !slices.Contains(terms, term) {
			terms = append(terms, term)
		}
	}
	isTighter := func(e *expr) bool {
		return !e.isConstant() && q.scalar == signature.Int &&
			(operator == "max" && r.least(e) >= constant.value() || operator == "min" && r.most(e) <= constant.value())
	}
	if constant != nil && !slices.ContainsFunc(bounds, isTighter) {
		terms = append(terms, r.written(q, constant))
	}
	if len(terms) == 0 {
		return "?"
	}
	all := terms[0]
	for _, term := range terms[1:] {
		all = operator + "(" + all + "," + term + ")"
	}
	return all
}

// written returns an expression as the field of q has it.
func (r *reader) written(q *quantity, e *expr) string {
	text := e.renamed(func(key string) string { return r.byKey[key].nameIn(q) }).String()
	value := e.value()
	switch {
	case e.isConstant() && q.scalar == signature.Double:
		return fmt.Sprintf("%.5f", value)
	case e.isConstant() && math.Abs(value) > math.MaxInt64:
		r.missing("a bound of %s, which has over 64 bits", r.dialect.called(q))
	case !strings.Contains(text, ".") || q.scalar == signature.Double:
	case e.isConstant() && value == math.Trunc(value): // a point, as in 2.5*10^5, would make the field a real
		return fmt.Sprintf("%.0f", value)
	default:
		r.missing("a bound of %s, which is not an integer", r.dialect.called(q))
	}
	return text
}

// nameIn returns how a bound of another quantity names q.
func (q *quantity) nameIn(other *quantity) string {
	if q == nil {
		return "?"
	}
	if q.isElement && q != other {
		return q.name + "[i]"
	}
	return q.name
}

func (r *reader) options(q *quantity) string {
	var options []string
	for _, o := range []order{sorted, distinct} {
		if q.has(o) {
			options = append(options, ","+string(o))
		} else if slices.Contains(q.guesses, o) {
			options = append(options, ","+string(o)+"?")
		}
	}
	if q.parity != "" {
		options = append(options, ","+string(q.parity))
	}
	for _, e := range q.differs {
		options = append(options, ",!="+r.written(q, e))
	}
	for _, t := range q.sums {
		option := ",sum"
		if t.of.key != q.key {
			option += "(" + r.written(q, t.of) + ")"
		}
		options = append(options, option+"<="+r.written(q, t.most))
	}
	return strings.Join(slices.Compact(options), "")
}
