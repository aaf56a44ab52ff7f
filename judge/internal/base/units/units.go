// Package units reads and writes sizes and durations as contestants type them.
package units

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"cpjudge/judge/internal/base/lazy"
)

// Size is a number of bytes.
type Size int64

// Judges say MB and mean MiB, so every unit is a power of 1024.
const (
	KiB Size = 1 << (10 * (iota + 1))
	MiB
	GiB
	TiB
)

// The largest limits that a problem can have.
const (
	MaxSize     = TiB
	MaxDuration = time.Hour
)

// String gives the size in the largest unit that suits it, to one decimal.
func (s Size) String() string {
	unit, name := Size(1), "B"
	for _, larger := range []string{"KiB", "MiB", "GiB", "TiB"} {
		if s >= unit*1024 {
			unit, name = unit*1024, larger
		}
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", float64(s)/float64(unit)), ".0") + " " + name
}

var sizeUnits = map[string]Size{
	"b": 1, "byte": 1,
	"k": KiB, "kb": KiB, "kib": KiB, "kilobyte": KiB,
	"": MiB, "m": MiB, "mb": MiB, "mib": MiB, "megabyte": MiB,
	"g": GiB, "gb": GiB, "gib": GiB, "gigabyte": GiB,
	"t": TiB, "tb": TiB, "tib": TiB, "terabyte": TiB,
}

var durationUnits = map[string]time.Duration{
	"ms": time.Millisecond, "msec": time.Millisecond, "millisecond": time.Millisecond,
	"": time.Second, "s": time.Second, "sec": time.Second, "second": time.Second,
	"m": time.Minute, "min": time.Minute, "minute": time.Minute,
	"h": time.Hour, "hr": time.Hour, "hour": time.Hour,
}

// ParseSize reads a size such as 256MiB, 256MB or 256m. A bare number is in MiB.
func ParseSize(s string) (Size, error) {
	size, err := parse(s, sizeUnits, "a size, such as 256MiB or 64KiB")
	if err == nil && size > float64(MaxSize) {
		return 0, fmt.Errorf("%q is over the largest size, %v (a bare number is in MiB)", s, MaxSize)
	}
	return Size(size), err
}

// ParseDuration reads a duration such as 2s or 2000ms. A bare number is in seconds.
func ParseDuration(s string) (time.Duration, error) {
	d, err := parse(s, durationUnits, "a duration, such as 2s or 500ms")
	if err != nil {
		return 0, err
	}
	if bare, err := strconv.ParseFloat(s, 64); err == nil && bare >= 100 {
		return 0, fmt.Errorf("%q needs a unit: write %[1]sms or %[1]ss", s)
	}
	if d > float64(MaxDuration) {
		return 0, fmt.Errorf("%q is over the longest time, one hour", s)
	}
	return time.Duration(d), nil
}

var quantity = lazy.Regexp(`^(\d+\.?\d*|\.\d+)\s*([a-z]*)$`)

func parse[U ~int64](s string, units map[string]U, kind string) (float64, error) {
	if strings.Contains(s, ",") {
		return 0, fmt.Errorf("%q has a comma, which could mark decimals or thousands: use a point, or no separator", s)
	}
	if m := quantity().FindStringSubmatch(strings.ToLower(strings.TrimSpace(s))); m != nil {
		unit, known := units[m[2]]
		if !known && len(m[2]) > 3 {
			unit, known = units[strings.TrimSuffix(m[2], "s")]
		}
		if number, err := strconv.ParseFloat(m[1], 64); known && err == nil {
			if number*float64(unit) < 1 {
				return 0, fmt.Errorf("%q must be more than zero", s)
			}
			return math.Round(number * float64(unit)), nil
		}
	}
	return 0, fmt.Errorf("%q is not %s", s, kind)
}

// Duration writes a measured time to the precision that a person can use.
func Duration(d time.Duration) string {
	if d.Round(time.Millisecond) < time.Second {
		return fmt.Sprintf("%d ms", d.Round(time.Millisecond).Milliseconds())
	}
	return strconv.FormatFloat(float64(d.Round(10*time.Millisecond).Milliseconds())/1000, 'f', -1, 64) + " s"
}

// ExactDuration writes d as ParseDuration reads it, to the microsecond.
func ExactDuration(d time.Duration) string {
	return strconv.FormatFloat(d.Round(time.Microsecond).Seconds(), 'f', -1, 64) + "s"
}

// ExactSize writes s as ParseSize reads it.
func ExactSize(s Size) string {
	return strconv.FormatFloat(float64(s)/float64(MiB), 'f', -1, 64) + "MiB"
}
