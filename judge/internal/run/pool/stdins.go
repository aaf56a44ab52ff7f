package pool

import (
	"os"

	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/run/proc"
)

// stdins gives each run a new file in memory, since a program could leave flags or locks on an old one.
// Making and freeing such a file is a noticeable part of a tiny case, so both are done while a program runs.
type stdins struct {
	spare *os.File // no program has seen it
	spent *os.File // the latest program's
}

// holding returns a new file with this content.
func (s *stdins) holding(content []byte) (f *os.File, err error) {
	if f, s.spare = s.spare, nil; f == nil {
		if f, err = proc.AnonymousFile(); err != nil {
			return nil, err
		}
	}
	if _, err := f.WriteAt(content, 0); err != nil {
		_ = f.Close() // the first error is the one to tell
		return nil, err
	}
	return f, nil
}

// retire takes the stdin of a program that has just started, and prepares for the next.
func (s *stdins) retire(f *os.File, size units.Size) {
	const largestKept = 64 * units.KiB
	s.close()
	if size <= largestKept {
		s.spent = f // whoever closes a file last pays for freeing it, and that should not be the program
	} else {
		_ = f.Close()
	}
	s.spare, _ = proc.AnonymousFile() // holding tries again, and reports the error
}

// close ignores errors: the files have no names, and either may be nil.
func (s *stdins) close() {
	_, _ = s.spare.Close(), s.spent.Close()
	*s = stdins{}
}
