package ordered_test

import (
	"slices"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"cpjudge/judge/internal/run/ordered"
)

func TestQueueReportsInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		window := rapid.IntRange(1, 4).Draw(t, "window")
		calls := rapid.SliceOfN(rapid.SampledFrom([]string{"Go", "Go", "Go", "Then", "Wait"}), 0, 30).Draw(t, "calls")
		var (
			want, got  []int // without a lock, since reports and progress need none
			unreported atomic.Int64
		)
		q := ordered.NewQueue(window)
		for i, call := range append(calls, "Wait") {
			switch call {
			case "Go":
				delay := rapid.IntRange(0, 30).Draw(t, "delay")
				want = append(want, i, i)
				q.Go(func(show func(func())) func() {
					if n := unreported.Add(1); n > int64(window) {
						t.Errorf("%d jobs are under way", n)
					}
					dawdle(delay)
					show(func() { got = append(got, i) })
					return func() {
						unreported.Add(-1)
						got = append(got, i)
					}
				})
			case "Then":
				want = append(want, i)
				q.Then(func() { got = append(got, i) })
			case "Wait":
				q.Wait()
				if diff := cmp.Diff(want, got); diff != "" {
					t.Fatalf("progress and reports (-want +got):\n%s", diff)
				}
			}
		}
	})
}

func TestQueueOverlapsJobsAndHoldsProgressBack(t *testing.T) {
	var got []string
	say := func(what string) func() { return func() { got = append(got, what) } }
	secondShown := make(chan struct{})
	q := ordered.NewQueue(2)
	q.Then(say("at once"))
	if !slices.Contains(got, "at once") {
		t.Error("Then waited, with nothing before it")
	}
	q.Go(func(func(func())) func() {
		<-secondShown
		return say("first")
	})
	q.Go(func(show func(func())) func() {
		show(say("stale progress"))
		show(say("latest progress"))
		close(secondShown)
		return say("second")
	})
	q.Wait()
	if diff := cmp.Diff([]string{"at once", "first", "latest progress", "second"}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
