package build

import (
	"slices"
	"testing"
)

func TestOnlyMacOSLinksForAStack(t *testing.T) {
	for _, c := range []struct {
		family familyName
		system string
		want   bool
	}{{"cpp", "darwin", true}, {"c", "darwin", true}, {"go", "darwin", false}, {"cpp", "linux", false}} {
		flags := (&Language{Family: c.family}).stackFlags(c.system)
		if slices.Contains(flags, "-Wl,-stack_size,0x20000000") != c.want {
			t.Errorf("%s on %s gets %q", c.family, c.system, flags)
		}
	}
}
