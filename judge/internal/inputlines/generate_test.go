package inputlines_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"cpjudge/judge/internal/inputlines"
)

// demanding descriptions have dead ends for a generator that does not look ahead.
var demanding = []string{
	"t:1..1e3;repeat t;n:1..100 k:1..n-1",
	"t:1..1e3;repeat t;n:1..2e4,sum<=2e4 k:1..n-1;a[n]:1..n",
	"t:1..1e3;repeat t;n:1..2e4,sum<=2e4 k:10..n",
	"t:1..1e4;repeat t;n:3..1e4,sum<=2e4;a[n]:1..1e18",
	"t:1..1e3;repeat t;n:1..1e4,sum<=1e4 k:1..1e9;a[n]:1..k,distinct",
	"t:1..1e3;repeat t;k:1..1e9 n:1..1e4,sum<=1e4;a[n]:1..k,distinct",
	"t:1..1e3;repeat t;n:1..2e4,sum<=2e4 q:1..2e4,sum<=2e4;tree n;repeat q u:1..n v:1..n,!=u",
	"t:1..100;repeat t;n:2..1e4,sum<=1e4 m:n-1..min(n*(n-1)/2,2e4),sum<=2e4;graph n m connected",
	"t:1..100;repeat t;m:1..1e4,sum<=1e4 n:1..1e4,sum<=1e4;graph n m",
	"n:2..1e4 m:n-1..min(n*(n-1)/2,2e4);graph n m connected w:1..2^63-1",
	"t:1..1e3;repeat t;l:1..2^63-1 r:l+1..2^63-1 x:-2^63..2^63-1,odd,!=l,!=r",
	"t:1..1e3;repeat t;n:1..1e18 k:1e17..n",
	"n:1..1e4 m:1..1e4/n;g[n][m]:[.#]",
	"t:1..1e3;repeat t;n:1..1000 m:1..1000,sum(n*m)<=2e4;g[n][m]:[01]",
	"t:1..1e3;repeat t;n:2..1000 m:2..1000,sum(n*m)<=1e4,sum(n+m)<=5000,sum<=3000;h[n][m]:0..9",
	"t:1..1e3;repeat t;n:1..5000,sum(n^2)<=25e6,even;p[n]:perm,!=i",
	"t:1..1e3;repeat t;n:1..100,sum(2^n)<=2^12",
	"t:1..1e3;repeat t;s[1..1000]:[a-z],sum(len(s)^2)<=1e5;x:-99..99,sum(x^2)<=1e4",
	"t:1..1e3;repeat t;n:1..1e3,sum<=1e4;a[n]:1..1e9,distinct,sum<=1e6",
	"repeat 300 a[3]:-9..9,sum<=5",
	"n:1..1e4 s:1..1e5;a[n]:1..1e9,sum<=s",
	"t:1..1e3;repeat t;n:1..1e4,sum<=1e4;p[n]:perm,!=i;q[n]:1..n,!=i,!=p[i]",
	"n:1..1e4;a[n]:0..9;b[n]:1..a[i];repeat n x:0..a[i] k:1..n y:1..b[k]",
	"n:1..1e4;a[n]:-9..9,!=0,even;b[n]:-1e4..1e4,odd,distinct,sorted,!=1",
	"n:1..1e4;repeat n distinct x:1..100 y:1..100",
	"t:1..50;repeat t;n:1..50 m:1..2500;repeat m distinct u:1..n v:1..n,!=u",
	"t:1..50;repeat t;n:1..1e3;repeat n distinct s[1..3]:[ab]",
	"n:1..30;repeat n*(n+1)/2 distinct l:1..n r:l..n",
	"n:1..1e4 q:1..1e4;repeat q 1 l:1..n r:l+1..n or 2 k:1..9,sum<=50 a[k]:1..n,distinct or ?",
	"repeat 1..1e4 a:0..1 b:0..1;0 0",
	"repeat 0..1e5;n:1..1e4,sum<=1e4;a[n]:1..9;end;0",
}

// The counts are worked out from what each description means.
func TestEveryValidInputIsGenerated(t *testing.T) {
	for description, want := range map[string]int{
		"n:1..4 k:1..n-1":                    1 + 2 + 3,
		"u:1..3 v:1..3,!=u":                  3 * 2,
		"x:-4..4,even,!=0":                   4,
		"n:1..4;p[n]:perm,!=i":               0 + 1 + 2 + 9,
		"a[2]:0..2;b[2]:1..a[i]":             3 * 3,
		"n:1..2;1 l:1..n r:l+1..n or 2 or ?": 2 + 3,
		"repeat 2 n:1..3 m:1..3,sum(n*m)<=4": 1 + 2*2 + 2*2 + 2*2,
		"n:1..9;repeat n distinct x:1..3":    3 + 3*2 + 3*2*1,
		"repeat 0..2 a:0..1 b:0..1;0 0":      1 + 3 + 3*3,
		"t:1..9;repeat t n:2..9,sum<=6,!=4":  4 + 4 + 1,
	} {
		d, seen := mustDescribe(t, description), map[string]bool{}
		for seed := range uint64(3000) {
			data, _, err := d.Generate(rand.New(rand.NewPCG(seed, 0)), inputlines.Size{Length: 9, Magnitude: 9})
			if err != nil {
				t.Fatal(description, ": ", err)
			}
			seen[string(data)] = true
		}
		if len(seen) != want {
			t.Errorf("%s: got %d different inputs, want %d", description, len(seen), want)
		}
	}
}

func TestDemandingDescriptionsAlwaysGenerate(t *testing.T) {
	lengths := []int64{0, 1, 5, 300, math.MaxInt64, math.MaxInt64}
	magnitudes := []int64{math.MaxInt64, 2, math.MaxInt64, 100, math.MaxInt64}
	for _, description := range demanding {
		t.Run(description, func(t *testing.T) {
			d := mustDescribe(t, description)
			for seed := range 12 {
				size := inputlines.Size{Length: lengths[seed%len(lengths)], Magnitude: magnitudes[seed%len(magnitudes)]}
				data, _, err := d.Generate(rand.New(rand.NewPCG(uint64(seed), 0)), size)
				if err == nil {
					err = d.Validate(data, false)
				}
				if err != nil {
					t.Fatalf("seed %d, %+v: %v", seed, size, err)
				}
			}
		})
	}
}
