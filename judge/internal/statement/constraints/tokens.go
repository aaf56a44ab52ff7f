package constraints

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/base/rule"
)

// wordings lists the other ways to say each word, the longer ones first. Those listed for "" are dropped.
var wordings = []struct{ word, others string }{
	{"", "it is guaranteed that|it is guaranteed , that|it is guaranteed|it is also guaranteed that|" +
		"it guaranteed that|you may assume that|you can assume that|space - separated|space separated"},
	{"is", "is guaranteed to be|will each be|will both be|will be|must be|are"},
	{"", "is guaranteed to|guaranteed that"},
	{"has", "will each contain|will contain|will have|will only consist of|will consist of|" +
		"consist only of|consisting only of|consists of|consist of|consisting of|" +
		"composed of|formed by|made up of|contains|containing|contain|have|having|consists"},
	{"lowercase", "lower - case|lower case"},
	{"uppercase", "upper - case|upper case"},
	{"english", "latin"},
	{"ascending", "non - decreasing|nondecreasing"},
	{"nonnegative", "non - negative"},
	{"nonempty", "non - empty"},
	{"nonzero", "non - zero"},
	{"unique", "pairwise distinct|pairwise different|distinct"},
	{"list", "linked list|linked - list"},
	{"bst", "binary search tree"},
	{"integer", "integer number"},
	{"integers", "integer numbers|integer values"},
	{"testcase", "test case|set of input data|test set|data set"},
	{"testcases", "test cases|sets of input data|test sets|data sets"},
	{"loops", "self - loops"},
	{"loop", "self - loop"},
}

// A synonym is one of the other ways to say a word.
type synonym struct{ other, word string }

var synonyms = rule.Table(listSynonyms(), func(all []synonym) *strings.Replacer {
	var pairs []string
	for _, s := range all {
		pairs = append(pairs, spaced(strings.Fields(s.other)), " "+s.word+" ")
	}
	return strings.NewReplacer(pairs...)
})

// spaced gives each word a space of its own on either side, so that two phrases in a row can both be replaced.
func spaced(words []string) string { return " " + strings.Join(words, "  ") + " " }

func listSynonyms() (all []synonym) {
	for _, w := range wordings {
		for other := range strings.SplitSeq(w.others, "|") {
			all = append(all, synonym{other, w.word})
		}
	}
	return all
}

// wordSet returns a set of the words, which have spaces between them. A test can switch each of them off.
func wordSet(words string) func() map[string]bool {
	return rule.Table(strings.Fields(words), func(words []string) map[string]bool {
		set := map[string]bool{}
		for _, word := range words {
			set[word] = true
		}
		return set
	})
}

var fillers = wordSet("the a an all both each every given input only either")

// plain puts words, but not names, in lower case and in their usual wording, and leaves out the filler.
func (r *reader) plain(words []string) []string {
	for i, word := range words {
		if isQuoted(word) {
			words[i] = strings.ReplaceAll(word, " ", "\x00") // so that Fields keeps it whole
		} else if !r.dialect.isName(word) {
			words[i] = strings.ToLower(word)
		}
	}
	words = strings.Fields(synonyms().Replace(spaced(words)))
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, "\x00", " ")
	}
	return slices.DeleteFunc(words, func(word string) bool {
		return fillers()[word] && !r.dialect.isName(word)
	})
}

func isQuoted(token string) bool { return len(token) > 2 && (token[0] == '\'' || token[0] == '"') }
