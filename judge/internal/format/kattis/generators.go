package kattis

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"cpjudge/judge/internal/setter/audit"
	"cpjudge/judge/problem"
)

const generatorsFile = "generators/generators.yaml"

// planRequirements asks for every answer, for secret cases, and for all that BAPCtools would generate.
func (k *reader) planRequirements(tests []test) {
	var cases, examples []problem.Case
	for _, t := range tests {
		if t.isExample {
			examples = append(examples, problem.Case{Name: t.stored})
		} else {
			cases = append(cases, problem.Case{Name: t.stored})
		}
	}
	var root yaml.Node
	if err := readYAML(k.dir, generatorsFile, &root); err != nil {
		k.noteUncheckedf("whether all cases were generated is not known: %v", err)
	}
	var unmet []audit.Requirement
	for _, folder := range k.listed("", &root).members {
		if folder.Cases == "sample" || folder.Cases == "secret" {
			unmet = append(unmet, folder.unmet(cases)...)
		} else if folder.unmet(examples) != nil {
			k.noteUncheckedf("%s lists examples that data/%s does not hold", generatorsFile, folder.Cases)
		}
	}
	if unmet != nil {
		k.notes.Addf("%s lists cases that data/ does not hold: generate them first", generatorsFile)
	}
	secret := audit.Requirement{Cases: "secret", Count: 1}
	isOfSecret := func(r audit.Requirement) bool { return strings.HasPrefix(r.Cases, secret.Cases) }
	if secret.Unmet(cases) != nil && !slices.ContainsFunc(unmet, isOfSecret) {
		unmet = append(unmet, secret)
	}
	k.plan.Requirements = append(unmet, audit.Requirement{})
}

// A listing is a folder or a case in generators.yaml, with the least number of cases that it makes.
type listing struct {
	audit.Requirement
	members []listing
}

// unmet returns what is missing, as closely as can be told. A folder with no case at all is named alone.
func (l listing) unmet(cases []problem.Case) (unmet []audit.Requirement) {
	found := l.Matching(cases)
	if found > 0 {
		for _, member := range l.members {
			unmet = append(unmet, member.unmet(cases)...)
		}
	}
	if unmet == nil && found < l.Count {
		return []audit.Requirement{l.Requirement}
	}
	return unmet
}

// listed reads the entry whose files match a pattern. Numbers differ among
// the versions of BAPCtools, so the patterns leave them open.
func (k *reader) listed(pattern string, entry *yaml.Node) listing {
	l := listing{Requirement: audit.Requirement{Cases: pattern}}
	keys := map[string]*yaml.Node{}
	for _, pair := range pairsIn(entry) {
		keys[pair[0].Value] = pair[1]
	}
	if entry.Kind == yaml.ScalarNode || keys["generate"] != nil || keys["in"] != nil ||
		keys["copy"] != nil && k.has(path.Join("generators", keys["copy"].Value+".in")) {
		if l.Count = countIn(keys["count"]); keys["count"] != nil {
			l.Cases = strings.TrimSuffix(pattern, "*") + "*"
		}
		return l
	}
	data := keys["data"]
	for _, pair := range pairsIn(data) {
		name := pair[0].Value
		if pair[0].ShortTag() == "!!null" {
			name = ""
		}
		if name = globEscapes.Replace(name); data.Kind == yaml.SequenceNode {
			name = strings.TrimSuffix("[0-9]*-"+name, "-")
		}
		member := k.listed(path.Join(pattern, name), pair[1])
		l.members, l.Count = append(l.members, member), l.Count+member.Count
	}
	if included := keys["include"]; included != nil && len(included.Content) > 0 {
		l.Count++
	}
	return l
}

// pairsIn returns the keys and values of a map, or of all the maps in a list or a document.
func pairsIn(node *yaml.Node) (pairs [][2]*yaml.Node) {
	switch {
	case node == nil:
	case node.Kind == yaml.MappingNode:
		for pair := range slices.Chunk(node.Content, 2) {
			pairs = append(pairs, [2]*yaml.Node(pair))
		}
	default:
		for _, item := range node.Content {
			pairs = append(pairs, pairsIn(item)...)
		}
	}
	return pairs
}

// countIn reads a number, a list of numbers, or a range such as 1..=5.
func countIn(count *yaml.Node) int {
	var n, first, last int
	if count == nil {
		return 1
	}
	if _, err := fmt.Sscanf(count.Value, "%d..=%d", &first, &last); err == nil {
		n = last - first + 1
	} else if count.Decode(&n) != nil {
		n = len(count.Content)
	}
	return max(n, 1)
}
