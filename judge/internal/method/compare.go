package method

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge/check"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/method/signature"
)

// A Comparison is a checker's result, with the texts that its offsets refer to.
type Comparison struct {
	check.Result
	Output, Answer []byte
}

// Check returns the solution's fault if the result is not of the type that a signature declares.
func (r Result) Check() error {
	sig := r.run.plan.signature
	t := sig.Result
	if sig.Method == "" || t.Scalar == signature.Void || t.IsLinked() || r.run.form.kind > nodeForm ||
		!sig.Binding() && len(r.run.tables) > 0 {
		return nil
	}
	if t.Scalar == signature.Char && !sig.Binding() { // it may be a guess from short strings
		t.Scalar = signature.String
	}
	if _, err := signature.Read(r.Written, t); err != nil {
		return fmt.Errorf("the result is not of the declared type: %w", err)
	}
	return nil
}

// Compare compares the result and an answer as values: {1, 2} equals [1,2]. The error is for a bad answer.
func (r Result) Compare(rule check.Checker, answer []byte) (Comparison, error) {
	sig := r.run.plan.signature
	want, isSpecial := r.run.form.read(answer)
	if isSpecial {
		return r.compareValues(rule, r.value, want, r.run.form.write)
	}
	want, err := signature.Read(answer, sig.Result)
	isBare := sig.Result.Scalar == signature.Unknown && r.value.Kind == signature.Text && want.Kind != signature.Text &&
		!bytes.ContainsAny(answer, `"[`) && want.Kind != signature.Number && want.Kind != signature.Boolean
	if isBare || err != nil && sig.Result.Scalar != signature.Unknown && sig.Result.IsPrintable(answer) {
		return compareText(rule, r.value.Write(signature.Printed), answer)
	}
	if err != nil && !sig.Binding() {
		want, err = signature.Read(answer, signature.Type{})
	}
	if err != nil {
		return Comparison{}, fmt.Errorf("the answer does not fit the signature: %w", err)
	}
	if sig.Design {
		return r.compareCalls(rule, want)
	}
	return r.compareValues(rule, r.value, want, answerForm{}.write)
}

// compareCalls goes one call at a time, so that an unordered checker never frees the order of the calls.
func (r Result) compareCalls(rule check.Checker, want signature.Value) (Comparison, error) {
	calls := r.run.calls
	if len(want.Items) != len(calls) {
		return Comparison{}, fmt.Errorf("the answer has %s for %s",
			text.Count(len(want.Items), "result"), text.Count(len(calls), "call"))
	}
	for i, c := range calls {
		compared, err := r.compareValues(rule, r.value.Items[i], want.Items[i], answerForm{}.write)
		if err != nil {
			return compared, err
		}
		if compared.OK {
			continue
		}
		args := strings.TrimSuffix(strings.TrimPrefix(signature.ListOf(c.written...).String(), "["), "]")
		message := fmt.Sprintf("call %d, %s(%s): %s",
			i+1, c.function.Name, text.Clip([]byte(args), 0, 40), compared.Message)
		if want.Items[i].Kind == signature.Null && c.function.Result.Spelling == "" {
			message += " (the result is ignored only if the method is declared to have none)"
		}
		offset := func(all signature.Value) int { return len(signature.ListOf(all.Items[:i]...).String()) }
		return Comparison{
			Result: check.Result{Message: message, OutputAt: offset(r.value), AnswerAt: offset(want)},
			Output: r.Written,
			Answer: want.Write(signature.Site),
		}, nil
	}
	return Comparison{Result: check.Result{OK: true}}, nil
}

// siteError is what a double may be off by, unless the problem's checker has a tolerance of its own.
const siteError = 1e-5

var siteTolerance, _ = check.Parse("float", fmt.Sprint("abs=", siteError), fmt.Sprint("rel=", siteError), "exact-ints")

