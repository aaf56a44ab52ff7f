package judge_test

import (
	"errors"
	"testing"

	"cpjudge/judge"
	"cpjudge/judge/problem"
)

func TestTestlibCheckerArguments(t *testing.T) {
	t.Parallel()
	checker := program("c.sh", `echo "$(cat "$1"), $(cat "$2"), $(cat "$3"), $4" >&2; exit 1`)
	_, s := open(t, "checker program c.sh extra\n"+checker+sumCase)
	expect(t, s, shell("echo 6"), judge.WA, "^2 3, 6, 5, extra\n")
}

func TestTestlibCheckerEndings(t *testing.T) {
	t.Parallel()
	_, s := open(t, "checker program c.sh\n"+program("c.sh", `. "$2"`)+sumCase)
	for ending, want := range map[string]judge.Verdict{
		"exit 0": judge.AC, "exit 1": judge.WA, "exit 2": judge.WA,
		"exit 3": judge.JE, "exit 42": judge.JE, "kill -ABRT $$": judge.JE,
	} {
		expect(t, s, judge.Source{Command: []string{"echo", ending}}, want, "")
	}
}

// validity tells what a validator's ending means. The validator must run its input.
func validity(t *testing.T, s *judge.Session, ending string) string {
	t.Helper()
	err := s.Validate(t.Context(), problem.Data{Bytes: []byte(ending + "\n")})
	if _, ok := errors.AsType[*judge.InvalidError](err); ok {
		return "invalid"
	}
	if failure, ok := errors.AsType[*judge.Failure](err); ok {
		return failure.Verdict.String()
	}
	must(t, err)
	return "valid"
}

func TestTestlibValidator(t *testing.T) {
	t.Parallel()
	_, s := open(t, "validator v.sh\n"+program("v.sh", "exec sh"))
	for ending, want := range map[string]string{
		"exit 0": "valid", "exit 1": "invalid", "exit 3": "invalid", "exit 2": "JE", "kill -ABRT $$": "JE",
	} {
		if got := validity(t, s, ending); got != want {
			t.Errorf("%s: got %s, want %s", ending, got, want)
		}
	}
}
