package judge_test

import (
	"testing"

	"cpjudge/judge"
)

// asks sends the input, and wants 5 for a reply.
const asks = `cat "$1"; read reply; test "$reply" = 5 && exit 0; echo "heard '$reply'" >&2; exit 1`

func interactive(t *testing.T, declarations, interactor string) *judge.Session {
	t.Helper()
	_, s := open(t, "interactor i.sh\n"+declarations+program("i.sh", interactor)+"-- 1.in --\n2 3\n")
	return s
}

func TestInteraction(t *testing.T) {
	t.Parallel()
	s := interactive(t, "", asks)
	expect(t, s, shell(`read a b; echo $((a + b))`), judge.AC, "")
	expect(t, s, shell(`read a b; echo 6`), judge.WA, `(?s)^heard '6'.*< 2 3\n *> 6`)
	expect(t, s, shell(`read a b`), judge.WA, `^heard ''`)
	expect(t, s, shell(`read a b; echo 6; exec sleep 100`), judge.WA, `^heard '6'`)
	expect(t, s, shell(`read a b; echo 6; exit 1`), judge.WA, `^heard '6'`)
	expect(t, s, shell(`read a b; exit 3`), judge.RE, "exit status 3")
	expect(t, s, shell(`read a b; echo 5; exit 3`), judge.RE, "exit status 3")
}

func TestInteractionInDeadlock(t *testing.T) {
	t.Parallel()
	expect(t, interactive(t, "limit time=200ms\n", asks), shell(`read a; read b`), judge.TLE, "flush")
}

func TestInteractionOverTheOutputLimit(t *testing.T) {
	t.Parallel()
	s := interactive(t, "limit output=1KiB\n", `cat > /dev/null`)
	expect(t, s, shell(`printf '%2000s' 5`), judge.OLE, "")
}

func TestInteractorThatFails(t *testing.T) {
	t.Parallel()
	expect(t, interactive(t, "", `exit 3`), shell(`:`), judge.JE, `interactor i\.sh`)
	expect(t, interactive(t, "", `read reply || exit 3`), shell(`exit 1`), judge.JE, "failed first")
}

func TestCheckerAfterInteraction(t *testing.T) {
	t.Parallel()
	copies := program("i.sh", `cat > "$2"`)
	_, s := open(t, "interactor i.sh\n"+copies+sumCase)
	expect(t, s, shell(`echo 5`), judge.AC, "")
	expect(t, s, shell(`echo 6`), judge.WA, `expected "5", got "6"`)
	expect(t, s, shell(`:`), judge.AC, "") // an empty OUTFILE is not for a built-in checker

	_, s = open(t, "interactor i.sh\nchecker program c.sh\n"+copies+program("c.sh", `test -s "$2"`)+sumCase)
	expect(t, s, shell(`echo 6`), judge.AC, "")
	expect(t, s, shell(`:`), judge.WA, "")
}
