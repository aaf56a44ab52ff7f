package weak_test

import (
	"strings"
	"testing"

	"cpjudge/judge/internal/setter/weak"
)

func TestLayoutFault(t *testing.T) {
	for _, test := range []struct{ input, model, want string }{
		{"1 -2 0 0.5\n\nab\n", "", ""},
		{"1\n+1\n", "", `has "+1" on line 2`},
		{"02\n", "", `has "02" on line 1`},
		{"-0\n", "", `has "-0" on line 1`},
		{"01\n0110\n", "", ""},
		{"1  2\n", "", "has doubled spaces on line 1"},
		{"1 2 \n", "", "has a stray space on line 1"},
		{"1\r\n", "", "has a tab or a carriage return on line 1"},
		{"#  #\n", "", ""},
		{"02 0.5\n", "02 0.500\n", ""},
		{"02 02\n", "02 2\n", `has "02" on line 1`},
		{"1\n\n", "1\n", "has nothing on line 2"},
		{"0.5\n\n", "0.50\n\n", ""},
	} {
		input, model := []byte(test.input), []byte(test.model)
		if test.model == "" {
			model = nil
		}
		if got := weak.LayoutFault(input, model, weak.HasDigitStrings(input)); got != test.want {
			t.Errorf("%q: got %q, want %q", test.input, got, test.want)
		}
	}
}

func TestWhatMayBeValidIsNoJunk(t *testing.T) {
	for input, want := range map[string]string{
		"":           "extra binary",
		"yes\n":      "empty extra binary",
		"7 8\n9 9\n": "empty extra huge huge binary",
		"2\n9 9\n":   "empty half extra huge huge binary",
	} {
		var names []string
		for _, junk := range weak.JunkInputs([]byte(input)) {
			names = append(names, junk.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%q: got %s, want %s", input, got, want)
		}
	}
}
