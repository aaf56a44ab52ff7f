package build

import (
	"fmt"
	"strings"
	"testing"

	"cpjudge/judge/internal/method"
	"cpjudge/judge/internal/signature"
)

// A planTest is a source, with "----" between the files of a folder, and what must be made of it.
type planTest struct {
	name, signature, code string
	want                  string // as describePlan has it, or a part of the error after "error: "
}

func checkPlans(t *testing.T, family familyName, tests []planTest) {
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			l, err := layOutText(t, family, test.signature, test.code)
			if part, wantsError := strings.CutPrefix(test.want, "error: "); wantsError || err != nil {
				if !wantsError || err == nil || !strings.Contains(err.Error(), part) {
					t.Fatalf("got error %v, want %s", err, test.want)
				}
				return
			}
			if got := describePlan(l.plan); got != test.want {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
		})
	}
}

func layOutText(t *testing.T, family familyName, declaration, code string) (layout, error) {
	sig, err := signature.Parse(declaration)
	if err != nil {
		t.Fatal(err)
	}
	src := &source{lang: &Language{Compile: words{"compiler"}}, dir: t.TempDir()}
	for i, part := range strings.Split(code, "----") {
		src.files, src.folder = append(src.files, file{name: fmt.Sprint("f", i), data: []byte(part)}), i > 0
	}
	return families[family].layOut(src, sig)
}

// describePlan marks a supplied type with "+", and an optional parameter with "=".
func describePlan(plan *method.Plan) string {
	if plan == nil {
		return "whole program"
	}
	var parts []string
	for _, f := range append([]method.Function{plan.Constructor}, plan.Functions...) {
		var params []string
		for _, p := range f.Params {
			params = append(params, p.Type.String()+" "+p.Name+map[bool]string{true: "="}[p.Optional])
		}
		switch name := strings.TrimPrefix(f.Class+"."+f.Name, "."); {
		case f.Constructor:
			parts = append(parts, fmt.Sprintf("new(%s)", strings.Join(params, ", ")))
		case name != "":
			parts = append(parts, fmt.Sprintf("%v %s(%s)", f.Returns(), name, strings.Join(params, ", ")))
		}
	}
	for _, k := range plan.Kinds {
		parts = append(parts, map[bool]string{true: "+"}[k.Supplied]+string(k.Name))
	}
	return strings.Join(parts, "; ")
}
