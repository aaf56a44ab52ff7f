package importer

import (
	"cmp"
	"context"
	"maps"
	"math"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"cpjudge/judge"
	"cpjudge/judge/internal/text"
	"cpjudge/judge/internal/units"
	"cpjudge/judge/problem"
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

func (r requirement) label() label {
	ours := func(verdicts wordList) string {
		return strings.Replace(strings.Join(verdicts, ","), "RTE", "RE,MLE,OLE", 1)
	}
	switch {
	case slices.Equal(r.Permitted, wordList{"AC"}):
		return accepted
	case r.Required == nil && len(r.Permitted) == len(everyVerdict):
		return unlabelled
	case r.Required == nil:
		r.Required = r.Permitted
	}
	others := slices.DeleteFunc(slices.Clone(r.Permitted), func(v string) bool { return slices.Contains(r.Required, v) })
	return label{ours(r.Required), cmp.Or(ours(others), "AC")}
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
			k.addSolution(k.dir, submission, r.Language, r.label())
		}
	}
	return nil
}

// requirementOf applies submissions.yaml, where a folder's own name replaces its defaults and any other pattern adds to them.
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
			r.Permitted = slices.DeleteFunc(slices.Clone(r.Permitted), func(v string) bool { return !slices.Contains(rule.Permitted, v) })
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

var braces = regexp.MustCompile(`\\\{([^{}]*)\\\}`)

func matchesSubmission(pattern, submission string) bool {
	expr := braces.ReplaceAllStringFunc(strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, `[^/]*`), func(choices string) string {
		return "(" + strings.ReplaceAll(choices[2:len(choices)-2], ",", "|") + ")"
	})
	matched, _ := regexp.MatchString("^"+expr+"(/|$)", submission)
	return matched
}

var iniTimeLimit = regexp.MustCompile(`(?m)^\s*timelimit\s*=\s*['"]?([\d.]+)`)

// statedTimeLimit returns the limit in seconds, wherever the package gives it, or 0.
func (k *kattisPackage) statedTimeLimit() float64 {
	stated, _ := os.ReadFile(filepath.Join(k.dir, ".timelimit"))
	if ini, _ := os.ReadFile(filepath.Join(k.dir, "domjudge-problem.ini")); stated == nil && iniTimeLimit.Match(ini) {
		stated = iniTimeLimit.FindSubmatch(ini)[1]
	}
	seconds, _ := strconv.ParseFloat(strings.TrimSpace(text.Prose(stated)), 64)
	return cmp.Or(k.Limits.Time, seconds)
}

func (k *kattisPackage) declareTimeLimit(ctx context.Context) error {
	seconds := k.statedTimeLimit()
	if seconds == 0 && !k.opts.Untimed {
		slowest, err := k.timeAccepted(ctx)
		if err != nil {
			return err
		}
		multiplier, step := cmp.Or(k.Limits.Multipliers.Accepted, 2), cmp.Or(k.Limits.Resolution, 1)
		if k.legacy {
			multiplier = cmp.Or(k.Limits.Multiplier, 5)
		}
		if slowest == 0 {
			k.notef("the package states no time limit, and no accepted submission could be timed, so the default applies")
			return nil
		}
		seconds = math.Ceil(slowest.Seconds()*multiplier/step) * step
		k.notef("the package states no time limit: %g s is the slowest accepted time on this machine, %s, times %g and rounded up", seconds, units.Duration(slowest), multiplier)
	}
	k.declareLimits(problem.Limits{Time: time.Duration(seconds * float64(time.Second))})
	return nil
}

// timeAccepted returns the slowest time of the accepted submissions that run here and pass.
func (k *kattisPackage) timeAccepted(ctx context.Context) (slowest time.Duration, err error) {
	p, err := k.declared()
	if err != nil {
		return 0, err
	}
	defer p.Close()
	p.Limits.Time = 30 * time.Second
	session, err := judge.Open(p)
	if err != nil {
		return 0, err
	}
	defer session.Close()
	for _, s := range p.Accepted {
		k.status("timing " + s.Name)
		path, err := p.Locate(s.Name)
		if err != nil {
			return 0, err
		}
		// An error means that its language is missing.
		if r, err := session.Submit(ctx, judge.Source{Path: path, Name: s.Name, Language: s.Language}, judge.Options{Skip: judge.AfterFirstFailure}); err == nil && r.Verdict == judge.AC {
			cpu, _ := r.Peak()
			slowest = max(slowest, cpu, time.Millisecond)
		}
	}
	return slowest, ctx.Err()
}
