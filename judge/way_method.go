package judge

import (
	"bytes"
	"context"
	"fmt"

	"cpjudge/judge/check"
	"cpjudge/judge/internal/pool"
	"cpjudge/judge/internal/signature"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/text"
	"cpjudge/judge/problem"
)

// A methodCall runs a source without an entry point: a driver reads the
// arguments, calls the method and prints its result.
type methodCall struct{ signature *signature.Signature }

func (m methodCall) run(ctx context.Context, w *pool.Worker, l launch) (execution, error) {
	input, err := l.test.Input.Bytes(&w.File)
	if err != nil {
		return execution{}, err
	}
	args, err := m.signature.Arguments(input)
	if err != nil {
		return execution{}, fmt.Errorf("the input does not fit the signature: %w", err)
	}
	ran, err := l.onStdin(ctx, w, spec.Verbatim(problem.Data{Bytes: signature.ForDriver(nil, args)}))
	if err != nil {
		return execution{}, err
	}
	result, printed, returned := signature.SplitOutput(ran.output.bytes())
	ran.output, ran.printed = plainText(result), printed
	if ran.settled != nil {
		return ran, nil
	}
	switch value, err := m.signature.ReadResult(result); {
	case !returned:
		ran.settled = &finding{verdict: RE, message: "exited before " + m.signature.Method + " returned"}
	case err != nil:
		ran.settled = &finding{verdict: WA, message: "the result is not of the declared type: " + err.Error()}
	default:
		ran.output = returnedValue{signature: m.signature, value: value, written: value.Write(signature.Site)}
	}
	return ran, nil
}

// A returnedValue is an output that is compared as a value, so that {1, 2} equals [1,2].
type returnedValue struct {
	signature *signature.Signature
	value     signature.Value
	written   []byte // in the site's notation
}

func (r returnedValue) bytes() []byte { return r.written }

func (r returnedValue) compare(checker check.Checker, answer []byte) (comparison, error) {
	resultType := r.signature.Result
	want, err := r.signature.ReadResult(answer)
	if err != nil && resultType.IsPrintable(answer) {
		return plainText(r.value.Write(signature.Printed)).compare(checker, answer)
	}
	if err != nil {
		return comparison{}, fmt.Errorf("the answer does not fit the signature: %w", err)
	}
	gotTokens, wantTokens := r.value.Write(signature.Tokens), want.Write(signature.Tokens)
	if _, unreadable := checker.Compare(wantTokens, wantTokens); unreadable != nil && resultType.Depth > 0 {
		checker = check.Checker{} // "int" knows no brackets, and the integers are canonical already
	}
	c, err := plainText(gotTokens).compare(checker, wantTokens)
	sameNotation := bytes.Equal(gotTokens, r.written) && resultType.Scalar != signature.String
	if c.OK || err != nil || resultType.Scalar == signature.Double || sameNotation {
		return c, err
	}
	return firstDifference(bytes.TrimSpace(r.written), bytes.TrimSpace(want.Write(signature.Site))), nil
}

// firstDifference shows where two values part, in the notation that the user knows.
func firstDifference(got, want []byte) comparison {
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	message := fmt.Sprintf("expected %s, got %s", text.Clip(want, at, text.Width/2), text.Clip(got, at, text.Width/2))
	return comparison{Result: check.Result{Message: message, OutputAt: at, AnswerAt: at}, output: got, answer: want}
}
