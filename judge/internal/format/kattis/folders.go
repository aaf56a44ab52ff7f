package kattis

import (
	"path"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/setter/expect"
)

// folderRequirements are what the later formats ask of the submissions in a folder, unless told otherwise.
var folderRequirements = map[string]requirement{
	"accepted":            {Permitted: verdictList{expect.AC}},
	"wrong_answer":        {Permitted: verdictList{expect.AC, expect.WA}, Required: verdictList{expect.WA}},
	"time_limit_exceeded": {Permitted: verdictList{expect.AC, expect.TLE}, Required: verdictList{expect.TLE}},
	"run_time_error":      {Permitted: append(verdictList{expect.AC}, crashes...), Required: crashes},
	"rejected":            {Required: append(verdictList{expect.WA, expect.TLE}, crashes...)},
	"brute_force": {
		Permitted: append(verdictList{expect.AC, expect.TLE}, crashes...),
		Required:  append(verdictList{expect.TLE}, crashes...),
	},
}

// folderRules returns what a submission's folder asks of it. The entry in submissions.yaml
// that has the folder's very name replaces the defaults, key by key.
func (k *reader) folderRules(submission string, entry requirement) []expect.Expectation {
	folder := path.Base(path.Dir(submission))
	defaults := folderRequirements[folder]
	replaces := entry.Permitted != nil || entry.Required != nil
	if entry.Permitted == nil {
		entry.Permitted = defaults.Permitted
	}
	if entry.Required == nil {
		entry.Required = defaults.Required
	}
	rules := entry.rules()
	if replaces {
		return rules
	}
	rule, found := k.taggedRule(submission, folder)
	if !found && k.legacy {
		rule, found = k.legacyRule(folder)
	}
	if found {
		entry.Permitted, entry.Required = nil, nil
		rules = append([]expect.Expectation{rule}, entry.rules()...)
	}
	return rules
}

// legacyRule takes a folder in the legacy format, where judging ends at the first rejection. What
// comes after the folder's verdict does not count, and the format says what may come before it.
func (k *reader) legacyRule(folder string) (_ expect.Expectation, found bool) {
	switch folder {
	case "wrong_answer":
		rule := expect.Expectation{Want: expect.Verdicts{expect.WA}}
		takesFirst := func(n *dataNode) bool { return n.grading.breaks || n.grading.FirstError }
		if !slices.ContainsFunc(k.data.all(), takesFirst) {
			rule.Allow = onlyAC // every case is judged, and the worst verdict is the submission's
		}
		return rule, true
	case "time_limit_exceeded":
		return expect.Expectation{
			Want:  expect.Verdicts{expect.TLE},
			After: expect.Verdicts{expect.WA},
			Bound: expect.UpperBound,
		}, true
	case "run_time_error":
		return expect.Expectation{Want: crashes.without(), After: expect.Verdicts{expect.WA, expect.TLE}}, true
	}
	return expect.Expectation{}, false
}

var expectedResults = lazy.Regexp(`(?i)@EXPECTED_RESULTS@:[ \t]*([\w ,-]*)`)

// domjudgeVerdicts are the words that may follow @EXPECTED_RESULTS@.
var domjudgeVerdicts = map[string]verdictList{
	"accepted":            {expect.AC},
	"correct":             {expect.AC},
	"wrong_answer":        {expect.WA},
	"no_output":           {expect.WA},
	"time_limit_exceeded": {expect.TLE},
	"timelimit":           {expect.TLE},
	"run_time_error":      crashes,
	"run_error":           crashes,
	"output_limit":        {expect.OLE},
	"compiler_error":      {expect.CE},
}

// taggedRule reads DOMjudge's tag in a submission's source. As there, a folder that is named for a verdict wins.
func (k *reader) taggedRule(submission, folder string) (_ expect.Expectation, found bool) {
	var listed verdictList
	for _, file := range k.programs.FilesOf(submission) {
		m := expectedResults().FindSubmatch(file.Data)
		if m == nil {
			continue
		}
		for word := range strings.SplitSeq(strings.ToLower(string(m[1])), ",") {
			verdicts, known := domjudgeVerdicts[strings.ReplaceAll(strings.Trim(word, " -"), "-", "_")]
			if !known {
				k.notes.Addf("%s: @EXPECTED_RESULTS@ has the unknown verdict %q", submission, strings.TrimSpace(word))
			}
			listed = append(listed, verdicts.without(listed...)...)
		}
		break
	}
	if named, isNamed := domjudgeVerdicts[folder]; isNamed || listed == nil {
		if len(listed.without(named...)) > 0 {
			k.notes.Addf("%s: @EXPECTED_RESULTS@ is ignored in this folder", submission)
		}
		return expect.Expectation{}, false
	}
	if slices.Contains(listed, expect.AC) && !slices.Contains(listed, expect.CE) {
		return expect.Expectation{Every: listed.without()}, true
	}
	return expect.Expectation{Want: listed.without(), Allow: onlyAC}, true
}
