package weak

import (
	"bytes"
	"slices"
	"strconv"

	"cpjudge/judge/internal/base/lazy"
)

// Junk is data that a checker or a validator should refuse.
type Junk struct {
	Name  string // in a waive line
	Words string // in a warning
	Data  []byte
}

var (
	token  = lazy.Regexp(`\S+`)
	number = lazy.Regexp(`^-?\d{1,18}(\.\d+)?$`)
)

// JunkAnswers returns the ways to spoil a right answer.
func JunkAnswers(answer []byte) []Junk { return spoil(answer, "half an answer") }

// JunkInputs returns the ways to spoil a valid input. Half of one is junk only if the first line
// tells how much follows, since a program may otherwise be meant to read until the end.
func JunkInputs(input []byte) []Junk {
	first, rest, _ := bytes.Cut(input, []byte("\n"))
	second, _, _ := bytes.Cut(rest, []byte("\n"))
	tellsLength := slices.ContainsFunc(bytes.Fields(first), func(word []byte) bool {
		n, _ := strconv.Atoi(string(word))
		return n > 1 && (n == len(bytes.Fields(second)) || n == bytes.Count(rest, []byte("\n")))
	})
	isValid := func(j Junk) bool { return j.Name == "half" && !tellsLength }
	return slices.DeleteFunc(spoil(input, "half an input"), isValid)
}

func spoil(data []byte, half string) (all []Junk) {
	tokens := token().FindAllIndex(data, -1)
	if len(tokens) > 0 {
		all = append(all, Junk{"empty", "nothing", nil})
	}
	if len(tokens) > 1 {
		all = append(all, Junk{"half", half, slices.Concat(data[:tokens[len(tokens)/2-1][1]], []byte("\n"))})
	}
	all = append(all, Junk{"extra", "extra tokens", slices.Concat(data, []byte("junk 7 ?!\n"))})
	// The first number is often a count, and the last an index. This one is too large even for a double.
	numbers := slices.DeleteFunc(tokens, func(at []int) bool { return !number().Match(data[at[0]:at[1]]) })
	for i, at := range numbers {
		if i == 0 || i == len(numbers)-1 {
			spoilt := slices.Concat(data[:at[0]], bytes.Repeat([]byte("9"), 400), data[at[1]:])
			all = append(all, Junk{"huge", "a huge number", spoilt})
		}
	}
	return append(all, Junk{"binary", "binary data", []byte("\x7f\xff\xfe\x00\x80\x01\xc3(\n")})
}
