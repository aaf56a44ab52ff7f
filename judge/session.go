package judge

import (
	"sync"

	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// A Session judges programs on one problem. It is safe for concurrent use.
type Session struct {
	// describe is called once by each method, which then judges by that snapshot alone.
	describe func() spec.Spec
	pool     *pool.Pool
	ownsPool bool

	mu       sync.Mutex
	programs []*Program

	helpersMu sync.Mutex
	helpers   map[string]*Program // by path

	// openData opens the cache of generated cases, and closeData is set once it has.
	openData  func() (*cache.Data, error)
	closeData func()
}

// Open starts a Session with workers of its own. The caller must Close it.
func Open(p *problem.Problem) (*Session, error) {
	workers, err := pool.New(pool.Options{Jobs: pool.MaxJobs}) // the caller decides how much runs at once
	if err != nil {
		return nil, err
	}
	s := newSession(workers, func() spec.Spec { return spec.Of(p) })
	s.ownsPool = true
	return s, nil
}

// OpenIn is Open for cpjudge's own packages, whose Sessions share their workers.
//
// Deprecated: its arguments are internal to cpjudge. Use [Open].
func OpenIn(workers *pool.Pool, description spec.Spec) *Session {
	return newSession(workers, func() spec.Spec { return description })
}

func newSession(workers *pool.Pool, describe func() spec.Spec) *Session {
	s := &Session{describe: describe, pool: workers, helpers: map[string]*Program{}}
	s.openData = sync.OnceValues(func() (*cache.Data, error) {
		data, err := workers.Builder().OpenData()
		if err == nil {
			s.closeData = data.Close
		}
		return data, err
	})
	return s
}

// Close ends the Session's processes and removes its files. Nothing may be running.
func (s *Session) Close() {
	for _, p := range s.programs {
		p.built.Close()
	}
	if s.closeData != nil {
		s.closeData()
	}
	if s.ownsPool {
		s.pool.Close()
	}
}
