package check

import (
	"bytes"
	"math/big"
	"strconv"
)

// isNumber accepts decimal numbers only: never nan, inf, hex or 1_0, which strconv would.
func isNumber(token []byte) bool {
	i := skipSign(token, 0)
	end := skipDigits(token, i)
	digits := end - i
	if end < len(token) && token[end] == '.' {
		i = end + 1
		end = skipDigits(token, i)
		digits += end - i
	}
	if end < len(token) && token[end]|0x20 == 'e' {
		i = skipSign(token, end+1)
		end = skipDigits(token, i)
		if end == i {
			return false
		}
	}
	return digits > 0 && end == len(token)
}

func isInteger(token []byte) bool {
	i := skipSign(token, 0)
	return i < len(token) && skipDigits(token, i) == len(token)
}

func isDigit(c byte) bool { return c-'0' <= 9 }

func skipSign(data []byte, i int) int {
	if i < len(data) && (data[i] == '+' || data[i] == '-') {
		i++
	}
	return i
}

func skipDigits(data []byte, i int) int {
	for i < len(data) && isDigit(data[i]) {
		i++
	}
	return i
}

// nearest returns the float64 closest to a number, or an infinity.
func nearest(number []byte) float64 {
	f, _ := strconv.ParseFloat(string(number), 64)
	return f
}

// exactly returns a number's value, or nil if working with it would take too long.
func exactly(number []byte) *big.Rat {
	const maxDigits = 20_000
	if len(number) > maxDigits || max(exponent(number), -exponent(number)) > maxDigits {
		return nil
	}
	r, _ := new(big.Rat).SetString(string(number))
	return r
}

func exponent(number []byte) int64 {
	i := bytes.IndexAny(number, "eE")
	if i < 0 {
		return 0
	}
	e, _ := strconv.ParseInt(string(number[i+1:]), 10, 32) // saturates
	return e
}

// lastPlace returns the power of ten of a number's last written digit.
func lastPlace(number []byte) int {
	decimals := 0
	if point := bytes.IndexByte(number, '.'); point >= 0 {
		decimals = skipDigits(number, point+1) - point - 1
	}
	return int(exponent(number)) - decimals
}

// sameValue compares exactly, or as float64s if a number is too long for that.
func sameValue(a, b []byte) bool {
	if nearest(a) != nearest(b) {
		return false
	}
	x, y := exactly(a), exactly(b)
	return x == nil || y == nil || x.Cmp(y) == 0
}
