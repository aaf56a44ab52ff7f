package importer

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"go.yaml.in/yaml/v3"

	"cpjudge/judge"
	"cpjudge/judge/internal/expect"
)

// A requirement is a label in the package format's own words.
type requirement struct {
	Permitted wordList             `yaml:"permitted"`
	Required  wordList             `yaml:"required"`
	Language  string               `yaml:"language"`
	Others    map[string]yaml.Node `yaml:",inline"`
}

var everyVerdict = wordList{"AC", "WA", "TLE", "RTE"}

func (k *kattisPackage) folderRequirement(folder string) requirement {
	r := map[string]requirement{
		"accepted":            {Permitted: wordList{"AC"}},
		"wrong_answer":        {Permitted: wordList{"AC", "WA"}, Required: wordList{"WA"}},
		"time_limit_exceeded": {Permitted: wordList{"AC", "TLE"}, Required: wordList{"TLE"}},
		"run_time_error":      {Permitted: wordList{"AC", "RTE"}, Required: wordList{"RTE"}},
		"rejected":            {Required: wordList{"WA", "TLE", "RTE"}},
		"brute_force":         {Permitted: wordList{"AC", "TLE", "RTE"}, Required: wordList{"TLE", "RTE"}},
	}[folder]
	switch {
	case r.Permitted == nil || k.legacy && folder == "run_time_error":
		r.Permitted = everyVerdict
	case k.legacy && folder == "time_limit_exceeded":
		r.Permitted = append(r.Permitted, "WA")
	}
	return r
}

// kattisVerdicts are ours for each of the format's.
var kattisVerdicts = map[string]expect.Verdicts{
	"AC":  {judge.AC},
	"WA":  {judge.WA},
	"TLE": {judge.TLE},
	"RTE": {judge.RE, judge.MLE, judge.OLE},
}

func ourVerdicts(names wordList) (expect.Verdicts, error) {
	var ours expect.Verdicts
	for _, name := range names {
		verdicts, known := kattisVerdicts[strings.ToUpper(name)]
		if !known {
			return nil, fmt.Errorf("submissions.yaml: unknown verdict %q: want AC, WA, TLE or RTE", name)
		}
		ours = append(ours, verdicts...)
	}
	return ours, nil
}

func (r requirement) label() (label, error) {
	switch {
	case slices.Equal(r.Permitted, wordList{"AC"}):
		return accepted, nil
	case r.Required == nil && len(r.Permitted) == len(everyVerdict):
		return unlabelled, nil
	case r.Required == nil:
		r.Required = r.Permitted
	}
	want, err := ourVerdicts(r.Required)
	if err != nil {
		return label{}, err
	}
	isRequired := func(v string) bool { return slices.Contains(r.Required, v) }
	others, err := ourVerdicts(slices.DeleteFunc(slices.Clone(r.Permitted), isRequired))
	if want == nil {
		want = expect.Any
	}
	if others == nil {
		return failsOnlyBy(want...), err
	}
	return label{want: want, allow: others}, err
}

func (k *kattisPackage) readSubmissions() error {
	var rules map[string]requirement
	if err := readYAML(k.dir, "submissions/submissions.yaml", &rules); err != nil {
		return err
	}
	for _, folder := range k.programsIn("submissions") {
		for _, submission := range k.programsIn(folder) {
			if ext := path.Ext(submission); ext == ".h" || ext == ".hpp" {
				_, _ = k.embed(k.dir, submission) // the compiler says if it was needed
				continue
			}
			r := k.requirementOf(strings.TrimPrefix(submission, "submissions/"), rules)
			if r.Language != "python2" {
				r.Language = "" // the extension tells the others apart
			}
			l, err := r.label()
			if err != nil {
				return err
			}
			k.addSolution(k.dir, submission, r.Language, l)
		}
	}
	return nil
}

// requirementOf applies submissions.yaml, where a folder's own name
// replaces its defaults and any other pattern adds to them.
func (k *kattisPackage) requirementOf(submission string, rules map[string]requirement) requirement {
	folder := path.Dir(submission)
	r := k.folderRequirement(folder)
	for _, pattern := range slices.Sorted(maps.Keys(rules)) {
		if !matchesSubmission(pattern, submission) {
			continue
		}
		rule := rules[pattern]
		if pattern == folder && rule.Permitted != nil {
			r.Permitted = rule.Permitted
		} else if rule.Permitted != nil {
			isRuledOut := func(v string) bool { return !slices.Contains(rule.Permitted, v) }
			r.Permitted = slices.DeleteFunc(slices.Clone(r.Permitted), isRuledOut)
		}
		if rule.Required != nil {
			r.Required = rule.Required
		}
		r.Language = cmp.Or(rule.Language, r.Language)
		for _, key := range slices.Sorted(maps.Keys(rule.Others)) {
			if !slices.Contains([]string{"authors", "model_solution", "use_for_time_limit"}, key) {
				k.notef("submissions.yaml: %q of %s is not used", key, pattern)
			}
		}
	}
	return r
}

// matchesSubmission takes a pattern for a submission, or for its folder.
func matchesSubmission(pattern, submission string) bool {
	matched, _ := doublestar.Match(pattern+"{,/**}", submission) // a bad pattern matches nothing
	return matched
}
