package inputlines

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// form reads a line in the first form that it fits. If there is none, the error is that
// of the form which got furthest.
func (r *reader) form(n *node) (value, error) {
	var furthest reader
	var failure error
	for i, form := range n.forms {
		ahead := *r
		ahead.totals = slices.Clone(r.totals)
		row, err := ahead.record(form.body)
		if err == nil {
			*r = ahead
			return value{single: int64(i), rows: []record{row}}, nil
		}
		wanted, wantsLiteral := errors.AsType[*literalError](failure)
		other, alsoLiteral := errors.AsType[*literalError](err)
		switch tied := ahead.at == furthest.at; {
		case tied && wantsLiteral && alsoLiteral:
			wanted.allow(other.want[0])
		case failure == nil || ahead.at > furthest.at || tied && wantsLiteral:
			furthest, failure = ahead, err
		}
	}
	*r = furthest
	return value{}, failure
}

// A literalError is a token where only certain words may be.
type literalError struct {
	token []byte
	want  []string
}

func (e *literalError) allow(word string) {
	if !slices.Contains(e.want, word) {
		e.want = append(e.want, word)
	}
}

func (e *literalError) Error() string {
	return fmt.Sprintf(`want "%s", not %s`, strings.Join(e.want, `" or "`), quote(e.token))
}