func (r Result) compareValues(rule check.Checker, got, want signature.Value, write func(signature.Value) []byte,
) (Comparison, error) {
	isTolerant := !r.run.plan.signature.Binding()
	if rule.Unordered() && isTolerant && (hasDouble(want) || hasDouble(got) && r.returnsDoubles()) {
		deep := strings.HasSuffix(rule.String(), "deep")
		c, err := r.compareValues(siteTolerance, sorted(got, deep), sorted(want, deep), write)
		if !c.OK {
			c.Message = "with both sorted, " + c.Message
		}
		return c, err
	}
	got, want = r.alike(got, want)
	hasDoubles := hasDouble(want)
	if rule == (check.Checker{}) && hasDoubles && isTolerant {
		rule = siteTolerance
	}
	gotTokens, wantTokens := tokens(got, rule), tokens(want, rule)
	if _, unreadable := rule.Compare(wantTokens, wantTokens); unreadable != nil && want.Kind != signature.Number {
		rule = check.Checker{} // "int" knows no brackets, and the integers are canonical already
	}
	c, err := compareText(rule, gotTokens, wantTokens)
	isPlainScalar := want.Kind == got.Kind && (want.Kind == signature.Number || want.Kind == signature.Boolean) &&
		r.run.form.kind <= nodeForm && !r.run.plan.signature.Design
	if c.OK || err != nil || hasDoubles || isPlainScalar {
		return c, err
	}
	shown := firstDifference(bytes.TrimSpace(write(got)), bytes.TrimSpace(write(want)))
	if rule.Unordered() && got.Kind == signature.List && want.Kind == signature.List {
		shown.Message = siteSpacing.Replace(c.Message)
	}
	return shown, nil
}

// siteSpacing turns the Tokens notation in a checker's message back into the site's.
var siteSpacing = strings.NewReplacer("[  ]", "[]", "[ ", "[", " ]", "]")

// tokens writes a value for a checker. One that frees the order takes lines for items.
func tokens(v signature.Value, rule check.Checker) []byte {
	if !rule.Unordered() || v.Kind != signature.List {
		return v.Write(signature.Tokens)
	}
	lines := []byte("[list]\n") // so that one item is not its own list
	for _, item := range v.Items {
		lines = append(item.Append(lines, signature.Tokens), '\n')
	}
	return lines
}

// alike writes two values in one way wherever the site takes them for equal.
func (r Result) alike(got, want signature.Value) (signature.Value, signature.Value) {
	switch {
	case got.Kind == signature.List && want.Kind == signature.List && len(got.Items)*len(want.Items) > 0:
		got.Items, want.Items = slices.Clone(got.Items), slices.Clone(want.Items)
		for i := range min(len(got.Items), len(want.Items)) {
			got.Items[i], want.Items[i] = r.alike(got.Items[i], want.Items[i])
		}
	case len(r.run.tables) > 0 && isNoNode(got) && isNoNode(want),
		len(r.run.tables) > 0 && got.Kind == anything.Kind && got.Text == anything.Text:
		return want, want
	case want.Kind == signature.Boolean:
		if truth, ok := got.As(signature.Bool); ok {
			return truth, want
		}
	case got.Kind == signature.Number && want.Kind == signature.Number &&
		(hasDouble(want) || hasDouble(got) && r.returnsDoubles()):
		got, _ = got.As(signature.Double)
		want, _ = want.As(signature.Double)
	}
	return got, want
}

func isNoNode(v signature.Value) bool {
	return v.Kind == signature.Null || v.Kind == signature.List && len(v.Items) == 0
}

// hasDouble is false for an integer beyond 63 bits, though no other type could hold it.
func hasDouble(v signature.Value) bool {
	return v.Kind == signature.Number && strings.ContainsAny(v.Text, ".e") || slices.ContainsFunc(v.Items, hasDouble)
}

func (r Result) returnsDoubles() bool {
	return r.run.form.hasDoubles || slices.ContainsFunc(r.run.plan.Functions, func(f Function) bool {
		return f.Returns().Scalar == signature.Double
	})
}

func compareText(rule check.Checker, output, answer []byte) (Comparison, error) {
	result, err := rule.Compare(output, answer)
	return Comparison{Result: result, Output: output, Answer: answer}, err
}

// firstDifference shows where two values part, in the notation that the user knows.
func firstDifference(got, want []byte) Comparison {
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	message := fmt.Sprintf("expected %s, got %s", text.Clip(want, at, text.Width/2), text.Clip(got, at, text.Width/2))
	return Comparison{Result: check.Result{Message: message, OutputAt: at, AnswerAt: at}, Output: got, Answer: want}
}
