package ordered_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	_ "cpjudge/judge/internal/base/seeded"
	"cpjudge/judge/internal/run/ordered"
)

// dawdle lets other goroutines get ahead.
func dawdle(turns int) {
	for range turns {
		runtime.Gosched()
	}
}

func TestRunIsLikeALoop(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		delays := rapid.SliceOfN(rapid.IntRange(0, 30), 0, 20).Draw(t, "delays")
		jobs := rapid.IntRange(0, 5).Draw(t, "jobs")
		firstError, last := rapid.IntRange(0, 30).Draw(t, "firstError"), rapid.IntRange(0, 30).Draw(t, "last")

		var (
			want, got []int
			wantErr   error
			running   atomic.Int64
		)
		for i := 0; i < len(delays) && i <= last; i++ {
			if i == firstError {
				wantErr = fmt.Errorf("job %d", i)
				break
			}
			want = append(want, i, i*i)
		}

		work := func(_ context.Context, i int) (int, error) {
			defer running.Add(-1)
			if n := running.Add(1); jobs > 0 && n > int64(jobs) {
				t.Errorf("%d jobs run at once", n)
			}
			dawdle(delays[i])
			if i >= firstError {
				return 0, fmt.Errorf("job %d", i)
			}
			return i * i, nil
		}
		err := ordered.Run(t.Context(), len(delays), jobs, work, func(i, square int) bool {
			got = append(got, i, square)
			return i < last
		})
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("accepted (-want +got):\n%s", diff)
		}
		if fmt.Sprint(err) != fmt.Sprint(wantErr) || running.Load() != 0 {
			t.Errorf("got %v with %d jobs left running, want %v", err, running.Load(), wantErr)
		}
	})
}

func TestRunCancelsWhatIsNoLongerWanted(t *testing.T) {
	secondStarted := make(chan struct{})
	work := func(ctx context.Context, i int) (int, error) {
		if i == 0 {
			<-secondStarted
			return 0, nil
		}
		close(secondStarted)
		<-ctx.Done()
		return 0, ctx.Err()
	}
	if err := ordered.Run(t.Context(), 10, 2, work, func(int, int) bool { return false }); err != nil {
		t.Error(err)
	}
}

func TestRunReportsCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	work := func(context.Context, int) (int, error) {
		cancel()
		return 0, nil
	}
	if err := ordered.Run(ctx, 10, 1, work, func(int, int) bool { return true }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
