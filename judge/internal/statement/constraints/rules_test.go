package constraints

import (
	"go/ast"
	"go/constant"
	goparser "go/parser"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cpjudge/judge/internal/base/rule"
	"cpjudge/judge/internal/base/rule/ruletest"
)

// Each form, pattern and word of a table is switched off in turn, and some statement must then be read wrongly.
func TestEveryRuleIsNeeded(t *testing.T) {
	declared := map[form]bool{}
	for _, forms := range rules {
		for _, f := range forms() {
			declared[f] = true
		}
	}
	for _, f := range formsInSource(t) {
		if !declared[f] {
			rule.New(f)
		}
	}
	var examples []ruletest.Example
	for _, s := range loadStatements(t) {
		passes := func() bool { return slices.Equal(shown(s.read()), shown(s.want)) }
		examples = append(examples, ruletest.Example{Text: s.text, Passes: passes})
	}
	for sentence, isHole := range holes {
		passes := func() bool { return Doubt{Sentence: sentence}.IsHole() == isHole }
		examples = append(examples, ruletest.Example{Text: sentence, Passes: passes})
	}
	ruletest.Hold(t, examples, "statement/constraints")
}

// A misspelt rule in an optional part of a form could escape the statements.
func TestEveryRuleExists(t *testing.T) {
	builtIn := []string{"BOUND", "ALPHABET", "NAME", "WORD", "QUOTED"}
	endsWord := func(r rune) bool { return strings.ContainsRune(" |?.", r) }
	for _, f := range formsInSource(t) {
		for word := range strings.FieldsFuncSeq(f.text(), endsWord) {
			if word[0] >= 'A' && word[0] <= 'Z' && rules[word] == nil && !slices.Contains(builtIn, word) {
				t.Errorf("%q: there is no rule %s", f, word)
			}
		}
	}
}

// formsInSource returns each constant of type form, whether it is in a table or written where it is used.
func formsInSource(t *testing.T) []form {
	t.Helper()
	paths, err := filepath.Glob("*.go")
	if err != nil {
		t.Fatal(err)
	}
	var (
		positions = token.NewFileSet()
		files     []*ast.File
	)
	for _, path := range slices.DeleteFunc(paths, func(p string) bool { return strings.HasSuffix(p, "_test.go") }) {
		file, err := goparser.ParseFile(positions, path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	// Imports are not loaded, which would be slow. The errors that follow from that are of no interest.
	info := types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	pkg, _ := (&types.Config{Error: func(error) {}}).Check("constraints", positions, files, &info)
	found := map[form]bool{}
	for _, file := range files {
		ast.Inspect(file, func(node ast.Node) bool {
			e, _ := node.(ast.Expr)
			typed := info.Types[e]
			isForm := typed.Value != nil && typed.Type == pkg.Scope().Lookup("form").Type()
			if isForm {
				found[form(constant.StringVal(typed.Value))] = true
			}
			return !isForm // the parts of a+b are no forms
		})
	}
	if !found[comparison] {
		t.Fatalf("found only these forms: %v", found)
	}
	return slices.Sorted(maps.Keys(found))
}
