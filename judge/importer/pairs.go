package importer

import (
	"cmp"
	"context"
	"errors"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/files"
	"cpjudge/judge/internal/text"
	"cpjudge/judge/problem"
)

// In every usual naming but Polygon's, a pair's paths differ only in a word for their role.
var (
	inputWords = []string{"in", "input", "inputs", "inp"}
	// The most trusted come first.
	answerWords = []string{"ans", "answer", "answers", "expected", "out", "output", "outputs", "a", "ok", "sol"}
	letters     = regexp.MustCompile(`[A-Za-z]+`)
	dataEnding  = regexp.MustCompile(`(?i)^(|\.in|\.inp|\.input|\.txt|\.dat|\.\d+)$`)
	roleGap     = regexp.MustCompile("[-_. ]*\x00[-_. ]*")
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
	for _, at := range slices.Backward(letters.FindAllStringIndex(file, -1)) {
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

func readPairs(_ context.Context, d *Draft, dir string) error {
	d.kind, d.comments = "a folder of pairs", []string{filepath.Base(d.name)}
	names, err := files.List(dir)
	if err != nil {
		return err
	}
	type candidate struct {
		file string
		rank int
	}
	answers := map[string]candidate{}
	for _, file := range names {
		for _, key := range pairKeys(file, answerWords) {
			if best, ok := answers[key.text]; !ok || key.rank < best.rank {
				answers[key.text] = candidate{file, key.rank}
			}
		}
	}
	used := map[string]bool{}
	for _, file := range names {
		keys := pairKeys(file, inputWords)
		// "01" goes with "01.a".
		_, paired := answers[file+".\x00"]
		isNumber := strings.Trim(path.Base(file), "0123456789") == ""
		if paired && path.Ext(file) == "" || isNumber && len(keys) == 0 {
			keys = []pairKey{{text: file + ".\x00"}}
		}
		isAnswer := slices.Contains(answerWords, strings.TrimPrefix(path.Ext(file), "."))
		if len(keys) == 0 || !dataEnding.MatchString(path.Ext(file)) || isAnswer {
			continue
		}
		hasAnswer := func(key pairKey) bool { return answers[key.text].file != "" }
		key := keys[max(0, slices.IndexFunc(keys, hasAnswer))].text
		var answer *problem.Data
		if partner := answers[key].file; partner != "" {
			answer, used[partner] = &problem.Data{Path: filepath.Join(dir, partner)}, true
		}
		used[file] = true
		d.addCase(pairName(key), problem.Data{Path: filepath.Join(dir, file)}, answer)
	}
	if len(d.spec.Cases) == 0 {
		return errors.New("found no pairs such as 1.in and 1.out, in1.txt and ans1.txt, or 01 and 01.a")
	}
	strays := slices.DeleteFunc(names, func(file string) bool {
		keys := pairKeys(file, answerWords[:len(answerWords)-3])
		return used[file] || len(keys) == 0 || path.Base(file) == "a.out"
	})
	if len(strays) > 0 {
		d.notef("%s had no input, or a better answer beside it: the first is %s",
			text.Count(len(strays), "answer file"), strays[0])
	}
	return nil
}

func pairName(key string) string {
	var parts []string
	for part := range strings.SplitSeq(strings.TrimSuffix(key, ".txt"), "/") {
		part = strings.Trim(roleGap.ReplaceAllString(part, "\x00"), "\x00")
		if part != "" {
			parts = append(parts, strings.ReplaceAll(part, "\x00", "-"))
		}
	}
	return cmp.Or(strings.Join(parts, "/"), "1")
}
