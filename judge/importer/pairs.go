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
	inputWords  = []string{"in", "input", "inputs", "inp"}
	answerWords = []string{"ans", "answer", "answers", "expected", "out", "output", "outputs", "a", "ok", "sol"} // the most trusted first
	letters     = regexp.MustCompile(`[A-Za-z]+`)
	dataEnding  = regexp.MustCompile(`(?i)^(|\.in|\.inp|\.input|\.txt|\.dat|\.\d+)$`)
	roleGap     = regexp.MustCompile("[-_. ]*\x00[-_. ]*")
)

// pairKeys returns a path with a NUL for its last role word, then for its last two, and so on: in
// "in/in1.txt" both are roles, but in "walk-in/1.in" only one is. The rank is the last one's index in words.
func pairKeys(file string, words []string) (keys []string, rank int) {
	all := file
	for _, at := range slices.Backward(letters.FindAllStringIndex(file, -1)) {
		if i := slices.Index(words, strings.ToLower(file[at[0]:at[1]])); i >= 0 {
			if all = all[:at[0]] + "\x00" + all[at[1]:]; keys == nil {
				rank = i
			}
			keys = append(keys, all)
		}
	}
	return keys, rank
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
		keys, rank := pairKeys(file, answerWords)
		for _, key := range keys {
			if best, ok := answers[key]; !ok || rank < best.rank {
				answers[key] = candidate{file, rank}
			}
		}
	}
	used := map[string]bool{}
	for _, file := range names {
		keys, _ := pairKeys(file, inputWords)
		// "01" goes with "01.a".
		if _, paired := answers[file+".\x00"]; paired && path.Ext(file) == "" || strings.Trim(path.Base(file), "0123456789") == "" && keys == nil {
			keys = []string{file + ".\x00"}
		}
		if keys == nil || !dataEnding.MatchString(path.Ext(file)) || slices.Contains(answerWords, strings.TrimPrefix(path.Ext(file), ".")) {
			continue
		}
		key, answer := keys[0], (*problem.Data)(nil)
		if i := slices.IndexFunc(keys, func(key string) bool { return answers[key].file != "" && answers[key].file != file }); i >= 0 {
			key, answer = keys[i], &problem.Data{Path: filepath.Join(dir, answers[keys[i]].file)}
			used[answers[key].file] = true
		}
		used[file] = true
		d.addCase(pairName(key), problem.Data{Path: filepath.Join(dir, file)}, answer)
	}
	if len(d.cases) == 0 {
		return errors.New("found no pairs such as 1.in and 1.out, in1.txt and ans1.txt, or 01 and 01.a")
	}
	strays := slices.DeleteFunc(names, func(file string) bool {
		keys, _ := pairKeys(file, answerWords[:len(answerWords)-3])
		return used[file] || keys == nil || path.Base(file) == "a.out"
	})
	if len(strays) > 0 {
		d.notef("%s had no input, or a better answer beside it: the first is %s", text.Count(len(strays), "answer file"), strays[0])
	}
	return nil
}

func pairName(key string) string {
	var parts []string
	for part := range strings.SplitSeq(strings.TrimSuffix(key, ".txt"), "/") {
		if part = strings.Trim(roleGap.ReplaceAllString(part, "\x00"), "\x00"); part != "" {
			parts = append(parts, strings.ReplaceAll(part, "\x00", "-"))
		}
	}
	return cmp.Or(strings.Join(parts, "/"), "1")
}
