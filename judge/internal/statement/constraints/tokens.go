package constraints

import (
	"slices"
	"strings"
	"sync"
)

// wordings gives each word the other ways to say it, the longer ones first. Those that give nothing are filler.
var wordings = []struct{ word, others string }{
	{"", "it is guaranteed that|it is guaranteed , that|it is guaranteed|it is also guaranteed that|" +
		"it guaranteed that|you may assume that|you may assume|you can assume that|space - separated|" +
		"space separated|whitespace - separated|- separated"},
	{"is", "is guaranteed to be|are guaranteed to be|will each be|will both be|will be|must be|are"},
	{"has", "will each contain|will contain|must contain|will have|will only consist of|will consist of|" +
		"consists only of|consist only of|consisting only of|consists of|consist of|consisting of|consists from|" +
		"is composed of|composed of|contains|containing|contain|have|having|consists|includes"},
	{"lowercase", "lower - case|lower case"},
	{"uppercase", "upper - case|upper case"},
	{"english", "latin"},
	{"ascending", "non - decreasing|nondecreasing"},
	{"nonnegative", "non - negative|non negative"},
	{"nonempty", "non - empty|non empty"},
	{"nonzero", "non - zero"},
	{"unique", "pairwise distinct|pairwise different|pair - wise distinct|distinct"},
	{"list", "linked list|linked - list"},
	{"bst", "binary search tree"},
	{"integer", "integer number|integer value"},
	{"integers", "integer numbers|integer values"},
	{"testcase", "test case|test - case|set of input data|set of test data|input data set|input set|test set|" +
		"data set|dataset"},
	{"testcases", "test cases|test - cases|sets of input data|sets of test data|input data sets|input sets|" +
		"test sets|data sets|datasets|sets of inputs"},
	{"loops", "self - loops|self loops"},
	{"loop", "self - loop|self loop"},
}

var synonyms = sync.OnceValue(func() *strings.Replacer {
	var pairs []string
	for _, w := range wordings {
		for other := range strings.SplitSeq(w.others, "|") {
			pairs = append(pairs, " "+other+" ", strings.TrimRight(" "+w.word, " ")+" ")
		}
	}
	return strings.NewReplacer(pairs...)
})

var fillers = []string{"the", "a", "an", "all", "both", "each", "every", "given", "input", "only", "either"}

// plain puts words, but not names, in lower case and in their usual wording, and leaves out the filler.
func (r *reader) plain(words []string) []string {
	for i, word := range words {
		if isQuoted(word) {
			words[i] = strings.ReplaceAll(word, " ", "\x00")
		} else if !r.dialect.isName(word) {
			words[i] = strings.ToLower(word)
		}
	}
	// A phrase that directly follows another has lost its first space, and needs the second pass.
	joined := " " + strings.Join(words, " ") + " "
	words = strings.Fields(synonyms().Replace(synonyms().Replace(joined)))
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, "\x00", " ")
	}
	return slices.DeleteFunc(words, func(word string) bool {
		return slices.Contains(fillers, word) && !r.dialect.isName(word)
	})
}

func isQuoted(token string) bool { return len(token) > 2 && (token[0] == '\'' || token[0] == '"') }
