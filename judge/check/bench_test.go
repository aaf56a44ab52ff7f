package check_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"
)

// numbers prints the same 300,000 random values, of one to nine digits, in any format.
func numbers(format string, convert func(n int) any) []byte {
	r := rand.New(rand.NewPCG(1, 2))
	var data []byte
	for range 300_000 {
		n := r.IntN(1e9) >> r.IntN(30)
		data = fmt.Appendf(data, format, convert(n))
	}
	return data
}

func integers(format string) []byte {
	return numbers(format, func(n int) any { return n })
}

func reals(format string) []byte {
	return numbers(format, func(n int) any { return float64(n) / 7919 })
}

// BenchmarkCompare has a case for each fast path, whose comment names the case.
// To measure a gain, disable the path and compare the best of several runs.
func BenchmarkCompare(b *testing.B) {
	answer := integers("%d\n")
	trimmed := bytes.TrimSpace(answer)
	for _, bench := range []struct {
		name, spec     string
		output, answer []byte
	}{
		{"identical", "tokens", bytes.Clone(answer), answer},
		{"last-newline", "tokens", bytes.Clone(trimmed), answer},
		{"spaces", "tokens", integers("%d "), answer},
		{"trailing-space", "tokens", integers("%d \n"), answer},
		{"int-identical", "int", bytes.Clone(answer), answer},
		{"int-spaces", "int", integers("%d "), answer},
		{"float-digits", "float", reals("%.7f\n"), reals("%.9f\n")},
		{"float-exponent", "float", reals("%.9e\n"), reals("%.9f\n")},
	} {
		b.Run(bench.name, func(b *testing.B) {
			c := parse(b, bench.spec)
			b.SetBytes(int64(len(bench.answer)))
			for b.Loop() {
				if r, err := c.Compare(bench.output, bench.answer); err != nil || !r.OK {
					b.Fatal(r, err)
				}
			}
		})
	}
}
