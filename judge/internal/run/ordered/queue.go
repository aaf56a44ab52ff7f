package ordered

import "sync"

// A Queue lets jobs that come one after another overlap, and reports on them in
// that order. Only one goroutine at a time may call it, and every report runs
// inside one of those calls, so reports need no locks.
type Queue struct {
	window  int
	pending []*job // oldest first
	started int    // how many of them have work
}

// A job is one call of Go or Then.
type job struct {
	done   chan struct{} // nil for Then
	report func()

	mu       sync.Mutex
	awaited  bool
	progress func() // the latest, until the job is awaited
}

// NewQueue returns a Queue in which up to window jobs are under way or waiting to report.
func NewQueue(window int) *Queue { return &Queue{window: window} }

// Go starts work once there is room, and in its turn calls the report that it returns.
// Work may show its progress, which is passed on only while all before it have reported.
func (q *Queue) Go(work func(show func(progress func())) (report func())) {
	for q.started >= q.window {
		q.finishOldest()
	}
	j := &job{done: make(chan struct{})}
	q.pending = append(q.pending, j)
	q.started++
	go func() {
		defer close(j.done)
		j.report = work(j.show)
	}()
}

// Then calls report once all before it have reported, which may be at once.
func (q *Queue) Then(report func()) {
	if len(q.pending) == 0 {
		report()
		return
	}
	q.pending = append(q.pending, &job{report: report})
}

// Wait returns when every job has reported.
func (q *Queue) Wait() {
	for len(q.pending) > 0 {
		q.finishOldest()
	}
}

// finishOldest also makes the reports that were waiting only for that job.
func (q *Queue) finishOldest() {
	q.pending[0].await()
	q.started--
	for first := true; len(q.pending) > 0 && (first || q.pending[0].done == nil); first = false {
		j := q.pending[0]
		q.pending[0], q.pending = nil, q.pending[1:]
		j.report()
	}
}

func (j *job) show(progress func()) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.awaited {
		progress()
	} else {
		j.progress = progress
	}
}

func (j *job) await() {
	j.mu.Lock()
	j.awaited = true
	if j.progress != nil {
		j.progress()
	}
	j.mu.Unlock()
	<-j.done
}
