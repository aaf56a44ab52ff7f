package kattis

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/setter/expect"
	"cpjudge/judge/internal/spec/score"
)

const submissionsFile = "submissions/submissions.yaml"

// A submissionsEntry is what submissions.yaml says of the submissions that a pattern matches.
type submissionsEntry struct {
	pattern string
	requirement
	more []expect.Expectation // about its score, and about parts of the test data

	unchecked bool // it asks about a score that is not computed, or about data that is not there
}

// readSubmissions gives each submission one label, which has all the rules that apply to it.
func (k *reader) readSubmissions() error {
	entries, err := k.readEntries()
	if err != nil {
		return err
	}
	var names []string
	for _, folder := range k.programsIn("submissions") {
		if !files.IsDir(filepath.Join(k.dir, folder)) {
			k.notes.Addf("%s is left out: a submission belongs in a folder such as submissions/accepted", folder)
		}
		for _, submission := range k.programsIn(folder) {
			names = append(names, strings.TrimPrefix(submission, "submissions/"))
			embedded, err := k.programs.Embed(k.dir, submission)
			switch ext := path.Ext(submission); {
			case ext == ".h" || ext == ".hpp": // the compiler says if it was needed
			case err != nil:
				k.notes.Addf("the solution %s is left out: %v", submission, err)
			default:
				label := k.labelOf(submission, entries)
				label.Source, label.Optional = embedded, true
				k.labels = append(k.labels, label)
			}
		}
	}
	for _, entry := range entries {
		if !slices.ContainsFunc(names, func(name string) bool { return matchesPath(entry.pattern, name) }) {
			k.noteUncheckedf("submissions.yaml: %s matches no submission", entry.pattern)
		}
	}
	return nil
}

func (k *reader) readEntries() ([]submissionsEntry, error) {
	var requirements map[string]requirement
	if err := readYAML(k.dir, submissionsFile, &requirements); err != nil {
		return nil, err
	}
	var entries []submissionsEntry
	for _, pattern := range slices.Sorted(maps.Keys(requirements)) {
		entry := submissionsEntry{pattern: strings.TrimSuffix(pattern, "/"), requirement: requirements[pattern]}
		k.addScoreRules(&entry, entry.Score, "")
		for _, key := range slices.Sorted(maps.Keys(entry.Others)) {
			node := entry.Others[key]
			if key == "authors" || key == "model_solution" {
				continue
			}
			if node.Kind != yaml.MappingNode && node.Kind != yaml.AliasNode {
				k.notes.Addf("submissions.yaml: %q of %s is not used", key, pattern)
				continue
			}
			var part requirement
			if err := node.Decode(&part); err != nil {
				return nil, text.YAMLError(submissionsFile, err)
			}
			k.addPartRules(&entry, part, key)
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

// addPartRules adds what an entry asks about the test data that a pattern matches.
func (k *reader) addPartRules(entry *submissionsEntry, part requirement, pattern string) {
	for _, key := range slices.Sorted(maps.Keys(part.Others)) {
		k.notes.Addf("submissions.yaml: %q of %s is not used", pattern+": "+key, entry.pattern)
	}
	names := k.data.matching(pattern)
	if names == nil && part.Required == nil && part.Message == "" && part.Score.Want == nil {
		k.notes.Addf("submissions.yaml: %q of %s matches no test data", pattern, entry.pattern)
		entry.unchecked = true
		return
	}
	if names == nil {
		names = []string{pattern} // so that the label fails, and says why
	}
	rules := part.rules()
	for i := range rules {
		for _, name := range names {
			rules[i].Cases = append(rules[i].Cases, globEscapes.Replace(name))
		}
	}
	entry.more = append(entry.more, rules...)
	k.addScoreRules(entry, part.Score, names...)
}

// addScoreRules wants a score of each of the groups, where "" stands for the whole.
func (k *reader) addScoreRules(entry *submissionsEntry, want wantedScore, groups ...string) {
	for _, name := range groups {
		switch rule := (expect.Expectation{Score: want.Want, Group: name}); {
		case want.Want == nil:
		case k.hasScoreFor(rule):
			entry.more = append(entry.more, rule)
		default:
			k.notes.Addf("submissions.yaml: the score of %s is not checked, as none is computed for %s",
				entry.pattern, cmp.Or(name, "the package"))
			entry.unchecked = true
		}
	}
}

func (k *reader) hasScoreFor(rule expect.Expectation) bool {
	return slices.ContainsFunc(k.spec.Groups, func(g score.Group) bool { return rule.Scores(g.Name) })
}

func (k *reader) labelOf(submission string, entries []submissionsEntry) expect.Expectation {
	name := strings.TrimPrefix(submission, "submissions/")
	var (
		ofFolder, all requirement // all gathers what holds for the submission as a whole
		further       []expect.Expectation
		unchecked     bool
	)
	for _, entry := range entries {
		if !matchesPath(entry.pattern, name) {
			continue
		}
		if entry.pattern == path.Dir(name) {
			ofFolder = entry.requirement
		} else {
			further = append(further, entry.rules()...)
		}
		further = append(further, entry.more...)
		all.Language, all.Entry = cmp.Or(entry.Language, all.Language), cmp.Or(entry.Entry, all.Entry)
		all.Score, unchecked = cmp.Or(entry.Score, all.Score), unchecked || entry.unchecked
	}
	rules := k.folderRules(submission, ofFolder)
	if path.Dir(name) == "partially_accepted" && rules == nil && all.Score.Want == nil {
		rules, unchecked = append(rules, k.partialRule()), unchecked || k.spec.Groups == nil
	}
	if ofFolder.Timing == timingNever { // any other pattern opts out only its own rules
		for i := range rules {
			rules[i].Bound = expect.NoBound
		}
	}
	if k.data.ignoresSample() && rules != nil && !slices.Equal(rules[0].Want, expect.Any) {
		rules[0].Ignore = []string{"sample"}
	}
	label := joinRules(slices.Concat(rules, further, k.scoreLimits))
	label.Unchecked = unchecked || len(rules)+len(further) == 0 // as in a folder of the setter's own naming
	label.Language, label.Entry = k.languageOf(submission, all.Language), all.Entry
	return label
}

// joinRules makes one label, by which every case runs and the submission must compile.
func joinRules(rules []expect.Expectation) expect.Expectation {
	label := expect.Expectation{Want: expect.Any}
	if len(rules) > 0 && rules[0].Cases == nil {
		label, rules = rules[0], rules[1:]
	}
	if label.Want == nil && label.Every == nil {
		label.Want = expect.Any
	}
	label.And = append(label.And, rules...)
	return label
}

// languageOf returns our name for one of the format's languages, or "" where the extension should decide.
func (k *reader) languageOf(submission, code string) string {
	isOther := func(file archive.Section) bool { return path.Ext(file.Name) != ".py" }
	switch code {
	case "python3", "python3numpy":
		if slices.ContainsFunc(k.programs.FilesOf(submission), isOther) {
			return "python"
		}
		return "" // which leaves the choice of PyPy
	case "c", "cpp", "csharp", "go", "java", "javascript", "kotlin", "python2", "rust":
		return code
	}
	return ""
}
