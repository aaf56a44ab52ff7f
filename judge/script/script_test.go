package script_test

import (
	"regexp"
	"testing"

	"cpjudge/judge/problem"
	"cpjudge/judge/script"
)

var located = regexp.MustCompile(`^p\.txtar:\d+: `)

// FuzzDeclare checks that any problem file is declared, or refused with its line.
func FuzzDeclare(f *testing.F) {
	f.Add("limit time = 2 s\n[linux] checker -only a float abs=1\ninput 'g[2][2]:[.#]'\n" +
		"signature 'int f()'\njudge -want WA a\n-- 1.in --\n")
	f.Add("[short] limit\n")
	f.Add("[linux]\n! \n")
	f.Fuzz(func(t *testing.T, file string) {
		if regexp.MustCompile(`cases|net`).MatchString(file) {
			return // these look outside the file
		}
		p, err := problem.New("p.txtar", []byte(file), nil)
		if err == nil {
			defer p.Close()
			err = script.Declare(p)
		}
		if err != nil && !located.MatchString(err.Error()) {
			t.Errorf("the error has no line: %v", err)
		}
	})
}
