package judge

import (
	"os"
	"sync/atomic"

	"cpjudge/judge/internal/base/units"
)

// A relay carries one side's stdout to the other's stdin. Standing between them,
// it keeps the transcript, and spares a speaker SIGPIPE when the listener has gone.
type relay struct {
	speakerEnd, listenerEnd *os.File // for the two programs
	from, to                *os.File // the relay's own

	speaker    string
	limit      units.Size
	carried    chan struct{} // closed once the speaker has closed its end, and all is passed on
	overflowed atomic.Bool   // the speaker has said more than limit
	refused    atomic.Bool   // the listener closed its end before something that was said
}

func newRelay(speaker string, limit units.Size) (*relay, error) {
	r := &relay{speaker: speaker, limit: limit, carried: make(chan struct{})}
	var err error
	if r.from, r.speakerEnd, err = os.Pipe(); err != nil {
		return nil, err
	}
	if r.listenerEnd, r.to, err = os.Pipe(); err != nil {
		r.closeTheirEnds()
		r.close()
		return nil, err
	}
	return r, nil
}

// carry returns when the speaker has no more to say. It calls overflow if that is too much.
func (r *relay) carry(t *transcript, overflow func()) {
	defer close(r.carried)
	buffer := make([]byte, 64<<10)
	for left := r.limit; ; {
		n, err := r.from.Read(buffer)
		if err != nil {
			return
		}
		left -= units.Size(n)
		if left < 0 {
			r.overflowed.Store(true)
			overflow()
		}
		t.record(r.speaker, buffer[:n])
		if _, err := r.to.Write(buffer[:n]); err != nil {
			r.refused.Store(true)
		}
	}
}

func (r *relay) isCarried() bool {
	select {
	case <-r.carried:
		return true
	default:
		return false
	}
}

// close shows the listener the end of its input. It may be called again.
func (r *relay) close() {
	_ = r.from.Close()
	_ = r.to.Close()
}

func (r *relay) closeWhenCarried() {
	<-r.carried
	r.close()
}

// closeTheirEnds leaves the programs as the only holders of their ends.
func (r *relay) closeTheirEnds() {
	_ = r.speakerEnd.Close()
	_ = r.listenerEnd.Close()
}
