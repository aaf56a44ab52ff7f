package method

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"cpjudge/judge/internal/method/signature"
)

// sorted puts a list's items in order, so that two lists of doubles can be compared item by item with a tolerance.
func sorted(v signature.Value, deep bool) signature.Value {
	v.Items = slices.Clone(v.Items)
	if deep {
		for i, item := range v.Items {
			v.Items[i] = sorted(item, deep)
		}
	}
	// A rounding error in the first number of two rows must not outweigh a real difference in the second.
	slices.SortFunc(v.Items, func(a, b signature.Value) int {
		return cmp.Or(order(a, b, 2*siteError), order(a, b, 0))
	})
	return v
}

// order takes numbers for equal if they differ by no more than the slack, as an absolute or a relative error.
func order(a, b signature.Value, slack float64) int {
	if a.Kind != signature.Number || b.Kind != signature.Number {
		byItems := slices.CompareFunc(a.Items, b.Items, func(x, y signature.Value) int { return order(x, y, slack) })
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Text, b.Text), byItems)
	}
	x, _ := strconv.ParseFloat(a.Text, 64) // one that is too large is infinite
	y, _ := strconv.ParseFloat(b.Text, 64)
	if math.Abs(x-y) <= slack*max(1, math.Abs(x), math.Abs(y)) {
		return 0
	}
	return cmp.Compare(x, y)
}
