package round

import (
	"slices"
	"strings"
	"testing"
)

func TestProblemsOf(t *testing.T) {
	for _, c := range []struct{ problems, source, want string }{
		{"a b", "a.py", "a"},
		{"a b", "dir/A.cpp", "a"},
		{"A a", "A.cpp", "A"},
		{"a b", "a_slow.py", "a"},
		{"a b", "a.brute.py", "a"},
		{"a b", "a2.cpp", "a b"},
		{"a b", "ab.cpp", "a b"},
		{"a a2", "a2.cpp", "a2"},
		{"a a2", "a_2.cpp", "a a2"},
		{"two-sum b", "TwoSum.java", "two-sum"},
		{"two-sum two-sum-ii", "two_sum_ii.py", "two-sum-ii"},
		{"a", "main.cpp", "a"},
		{"a-gap b1-sum b2-sum", "A.py", "a-gap"},
		{"a-gap b1-sum b2-sum", "b2_slow.py", "b2-sum"},
		{"a a-gap", "a.py", "a"},
		{"two-sum b", "two.py", "two-sum b"},
	} {
		paths := func(names string) []string { return strings.Fields(strings.ReplaceAll(names+" ", " ", ".txtar ")) }
		if got := (Folder{Problems: paths(c.problems)}).ProblemsOf(c.source); !slices.Equal(got, paths(c.want)) {
			t.Errorf("%s among %s: got %v, want %s", c.source, c.problems, got, c.want)
		}
	}
}

func TestRoles(t *testing.T) {
	f := Folder{
		Problems: []string{"a.txtar", "checker.txtar", "gen.txtar"},
		Sources: strings.Fields("a.py a.brute.py A_gen2.py a_test.go brute.cpp brute_a.py checker.py " +
			"checker.brute.py gen.py genes.py template.cpp"),
	}
	for want, got := range map[string][]string{
		"a.py checker.py gen.py genes.py": f.Solutions(),
		"a.brute.py":                      f.Own(Reference, "a.txtar"),
		"brute.cpp":                       f.Shared(Reference),
		"b.brute.py": Folder{Problems: []string{"b-sum.txtar"}, Sources: []string{"b.brute.py"}}.
			Own(Reference, "b-sum.txtar"),
		"": f.Shared(Generator),
	} {
		if strings.Join(got, " ") != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}
