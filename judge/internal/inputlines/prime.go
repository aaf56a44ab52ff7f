package inputlines

import "math/big"

// isPrime is exact. Values of the usual size get a test in machine words, since a rule may ask of each in a long list.
func isPrime(n int64) bool {
	if n >= 1<<32 {
		return big.NewInt(n).ProbablyPrime(0) // which makes no mistake below 2^64
	}
	for _, p := range []int64{2, 3, 5, 7, 11, 13, 61} {
		if n < 2 || n%p == 0 {
			return n == p
		}
	}
	// No composite below 2^32 passes the Miller-Rabin test for all three bases.
	return passesMillerRabin(uint64(n), 2) && passesMillerRabin(uint64(n), 7) && passesMillerRabin(uint64(n), 61)
}

func passesMillerRabin(n, base uint64) bool {
	odd := n - 1
	for odd%2 == 0 {
		odd /= 2
	}
	x := uint64(1)
	for exponent := odd; exponent > 0; exponent /= 2 {
		if exponent%2 == 1 {
			x = x * base % n
		}
		base = base * base % n
	}
	if x == 1 {
		return true
	}
	for exponent := odd; exponent < n-1; exponent *= 2 {
		if x == n-1 {
			return true
		}
		x = x * x % n
	}
	return false
}
