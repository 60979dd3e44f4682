package detmath

import (
	"math"
	"math/bits"
)

// Pow returns x^y, with C's results for special values.
func Pow(x, y float64) float64 {
	switch {
	case y == 0 || x == 1:
		return 1
	case math.IsNaN(x) || math.IsNaN(y):
		return math.NaN()
	case y == 2:
		return float64(x * x)
	case !math.Signbit(x):
		return positivePow(x, y)
	}
	if y != math.Floor(y) {
		if x != 0 && finite(x) {
			return math.NaN()
		}
	} else if math.Abs(y) < 1<<53 && int64(y)&1 == 1 {
		return -positivePow(-x, y)
	}
	return positivePow(-x, y)
}

// positivePow is x^y for x >= 0 and y != 0.
func positivePow(x, y float64) float64 {
	switch {
	case y == 1 || x == 1:
		return x
	case y == 0.5:
		return math.Sqrt(x)
	case y == -1:
		return 1 / x
	case x == 0 || !finite(x) || math.Abs(y) > 0x1p70:
		if (x > 1) == (y > 0) {
			return math.Inf(1)
		}
		return 0
	}
	if whole, n := nearest(y); whole == y && math.Abs(y) <= 32 && x > 0x1p-28 && x < 0x1p28 {
		return smallPow(x, int(n))
	}
	return roundedExp(logarithm(x).mul(wide{hi: y}))
}

// smallPow is x^n by squaring, for n != 0 and a result well inside float64's range.
func smallPow(x float64, n int) float64 {
	count := uint(max(n, -n))
	result := wide{hi: x}
	for bit := bits.Len(count) - 2; bit >= 0; bit-- {
		result = result.mul(result)
		if count>>bit&1 == 1 {
			result = result.mul(wide{hi: x})
		}
	}
	if n < 0 {
		result = one.div(result)
	}
	return result.hi
}
