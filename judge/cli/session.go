package cli

import (
	"cpjudge/judge"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/spec"
)

// openSession is for a command that needs one Session, with workers of its own. The caller must call done.
func openSession(d spec.Spec, opts pool.Options) (session *judge.Session, done func(), err error) {
	workers, err := pool.New(opts)
	if err != nil {
		return nil, nil, err
	}
	session = judge.OpenIn(workers, d)
	return session, func() {
		session.Close()
		workers.Close()
	}, nil
}
