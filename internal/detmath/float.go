package detmath

import "math"

const signBit = 1 << 63

// rounder is so large that adding it rounds away any fraction, and leaves the
// integer in the low bits of the sum.
const rounder = 0x1.8p52

// nearest rounds x, which must be below 2^51, to an integer with ties to even.
func nearest(x float64) (float64, int64) {
	shifted := x + rounder
	return shifted - rounder, int64(math.Float64bits(shifted) - math.Float64bits(rounder))
}

// exponent is floor(log2 |x|) for a normal x, -1023 for zero and subnormals,
// and 1024 for infinities and NaN.
func exponent(x float64) int {
	return int(math.Float64bits(x)>>52&0x7ff) - 1023
}

// scale is x * 2^n.
func scale(x float64, n int) float64 {
	if n < -1022 || n > 1023 {
		return math.Ldexp(x, n)
	}
	return float64(x * math.Float64frombits(uint64(n+1023)<<52))
}

func finite(x float64) bool {
	return math.Abs(x) <= math.MaxFloat64
}

// polynomial is c[0] + c[1]*x + c[2]*x^2 + ..., by Horner's rule.
func polynomial(x float64, c []float64) float64 {
	total := c[len(c)-1]
	for i := len(c) - 2; i >= 0; i-- {
		total = float64(total*x) + c[i]
	}
	return total
}
