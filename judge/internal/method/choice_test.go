package method_test

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"cpjudge/judge/internal/base/rule/ruletest"
	"cpjudge/judge/internal/method"
	"cpjudge/judge/internal/method/driver"
	"cpjudge/judge/internal/method/signature"
)

// A choice is a source, and what must be made of it. Each file of the archives in testdata/choice is one.
// It has some of these lines, an empty line, and then the source, with "----" between the files of a folder.
//
//	signature:  the problem's, or else "? ?(int[] a)"
//	want:       the plan as describePlan has it, or "refused: " or "error: " and a part of the reason
//	writes:     a part of a generated file, with \n for a line break, or "named " and its name; there may be several
//	notes:      a part of what the plan says of its guesses
//	each:       a list with commas; the choice is made for each item, which takes the place of EACH
type choice struct {
	name, text string
	wrap       wrapper
}

type wrapper func(driver.Source, *signature.Signature) (driver.Wrapped, error)

var wrappers = map[string]wrapper{
	"java": driver.Java, "javascript": driver.JavaScript, "python": driver.Python, "rust": driver.Rust,
	"cpp": func(src driver.Source, sig *signature.Signature) (driver.Wrapped, error) {
		return driver.CPP(src, sig, nil)
	},
	"go": func(src driver.Source, sig *signature.Signature) (driver.Wrapped, error) {
		wrapped, _, err := driver.Go(src, sig, "")
		return wrapped, err
	},
}

func TestChoices(t *testing.T) {
	for _, c := range readChoices(t) {
		if err := c.check(); err != nil {
			t.Errorf("%s: %v", c.name, err)
		}
	}
}

func TestEveryRuleIsNeeded(t *testing.T) {
	var examples []ruletest.Example
	for _, c := range readChoices(t) {
		examples = append(examples, ruletest.Example{Text: c.text, Passes: func() bool { return c.check() == nil }})
	}
	for _, r := range results {
		examples = append(examples, ruletest.Example{Text: r.answer, Passes: func() bool { return r.check() == nil }})
	}
	ruletest.Hold(t, examples, "method", "method/driver", "method/signature")
}

func readChoices(t testing.TB) []choice {
	t.Helper()
	var choices []choice
	for language, wrap := range wrappers {
		archive, err := txtar.ParseFile("testdata/choice/" + language + ".txtar")
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			c := choice{name: language + "/" + file.Name, text: string(file.Data), wrap: wrap}
			var rest strings.Builder
			for line := range strings.Lines(c.text) {
				if !strings.HasPrefix(line, "each: ") {
					rest.WriteString(line)
				}
			}
			for item := range strings.SplitSeq(strings.Join(c.values("each"), ", "), ", ") {
				name := strings.TrimSuffix(c.name+"/"+item, "/")
				choices = append(choices, choice{name, strings.ReplaceAll(rest.String(), "EACH", item), wrap})
			}
		}
	}
	slices.SortFunc(choices, func(a, b choice) int { return cmp.Compare(a.name, b.name) })
	return choices
}

// values returns what follows the key on each line that has it.
func (c choice) values(key string) []string {
	head, _, _ := strings.Cut(c.text, "\n\n")
	var values []string
	for line := range strings.SplitSeq(head, "\n") {
		if value, ok := strings.CutPrefix(line, key+": "); ok {
			values = append(values, value)
		}
	}
	return values
}

func (c choice) source() driver.Source {
	_, code, _ := strings.Cut(c.text, "\n\n")
	src := driver.Source{Neighbour: func(string) (string, bool) { return "", false }}
	for i, part := range strings.Split(code, "----\n") {
		src.Files = append(src.Files, driver.File{Name: fmt.Sprint("f", i), Data: []byte(part)})
	}
	src.Folder = len(src.Files) > 1
	return src
}

func (c choice) check() error {
	wrapped, err := c.wrap(c.source(), parsed(cmp.Or(cmp.Or(c.values("signature")...), "? ?(int[] a)")))
	want := c.values("want")[0]
	if err != nil {
		kind := "error"
		if _, isRefusal := errors.AsType[*method.Refusal](err); isRefusal {
			kind = "refused"
		}
		if reason, ok := strings.CutPrefix(want, kind+": "); !ok || !strings.Contains(err.Error(), reason) {
			return fmt.Errorf("got %s: %w\nwant %s", kind, err, want)
		}
		return nil
	}
	if got := describePlan(wrapped.Plan); got != want {
		return fmt.Errorf("got %s\nwant %s", got, want)
	}
	for _, part := range c.values("notes") {
		if notes := strings.Join(wrapped.Plan.Guesses, "\n"); !strings.Contains(notes, part) {
			return fmt.Errorf("got the notes %q, want %s", notes, part)
		}
	}
	for _, part := range c.values("writes") {
		if !slices.ContainsFunc(wrapped.Files, func(f driver.File) bool {
			return strings.Contains("named "+f.Name+"\n"+string(f.Data), strings.ReplaceAll(part, `\n`, "\n"))
		}) {
			return fmt.Errorf("no file has %s", part)
		}
	}
	return nil
}

// describePlan lists the constructor, the functions and the linked types.
func describePlan(plan *method.Plan) string {
	if plan == nil {
		return "whole program"
	}
	var parts []string
	if plan.Constructor.Name != "" {
		parts = append(parts, "new"+describeParams(plan.Constructor))
	}
	for _, f := range plan.Functions {
		part := fmt.Sprintf("%v %s%s", f.Returns(), strings.TrimPrefix(f.Class+"."+f.Name, "."), describeParams(f))
		if f.Then != nil {
			part += " then " + f.Then.Name
		}
		parts = append(parts, part)
	}
	for _, k := range plan.Kinds {
		parts = append(parts, describeKind(k))
	}
	return strings.Join(parts, "; ")
}

// describeParams marks an optional one with "=".
func describeParams(f method.Function) string {
	params := make([]string, len(f.Params))
	for i, p := range f.Params {
		if params[i] = p.Type.String() + " " + p.Name; p.Optional {
			params[i] += "="
		}
	}
	return "(" + strings.Join(params, ", ") + ")"
}

// describeKind marks a type that the driver supplies with "+", and gives the links of a Node.
func describeKind(k method.NodeKind) string {
	name := string(k.Name)
	if k.Supplied {
		name = "+" + name
	}
	if k.Name != signature.Node {
		return name
	}
	var links []string
	for _, f := range k.Fields {
		if f.Role >= method.Link {
			links = append(links, f.Name)
		}
	}
	return name + "(" + strings.Join(links, " ") + ")"
}
