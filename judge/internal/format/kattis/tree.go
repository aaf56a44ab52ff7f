package kattis

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"cpjudge/judge/internal/base/files"
)

// A dataNode is a folder under data/ that holds cases, or a case.
type dataNode struct {
	name  string      // from data/, which is itself "."
	items []*dataNode // in the order in which they are judged; a case has none

	configured bool // it has a file of settings
	own        scoreSettings
	grading    legacyGrading // with all that it inherits
}

// scoreSettings are the keys of testdata.yaml and test_group.yaml that are about scores.
type scoreSettings struct {
	Legacy legacyKeys `yaml:",inline"`

	MaxScore    *maxScore `yaml:"max_score"`
	Aggregation string    `yaml:"score_aggregation"`
	RequirePass wordList  `yaml:"require_pass"`
	Static      yaml.Node `yaml:"static_validation_score"`
	// Draft has the same three keys as drafts of the format spelled them.
	Draft struct {
		MaxScore    *maxScore `yaml:"score"`
		Aggregation string    `yaml:"aggregation"`
		RequirePass wordList  `yaml:"require_pass"`
	} `yaml:"scoring"`
}

// readTree makes a tree of the cases that were read.
func (k *reader) readTree() error {
	k.data = &dataNode{name: "."}
	folders := map[string]*dataNode{".": k.data}
	var add func(n *dataNode)
	add = func(n *dataNode) {
		parent := path.Dir(n.name)
		if folders[parent] == nil {
			folders[parent] = &dataNode{name: parent}
			add(folders[parent])
		}
		folders[parent].items = append(folders[parent].items, n)
	}
	for _, c := range k.spec.Cases {
		add(&dataNode{name: c.Name})
	}
	return k.readSettings(k.data, defaultGrading)
}

func (k *reader) readSettings(n *dataNode, inherited legacyGrading) (err error) {
	if n.grading = inherited; n.isCase() {
		return nil
	}
	for _, base := range []string{"testdata.yaml", "test_group.yaml"} {
		file := path.Join("data", n.name, base)
		n.configured = n.configured || files.Exists(filepath.Join(k.dir, file))
		if err := readYAML(k.dir, file, &n.own); err != nil {
			return err
		}
	}
	s := &n.own
	s.MaxScore, s.Aggregation = cmp.Or(s.MaxScore, s.Draft.MaxScore), cmp.Or(s.Aggregation, s.Draft.Aggregation)
	s.RequirePass = append(s.RequirePass, s.Draft.RequirePass...)
	if n.grading, err = inherited.with(s.Legacy); err != nil {
		return fmt.Errorf("%s: %w", n, err)
	}
	if n.grading, err = n.grading.with(k.Grading.Legacy); err != nil {
		return fmt.Errorf("problem.yaml: %w", err)
	}
	slices.SortFunc(n.items, func(a, b *dataNode) int { return strings.Compare(a.name, b.name) })
	for _, item := range n.items {
		if err := k.readSettings(item, n.grading); err != nil {
			return err
		}
	}
	return nil
}

func (n *dataNode) String() string { return path.Join("data", n.name) }

func (n *dataNode) isCase() bool { return n.items == nil }

func (n *dataNode) isFolder() bool { return n.items != nil }

// all returns n and all that lies below it, a folder before its items.
func (n *dataNode) all() []*dataNode {
	nodes := []*dataNode{n}
	for _, item := range n.items {
		nodes = append(nodes, item.all()...)
	}
	return nodes
}

// item returns the item of that name, or nil.
func (n *dataNode) item(name string) *dataNode {
	if i := slices.IndexFunc(n.items, func(item *dataNode) bool { return item.name == name }); i >= 0 {
		return n.items[i]
	}
	return nil
}

// matching returns the folders and cases that a pattern matches, without what lies inside them.
func (n *dataNode) matching(pattern string) []string {
	var names []string
	for _, item := range n.items {
		if matchesPath(pattern, item.name) {
			names = append(names, item.name)
		} else {
			names = append(names, item.matching(pattern)...)
		}
	}
	return names
}
