package check_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/check"
)

func parse(t failer, spec string) check.Checker {
	words := strings.Fields(spec)
	c, err := check.Parse(words[0], words[1:]...)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestVerdicts(t *testing.T) {
	long := strings.Repeat("9", 400)
	for _, test := range []struct {
		spec, answer, output string
		ok                   bool
	}{
		{"tokens", "1\n", "1\r\n", true},
		{"tokens", "1\r\n", "1 \n\n", true},
		{"tokens", "1 2", "12", false},
		{"tokens", "", "\n", true},
		{"tokens", "\xff", "\xff\n", true},
		{"tokens", "YES", "yes", false},
		{"tokens nocase", "YES", "yes", true},
		{"tokens nocase", "[", "{", false},
		{"lines", "1\n", "1 \r\n\n", true},
		{"lines", " *\n", "*\n", false},
		{"lines", "a\n\nb\n", "a\nb\n", false},
		{"exact", "1\n", "1\r\n", false},
		{"exact", "1\n", "1", false},
		{"int", long, long + "\n", true},
		{"int", "25", "25.0", false},
		{"int", "25", "+25", false},
		{"int", "25", "025", false},
		{"int", "0", "-0", false},
		{"float abs=1e-6", "0.5", "0.500001", true},
		{"float abs=1e-6", "0.5", "0.499999", true},
		{"float abs=1e-6", "0.5", "5.00001e-1", true},
		{"float abs=1e-6", "0.5", "0.5000010000000000000000001", false},
		{"float abs=1e-6 strict", "0.5", "0.500001", false},
		{"float abs=1e-6 strict", "0.5", "0.5000009999999999999999999", true},
		{"float rel=1e-9 strict", "0", "-0.0", true},
		{"float rel=1e-9", "1.16e-13", "0", false},
		{"float abs=1e-6", "0.5", "nan", false},
		{"float abs=1e-6", "0.5", "inf", false},
		{"float abs=1e-6", "10", "1_0", false},
		{"float abs=1e-6", "16", "0x10", false},
		{"float abs=1e-6", "5 7 0 100 0.5 5", "+5 007 -0 1e2 .5 5.", true},
		{"float abs=1e-6", "9007199254740993", "9007199254740992", false},
		{"float rel=1e-6", "1e400", "1.0000001e400", true},
		{"float rel=1e-6", "1e400", "2e400", false},
		{"float rel=1e-6", "1", "1e99999999999", false},
		{"float rel=1e-6 exact-ints", "1000000007", "1000000008", false},
		{"float", "Case 0.5", "case 0.5", false},
		{"kattis", "Yes\f1", "yES\v1", true},
		{"kattis case_sensitive", "Yes", "yes", false},
		{"kattis", "1.0", "1.00", false},
		{"kattis space_change_sensitive", "a b\n", "A b\n", true},
		{"kattis space_change_sensitive", "a b\n", "a b", false},
		{"kattis space_change_sensitive float_tolerance 0.1", "1 2\n", "1.0 2.05\n", true},
		{"kattis float_tolerance 1e-6", "0.5", "0.500001", false},
		{"kattis float_tolerance 1e-6", "1000000007", "1000000008", true},
		{"kattis float_tolerance 1e-6", "16", "0x10", false},
		{"kattis float_tolerance 1e-6", "1e", "1E", true},
		{"kattis float_absolute_tolerance 1e-6", "1000000007", "1000000008", false},
		{"kattis float_relative_tolerance 1e-6", "0", "1e-9", false},
	} {
		r, err := parse(t, test.spec).Compare([]byte(test.output), []byte(test.answer))
		if err != nil || r.OK != test.ok {
			t.Errorf("%s: output %q for answer %q: %+v, %v; want OK=%v",
				test.spec, test.output, test.answer, r, err, test.ok)
		}
	}
}

func TestExplanations(t *testing.T) {
	for _, test := range []struct{ spec, answer, output, message, note string }{
		{"tokens", "1\n2 3\n", "1\n2 4\n", `line 2, token 2: expected "3", got "4"`, ""},
		{"tokens", "\xff", "\xfe", `line 1, token 1: expected "\xff", got "\xfe"`, ""},
		{"tokens", "1 2", "1", `line 1, token 2: expected "2", got the end of the output`, ""},
		{"tokens", "1", "", `line 1, token 1: expected "1", got no output`, ""},
		{
			"tokens", "1", "1\n\x1b[2J",
			`line 2, token 1: expected the end of the output, got "\x1b[2J"`,
			"",
		},
		{
			"tokens", "YES", "Yes",
			`line 1, token 1: expected "YES", got "Yes"`,
			"only letter case differs",
		},
		{
			"tokens", "0.33", "0.3333",
			`line 1, token 1: expected "0.33", got "0.3333"`,
			"only precision differs: if the problem allows an error, declare checker float",
		},
		{
			"exact", "1\n", "1 \n",
			`line 1, column 2: expected "1\n", got "1 \n"`,
			"only whitespace differs",
		},
		{"lines", "a\nb\n", "a\n", `line 2, column 1: expected "b", got the end of the output`, ""},
		{
			"int", "25", "25.0",
			`line 1, token 1: expected "25", got "25.0", which is not a canonical integer`,
			"the value is right, and only the way it is written differs",
		},
		{
			"float abs=1e-6", "0.1875", "0.19",
			`line 1, token 1: expected "0.1875", got "0.19" (absolute error 0.0025 against tolerance 1e-6)`,
			"only precision differs: print more digits",
		},
		{
			"float rel=1e-6", "1000000007", "1000000008",
			"",
			`the tolerance let "1000000008" pass for the integer "1000000007" on line 1; ` +
				`exact-ints would refuse it`,
		},
	} {
		r, err := parse(t, test.spec).Compare([]byte(test.output), []byte(test.answer))
		diff := cmp.Diff([]string{test.message, test.note}, []string{r.Message, r.Note})
		if diff != "" || err != nil {
			t.Errorf("%s: output %q: %v\n%s", test.spec, test.output, err, diff)
		}
	}
}

func TestUnreadableAnswerIsAnError(t *testing.T) {
	for _, answer := range []string{"1\n25.0", "1\n007", "1\n-", "1\n-0 ", "1 2 3 4 5 6 7\n8-9"} {
		_, err := parse(t, "int").Compare([]byte(answer), []byte(answer))
		if err == nil || !strings.Contains(err.Error(), "line 2") {
			t.Errorf("answer %q: got error %v, want one that names line 2", answer, err)
		}
	}
}

func TestBadSpecs(t *testing.T) {
	for spec, want := range map[string]string{
		"flaot":                  "unknown checker",
		"int nocase":             "takes none",
		"float abs=0,001":        "comma",
		"float abs=-1":           "from 0 up",
		"float rel=nan":          "from 0 up",
		"kattis float_tolerance": "needs a number",
		"kattis float_tolerance 1 float_absolute_tolerance 1": "twice",
	} {
		words := strings.Fields(spec)
		_, err := check.Parse(words[0], words[1:]...)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got error %v, want %q", spec, err, want)
		}
	}
}
