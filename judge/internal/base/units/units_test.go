package units

import (
	"testing"
	"time"
)

func TestLimitsAsPeopleTypeThem(t *testing.T) {
	for _, s := range []string{"2", "2s", "2.0", "2000ms", "2 seconds", "2 SEC"} {
		if got, err := ParseDuration(s); got != 2*time.Second {
			t.Errorf("ParseDuration(%q) = %v, %v", s, got, err)
		}
	}
	for _, s := range []string{"256", "256m", "256MB", "256MiB", "256 megabytes", "0.25g", "262144k", "268435456B"} {
		if got, err := ParseSize(s); got != 256<<20 {
			t.Errorf("ParseSize(%q) = %v, %v", s, got, err)
		}
	}
	for _, s := range []string{"", "0", "-1", "1,5", "1e9", "2x", "268435456"} {
		_, sizeErr := ParseSize(s)
		if _, err := ParseDuration(s); err == nil || sizeErr == nil {
			t.Errorf("%q is accepted", s)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("1.5 m")
	f.Fuzz(func(t *testing.T, s string) {
		if size, err := ParseSize(s); err == nil && (size < 1 || size > MaxSize) {
			t.Errorf("size %d", size)
		}
		if d, err := ParseDuration(s); err == nil && (d < 1 || d > MaxDuration) {
			t.Errorf("duration %d", d)
		}
	})
}
