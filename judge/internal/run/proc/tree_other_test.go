//go:build !linux || portable

package proc

import (
	"testing"
	"time"

	"cpjudge/judge/internal/base/units"
)

func TestListing(t *testing.T) {
	all := parseListing("  10  1  10 Ss  1024  61:02.50\n  11  10  11 R+  2048 01:01:02\n 12 11 11 S 0 0:00.00\n" +
		" 20 21 20 S 0 0:00.00\n 21 20 20 S 0 0:00.00\nnoise\n")
	for pid, want := range map[int]process{
		10: {1, 10, "Ss", units.MiB, 3662500 * time.Millisecond},
		11: {10, 11, "R+", 2 * units.MiB, 3662 * time.Second},
	} {
		if all[pid] != want {
			t.Errorf("process %d is %+v, want %+v", pid, all[pid], want)
		}
	}
	for pid, want := range map[int]bool{10: false, 11: true, 12: true, 20: false, 99: false} {
		if all.descends(pid, 10) != want {
			t.Errorf("that %d descends from 10 should be %v", pid, want)
		}
	}
}
