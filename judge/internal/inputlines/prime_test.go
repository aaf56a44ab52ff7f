package inputlines

import (
	"math/big"
	"testing"
)

func TestIsPrime(t *testing.T) {
	const foolsBases2And7 = 3_215_031_751
	for _, from := range []int64{-5, 1e9, foolsBases2And7, 1<<32 - 5000} {
		for n := from; n < from+10_000; n++ {
			if want := big.NewInt(n).ProbablyPrime(0); isPrime(n) != want {
				t.Errorf("isPrime(%d) is not %v", n, want)
			}
		}
	}
}
