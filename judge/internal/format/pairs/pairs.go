// Package pairs reads a folder of inputs and answers, such as 1.in and 1.out, in1.txt and ans1.txt, or 01 and 01.a.
package pairs

import (
	"cmp"
	"context"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/format/draft"
	"cpjudge/judge/internal/format/landmark"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/spec/casefile"
	"cpjudge/judge/problem"
)

// In every usual naming but Polygon's, a pair's paths differ only in a word for their role.
var (
	inputWords = []string{"in", "input", "inputs", "inp"}
	// The most trusted come first.
	answerWords = []string{"ans", "answer", "answers", "expected", "out", "output", "outputs", "a", "ok", "sol"}
	letters     = lazy.Regexp(`[A-Za-z]+`)
	dataEnding  = lazy.Regexp(`(?i)^(|\.in|\.inp|\.input|\.txt|\.dat|\.\d+)$`)
	roleGap     = lazy.Regexp("[-_. ]*\x00[-_. ]*")
)

// A pairKey is a path with a NUL for some of its role words. Any choice of them may be the
// right one: in "in/in1.txt" both are roles, but in "walk-in/1.in" and "out/a1.txt" only one is.
type pairKey struct {
	text string
	rank int // the index in words of the last one chosen
}

func pairKeys(file string, words []string) []pairKey {
	const most = 16
	keys := []pairKey{{file, -1}}
	for _, at := range slices.Backward(letters().FindAllStringIndex(file, -1)) {
		rank := slices.Index(words, strings.ToLower(file[at[0]:at[1]]))
		if rank < 0 || len(keys) == most {
			continue
		}
		for _, key := range keys {
			if key.rank < 0 {
				key.rank = rank
			}
			keys = append(keys, pairKey{key.text[:at[0]] + "\x00" + key.text[at[1]:], key.rank})
		}
	}
	return keys[1:]
}

// Read pairs the files under dir. It refuses a folder that has a checker, unless the caller has chosen its own.
func Read(ctx context.Context, dir string, ownChecker bool) (draft.Draft, error) {
	names, passed, err := files.Survey(dir)
	if err != nil {
		return draft.Draft{}, err
	}
	if err := landmark.RefusePackages(dir, names); err != nil {
		return draft.Draft{}, err
	}
	answers, spellings := indexAnswers(names), map[string]int{}
	for _, file := range names {
		spellings[strings.ToLower(file)]++
	}
	var (
		cases     []problem.Case
		caseNames draft.CaseNames
	)
	used := map[string]bool{}
	for _, file := range names {
		if err := ctx.Err(); err != nil {
			return draft.Draft{}, err
		}
		keys := pairKeys(file, inputWords)
		// "01" goes with "01.a".
		_, paired := answers[file+".\x00"]
		isNumber := strings.Trim(path.Base(file), "0123456789") == ""
		if paired && path.Ext(file) == "" || isNumber && len(keys) == 0 {
			keys = []pairKey{{text: file + ".\x00"}}
		}
		isAnswer := slices.Contains(answerWords, strings.ToLower(strings.TrimPrefix(path.Ext(file), ".")))
		if len(keys) == 0 || !dataEnding().MatchString(path.Ext(file)) || isAnswer {
			continue
		}
		hasAnswer := func(key pairKey) bool { return answers[key.text] != nil }
		key := keys[max(0, slices.IndexFunc(keys, hasAnswer))].text
		var answer *problem.Data
		if partner := answers.bestFor(key, file, spellings[strings.ToLower(file)] > 1); partner != "" {
			answer, used[partner] = &problem.Data{Path: filepath.Join(dir, partner)}, true
		}
		used[file] = true
		input := problem.Data{Path: filepath.Join(dir, file)}
		cases = append(cases, problem.Case{Name: caseNames.Take(pairName(key)), Input: input, Answer: answer})
	}
	rest := slices.DeleteFunc(names, func(file string) bool { return used[file] })
	if err := landmark.RefuseHelpers(rest, ownChecker); err != nil {
		return draft.Draft{}, err
	}
	if len(cases) == 0 {
		return draft.Draft{}, errors.New(
			"found no pairs such as 1.in and 1.out, in1.txt and ans1.txt, or 01 and 01.a")
	}
	notes := unpairedNotes(dir, rest, casefile.Unlisted(passed))
	return draft.Draft{Kind: "a folder of pairs", Spec: spec.Spec{Cases: cases}, Notes: notes}, nil
}

// unpairedNotes name the files that are in no pair, but look as if they should be.
func unpairedNotes(dir string, rest []string, unused []casefile.Unused) []string {
	var notes draft.Notes
	var strays []string
	for _, file := range rest {
		switch {
		case casefile.IsCompiled(dir, file):
		case landmark.IsScript(file):
			unused = append(unused, casefile.Unused{File: file, Why: "it is a problem of its own"})
		case len(pairKeys(file, answerWords[:len(answerWords)-3])) > 0:
			strays = append(strays, file)
		case casefile.Resembles(file):
			unused = append(unused, casefile.Unused{File: file, Why: "its name fits no pair"})
		}
	}
	if len(strays) > 0 {
		notes.Addf("%s had no input, or a better answer beside it: %s",
			text.Count(len(strays), "answer file"), strings.Join(strays, ", "))
	}
	notes.Add(casefile.Notes(unused)...)
	return notes.All()
}

// An answerIndex holds the files that could be answers, by their keys.
type answerIndex map[string][]candidate

type candidate struct {
	file string
	rank int
}

func indexAnswers(names []string) answerIndex {
	index := answerIndex{}
	for _, file := range names {
		for _, key := range pairKeys(file, answerWords) {
			index[key.text] = append(index[key.text], candidate{file, key.rank})
		}
	}
	return index
}

// bestFor returns the most trusted answer, or "". An input that has a
// namesake, as 2.in has in 2.IN, takes an answer that is spelt like itself.
func (x answerIndex) bestFor(key, input string, hasNamesake bool) string {
	if x[key] == nil {
		return ""
	}
	cost := func(c candidate) int {
		if hasNamesake && casefile.HasCapitals(c.file) != casefile.HasCapitals(input) {
			return len(answerWords) + c.rank
		}
		return c.rank
	}
	return slices.MinFunc(x[key], func(a, b candidate) int { return cmp.Compare(cost(a), cost(b)) }).file
}

func pairName(key string) string {
	var parts []string
	for part := range strings.SplitSeq(strings.TrimSuffix(key, ".txt"), "/") {
		part = strings.Trim(roleGap().ReplaceAllString(part, "\x00"), "\x00")
		if part != "" {
			parts = append(parts, strings.ReplaceAll(part, "\x00", "-"))
		}
	}
	return cmp.Or(strings.Join(parts, "/"), "1")
}
