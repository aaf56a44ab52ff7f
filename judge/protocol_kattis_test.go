package judge_test

import (
	"testing"

	"cpjudge/judge"
)

func TestKattisCheckerArguments(t *testing.T) {
	t.Parallel()
	checker := program("c.sh", `echo "$(cat "$1"), $(cat), $(cat "$2"), $4" > "$3judgemessage.txt"; exit 43`)
	_, s := open(t, "checker program -kattis c.sh extra\n"+checker+sumCase)
	expect(t, s, shell("echo 6"), judge.WA, "^2 3, 6, 5, extra\n")
}

func TestKattisCheckerEndings(t *testing.T) {
	t.Parallel()
	_, s := open(t, "checker program -kattis c.sh\n"+program("c.sh", "exec sh")+sumCase)
	for ending, want := range map[string]judge.Verdict{
		"exit 42": judge.AC, "exit 43": judge.WA, "exit 0": judge.JE, "exit 1": judge.JE, "kill -ABRT $$": judge.JE,
	} {
		expect(t, s, judge.Source{Command: []string{"echo", ending}}, want, "")
	}
}

func TestKattisInteractor(t *testing.T) {
	t.Parallel()
	interactor := program("i.sh", `cat "$1"; read reply; test "$reply" = "$(cat "$2")" && exit 42
echo "heard $reply" > "$3judgemessage.txt"; exit 43`)
	_, s := open(t, "interactor -kattis i.sh\n"+interactor+sumCase)
	expect(t, s, shell(`read a b; echo $((a * b))`), judge.WA, "^heard 6\n")
	expect(t, s, shell(`read a b; echo $((a + b))`), judge.AC, "^$") // the earlier message has gone
}

func TestKattisValidator(t *testing.T) {
	t.Parallel()
	_, s := open(t, "validator -kattis v.sh\n"+program("v.sh", "exec sh"))
	for ending, want := range map[string]string{
		"exit 42": "valid", "exit 43": "invalid", "exit 0": "invalid", "kill -ABRT $$": "JE",
	} {
		if got := validity(t, s, ending); got != want {
			t.Errorf("%s: got %s, want %s", ending, got, want)
		}
	}
}
