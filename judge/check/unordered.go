package check

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/text"
)

func parseUnordered(options []string) (Checker, error) {
	for _, option := range options {
		if option != "deep" {
			return Checker{}, fmt.Errorf("unknown option %q: want deep", option)
		}
	}
	return Checker{kind: unordered, deep: len(options) > 0}, nil
}

// Unordered reports whether the lines may come in any order.
func (c Checker) Unordered() bool { return c.kind == unordered }

// An item is a line that is not blank.
type item struct {
	key string // its tokens, in a form that is equal for lines that match
	at  int
}

func (c Checker) items(data []byte) []item {
	var items []item
	at := 0
	for line := range bytes.Lines(data) {
		words := strings.FieldsFunc(string(line), func(r rune) bool { return r < 256 && isSpace[r] })
		if len(words) > 0 {
			if c.deep {
				words = sortedAtEveryDepth(words)
			}
			items = append(items, item{strings.Join(words, " "), at})
		}
		at += len(line)
	}
	return items
}

// sortedAtEveryDepth sorts a line's words. What stands between the words [ and ] is sorted too, and stays together.
func sortedAtEveryDepth(words []string) []string {
	open := [][]string{nil}
	closeLast := func() {
		last := len(open) - 1
		slices.Sort(open[last])
		open[last-1] = append(open[last-1], "[ "+strings.Join(open[last], " ")+" ]")
		open = open[:last]
	}
	for _, word := range words {
		switch last := len(open) - 1; {
		case word == "[":
			open = append(open, nil)
		case word == "]" && last > 0:
			closeLast()
		default:
			open[last] = append(open[last], word)
		}
	}
	if len(open) > 1 { // the brackets are not paired, so they are plain words
		return slices.Sorted(slices.Values(words))
	}
	slices.Sort(open[0])
	return open[0]
}

// compareUnordered finds the first line of each side that the other lacks. An offset is at the end where there is none.
func (c Checker) compareUnordered(output, answer []byte) Result {
	got, want := c.items(output), c.items(answer)
	r := Result{OutputAt: firstSurplus(got, want, len(output)), AnswerAt: firstSurplus(want, got, len(answer))}
	r.OK = r.OutputAt == len(output) && r.AnswerAt == len(answer)
	return r
}

func firstSurplus(items, others []item, otherwise int) int {
	unmatched := map[string]int{}
	for _, other := range others {
		unmatched[other.key]++
	}
	for _, it := range items {
		if unmatched[it.key] == 0 {
			return it.at
		}
		unmatched[it.key]--
	}
	return otherwise
}

func explainUnordered(output, answer []byte, i, j int) string {
	extra, _ := lineAt(output, i)
	missing, _ := lineAt(answer, j)
	show := func(line []byte) string { return text.Clip(line, 0, text.Width/2) }
	switch {
	case len(extra) == 0:
		return "in any order, the output lacks the item " + show(missing)
	case len(missing) == 0:
		return "in any order, the output has one item too many: " + show(extra)
	}
	return "in any order, the output lacks the item " + show(missing) + ", and has " + show(extra) + " instead"
}
