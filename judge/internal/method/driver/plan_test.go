package driver

import (
	"fmt"
	"strings"
	"testing"

	"cpjudge/judge/internal/method"
	"cpjudge/judge/internal/method/signature"
)

// A planTest is a source, with "----" between the files of a folder, and what must be made of it.
type planTest struct {
	name, signature, code string
	want                  string // as describePlan has it, or a part of the error after "error: "
}

type wrapFunc func(Source, *signature.Signature) (Wrapped, error)

func checkPlans(t *testing.T, wrap wrapFunc, tests []planTest) {
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			w, err := wrapText(t, wrap, test.signature, test.code)
			if part, wantsError := strings.CutPrefix(test.want, "error: "); wantsError || err != nil {
				if !wantsError || err == nil || !strings.Contains(err.Error(), part) {
					t.Fatalf("got error %v, want %s", err, test.want)
				}
				return
			}
			if got := describePlan(w.Plan); got != test.want {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
		})
	}
}

func wrapText(t *testing.T, wrap wrapFunc, declaration, code string) (Wrapped, error) {
	sig, err := signature.Parse(declaration)
	if err != nil {
		t.Fatal(err)
	}
	src := Source{Neighbour: func(string) (string, bool) { return "", false }}
	for i, part := range strings.Split(code, "----") {
		src.Files, src.Folder = append(src.Files, File{Name: fmt.Sprint("f", i), Data: []byte(part)}), i > 0
	}
	return wrap(src, sig)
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
