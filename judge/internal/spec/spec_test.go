package spec_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"cpjudge/judge/check"
	_ "cpjudge/judge/internal/base/seeded"
	"cpjudge/judge/internal/inputlines"
	"cpjudge/judge/internal/method/signature"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/spec/setup"
	"cpjudge/judge/problem"
	"cpjudge/judge/script"
)

// archive has the programs that declarations name, and cases whose two orders differ.
const archive = "-- h.sh --\n-- it's #1.sh --\n-- 1.in --\n-- 2.in --\n-- 10.in --\n"

var sameSpec = cmp.Options{
	cmpopts.EquateEmpty(),
	cmpopts.IgnoreUnexported(problem.Case{}),
	cmpopts.IgnoreFields(problem.Helper{}, "Path"), // each problem has its own temporary folder
	cmpopts.IgnoreFields(setup.File{}, "Path"),
	cmp.Transformer("declared", check.Checker.String),
	cmp.Transformer("declared", func(d *inputlines.Description) string {
		if d == nil {
			return ""
		}
		return d.String()
	}),
	cmp.Exporter(func(t reflect.Type) bool { return t == reflect.TypeFor[signature.Signature]() }),
}

func must(t *rapid.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func declare(t *rapid.T, lines ...string) *problem.Problem {
	p, err := problem.New("p.txtar", []byte(strings.Join(lines, "\n")+"\n"+archive), nil)
	must(t, err)
	t.Cleanup(p.Close)
	must(t, script.Declare(p))
	return p
}

func oneOf(t *rapid.T, label string, choices ...string) string {
	return rapid.SampledFrom(choices).Draw(t, label)
}

var helpers = rapid.Ptr(rapid.Custom(func(t *rapid.T) problem.Helper {
	return problem.Helper{
		Name:   oneOf(t, "name", "h.sh", "it's #1.sh"),
		Kattis: rapid.Bool().Draw(t, "kattis"),
		Args:   rapid.SliceOfN(rapid.StringMatching(`[-a é'"$#&\\\[\]!]{0,4}`), 0, 2).Draw(t, "args"),
	}
}), true)

func drawChecker(t *rapid.T, only string) problem.Checker {
	c := problem.Checker{Only: only, Program: helpers.Draw(t, "program")}
	if c.Program == nil {
		words := strings.Fields(oneOf(t, "builtin", "tokens nocase", "exact", "float abs=1e-9 strict", "kattis"))
		var err error
		c.Builtin, err = check.Parse(words[0], words[1:]...)
		must(t, err)
	}
	return c
}

// scopedHelpers draws at most one for each list of patterns.
func scopedHelpers(t *rapid.T, scopes ...string) []spec.ScopedHelper {
	var drawn []spec.ScopedHelper
	for _, scope := range scopes {
		if h := helpers.Draw(t, "scoped"); h != nil {
			drawn = append(drawn, spec.ScopedHelper{Only: slices.Collect(strings.FieldsSeq(scope)), Value: h})
		}
	}
	return drawn
}

func drawSetup(t *rapid.T) setup.Setup {
	var s setup.Setup
	lines := []string{
		"passes 3", "helpers time=1.5s", "helpers memory=3GiB", "undefine ONLINE_JUDGE", "include h.sh",
		"include -lang cpp h.sh", "args a -b", "args -only 1", "args -only 2 -- -only x", "supply -own",
		"supply -only 1 -only 2 h.sh",
	}
	for _, line := range rapid.SliceOfN(rapid.SampledFrom(lines), 0, 4).Draw(t, "setup") {
		words := strings.Fields(line)
		must(t, setup.Commands[words[0]](&s, words[1:]))
	}
	return s
}

func drawSpec(t *rapid.T) spec.Spec {
	s := spec.Spec{
		Limits: problem.Limits{
			Time:   time.Duration(rapid.IntRange(1, 3_000_000).Draw(t, "time")) * time.Millisecond,
			Memory: problem.Size(rapid.Int64Range(1, 1<<39).Draw(t, "memory")),
			Output: problem.Size(rapid.Int64Range(1, 1<<39).Draw(t, "output")),
		},
		Interactor: helpers.Draw(t, "interactor"),
		Validators: scopedHelpers(t, "", "secret/*", ""),
		Setup:      drawSetup(t),
		InputFile:  oneOf(t, "input file", "", "in.txt", "a b=$c"),
		OutputFile: oneOf(t, "output file", "", "out.txt", "#"),
		Verbatim:   rapid.Bool().Draw(t, "verbatim"),
		TextOrder:  rapid.Bool().Draw(t, "text order"),
		Prefer:     strings.Fields(oneOf(t, "prefer", "", "pypy", "pypy c")),
	}
	if s.Interactor != nil {
		s.MoreInteractors = scopedHelpers(t, "1 2", "x*")
	}
	for _, only := range []string{"", "secret/*", "a b"} {
		if rapid.Bool().Draw(t, "has checker") {
			s.Checkers = append(s.Checkers, drawChecker(t, only))
		}
	}
	if declared := oneOf(t, "signature", "", "int f()", "double[][] C.f(string s, long[] a)"); declared != "" {
		var err error
		s.Signature, err = signature.Parse(declared)
		must(t, err)
	}
	if rapid.Bool().Draw(t, "has input") {
		s.Input = new(inputlines.Description)
		must(t, s.Input.AddLine("n:1..2e5", "m:1..min(n,9)"))
		must(t, s.Input.AddLine(oneOf(t, "field", "a[n]:1..1e9,sorted", "g[n][m]:[.#]")))
	}
	return s
}

func TestDeclarationsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := drawSpec(t)
		lines := want.Declarations()
		read, direct := declare(t, lines...), declare(t)
		must(t, want.Declare(direct))
		if diff := cmp.Diff(spec.Of(direct), spec.Of(read), sameSpec); diff != "" {
			t.Errorf("%q (-Declare +read):\n%s", lines, diff)
		}

		got := spec.Of(read)
		got.TextOrder = got.Cases[1].Name == "10" // a snapshot has the order in its cases
		got.Name, got.Cases = "", nil
		if diff := cmp.Diff(want, got, sameSpec); diff != "" {
			t.Errorf("%q (-want +got):\n%s", lines, diff)
		}
	})
}

func TestSnapshotIsUnchangedByLaterDeclarations(t *testing.T) {
	declarations := rapid.SliceOfNDistinct(rapid.SampledFrom([]string{
		"limit time=3s", "checker int", "checker -only 1 exact", "checker -only 2 program h.sh a",
		"data text-order", "data verbatim", "files input=a", "prefer pypy", "signature 'int f()'",
		"interactor h.sh b", "validator -kattis h.sh", "input a:1..9", "input b:1..9",
		"validator -also h.sh c", "args a", "args b", "include h.sh", "supply h.sh", "passes 2",
	}), 1, 4, rapid.ID)
	rapid.Check(t, func(t *rapid.T) {
		earlier := declarations.Draw(t, "earlier")
		p := declare(t, earlier...)
		snapshot := spec.Of(p)
		for _, later := range declarations.Draw(t, "later") {
			must(t, script.Override(p, strings.Replace(later, ":", "2:", 1))) // a field needs a name of its own
		}
		if diff := cmp.Diff(spec.Of(declare(t, earlier...)), snapshot, sameSpec); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	})
}
