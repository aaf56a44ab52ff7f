package judge_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge"
)

func TestStreams(t *testing.T) {
	t.Parallel()
	_, s := open(t, "limit output=1KiB\n"+sumCase)
	expect(t, s, shell(`read a b; echo $((a + b))`), judge.AC, "")
	expect(t, s, shell(`read a b; echo $((a * b))`), judge.WA, `^line 1, token 1: expected "5", got "6"`)
	expect(t, s, shell(`echo 5; echo aside >&2`), judge.AC, "aside")
	expect(t, s, shell(`echo 5; exit 3`), judge.RE, "exit status 3")
	expect(t, s, shell(`echo 5; kill -ABRT $$`), judge.RE, "SIGABRT")
	expect(t, s, shell(`printf '%1024s' 5`), judge.AC, "")
	expect(t, s, shell(`printf '%1025s' 5`), judge.OLE, "")
	expect(t, s, shell(`echo 5 > a.out`), judge.WA, `files output=a\.out`)
}

func TestEachCaseStartsInAnEmptyFolder(t *testing.T) {
	t.Parallel()
	_, s := open(t, "")
	const leaves = `ls -A; mkdir -p a/b; : > .hidden; echo ok`
	r := submit(t, s, obedient, judge.Options{Cases: casesOf(leaves, leaves, leaves), Jobs: 1})
	if diff := cmp.Diff("AC: AC AC AC", verdicts(r)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
