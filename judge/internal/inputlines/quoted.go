package inputlines

import (
	"encoding/json"
	"fmt"
)

// A method's strings may be empty or hold spaces, which a bare word cannot. So they may be in quotes, as in JSON.

// atQuote moves to the next token, if that is to be read as a string in quotes.
func (r *reader) atQuote(f *field) bool {
	if !f.quoted && !r.anyLines {
		return false
	}
	start := r.at
	r.skip(r.anyLines || !r.midLine)
	if r.at < len(r.data) && r.data[r.at] == '"' {
		return true
	}
	r.at = start
	return false
}

func (r *reader) quoted(f *field) ([]byte, error) {
	end := r.at + 1
	for ; end < len(r.data) && r.data[end] != '"'; end++ {
		if r.data[end] == '\\' {
			end++
		}
	}
	var s string
	if end >= len(r.data) || json.Unmarshal(r.data[r.at:end+1], &s) != nil {
		return nil, fmt.Errorf("%s is not a whole string in quotes", f.name)
	}
	r.at, r.midLine = end+1, true
	return []byte(s), nil
}

func (f *field) appendQuoted(b []byte, array []int64) []byte {
	b = append(b, '"')
	for _, n := range array {
		if symbol := f.symbols[n]; symbol == `"` || symbol == `\` {
			b = append(b, '\\')
		}
		b = f.append(b, n)
	}
	return append(b, '"')
}

// symbolOrNumber is token, but for the quotes that a method's argument may have.
func (r *reader) symbolOrNumber(f *field) []byte {
	if f.isText() && r.atQuote(f) {
		if symbol, err := r.quoted(f); err == nil && len(symbol) > 0 {
			return symbol
		}
	}
	return r.token()
}
