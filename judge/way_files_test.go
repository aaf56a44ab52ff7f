package judge_test

import (
	"testing"

	"cpjudge/judge"
)

func TestNamedFiles(t *testing.T) {
	t.Parallel()
	_, s := open(t, "limit output=1KiB\nfiles input=sum.in output=sum.out\n"+sumCase)
	expect(t, s, shell(`read a b < sum.in; echo $((a + b)) > sum.out; echo aside`), judge.AC, "aside")
	expect(t, s, shell(`echo 5`), judge.WA, `sum\.out`)
	expect(t, s, shell(`echo 6 > sum.out`), judge.WA, `expected "5", got "6"`)
	expect(t, s, shell(`read a b && echo 5 > sum.out`), judge.RE, "") // stdin is empty
	expect(t, s, shell(`echo 5 > other; ln -s other sum.out`), judge.WA, `sum\.out`)
	expect(t, s, shell(`printf '%2000s' 5 > sum.out`), judge.OLE, "")
}

func TestOneNamedFile(t *testing.T) {
	t.Parallel()
	_, s := open(t, "files input=sum.in\n"+sumCase)
	expect(t, s, shell(`read a b < sum.in; echo $((a + b))`), judge.AC, "")
	_, s = open(t, "files output=sum.out\n"+sumCase)
	expect(t, s, shell(`read a b; echo $((a + b)) > sum.out`), judge.AC, "")
}
