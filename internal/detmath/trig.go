package detmath

import (
	"math"
	"math/bits"
)

const piHi = 0x1.921fb54442d18p1

var (
	pi     = wide{piHi, math.Pi - piHi}
	halfPi = wide{piHi / 2, (math.Pi - piHi) / 2}
)

// Below tiny, an odd function with slope 1 at zero rounds to its argument.
const tiny = 0x1p-27

// Chebyshev fits in r^2, for |r| <= pi/4, of what follows r and 1 - r^2/2.
var (
	sinTail = []float64{
		-0.16666666666666666, 0.008333333333333331, -0.0001984126984126506, 2.755731921933435e-06,
		-2.5052106230775234e-08, 1.6058531353948204e-10, -7.586681496252475e-13,
	}
	cosTail = []float64{
		0.041666666666666664, -0.0013888888888887395, 2.4801587298762765e-05,
		-2.755731727021332e-07, 2.0876145952384525e-09, -1.1382609660408365e-11,
	}
)

// Sin returns the sine of x radians.
func Sin(x float64) float64 {
	if !finite(x) {
		return math.NaN()
	}
	if math.Abs(x) < tiny {
		return x
	}
	return sine(reduce(x)).hi
}

// Cos returns the cosine of x radians.
func Cos(x float64) float64 {
	if !finite(x) {
		return math.NaN()
	}
	r, quadrant := reduce(x)
	return sine(r, quadrant+1).hi
}

// Tan returns the tangent of x radians.
func Tan(x float64) float64 {
	if !finite(x) {
		return math.NaN()
	}
	if math.Abs(x) < tiny {
		return x
	}
	r, quadrant := reduce(x)
	return sine(r, quadrant).div(sine(r, quadrant+1)).hi
}

// sine is sin(r + quadrant*pi/2) for |r| <= pi/4.
func sine(r wide, quadrant int64) wide {
	var result wide
	if quadrant&1 == 0 {
		z := float64(r.hi * r.hi)
		tail := float64(float64(r.hi*z) * polynomial(z, sinTail))
		result = orderedSum(r.hi, tail+float64(r.lo*(1-float64(z*0.5))))
	} else {
		z := product(r.hi, r.hi)
		head := orderedSum(1, float64(z.hi*-0.5))
		tail := float64(float64(z.hi*z.hi) * polynomial(z.hi, cosTail))
		result = orderedSum(head.hi, tail+(head.lo-float64(z.lo*0.5)-float64(r.hi*r.lo)))
	}
	if quadrant&2 != 0 {
		return result.neg()
	}
	return result
}

// reduce writes a finite x as r + quadrant*pi/2, with |r| <= pi/4. Only the two
// low bits of quadrant mean anything.
func reduce(x float64) (r wide, quadrant int64) {
	// The first two parts of pi/2 have 33 bits, so 20-bit multiples are exact.
	const first, second = 0x1.921fb544p0, 0x1.0b4611a6p-34
	const rest = math.Pi/2 - first - second

	size := math.Abs(x)
	if size <= math.Pi/4 {
		return wide{hi: x}, 0
	}
	if size < 1<<20 {
		k, whole := nearest(float64(x * (2 / math.Pi)))
		r = sum(x-float64(k*first), float64(k*-second))
		// A smaller remainder has lost too many bits to cancellation.
		if math.Abs(r.hi) > 0x1p-30 {
			return orderedSum(r.hi, r.lo-float64(k*rest)), whole
		}
	}
	r, quadrant = reduceExactly(size)
	if x < 0 {
		return r.neg(), -quadrant
	}
	return r, quadrant
}

// twoOverPi is 2/pi in binary, with the point after the first word.
var twoOverPi = [...]uint64{
	0, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
	0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41,
	0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7,
	0x4f463f669e5fea2d, 0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab,
}

// reduceExactly is reduce for any x above pi/4, by Payne and Hanek's method:
// earlier bits of 2/pi than the 192 used here only add whole turns.
func reduceExactly(x float64) (r wide, quadrant int64) {
	mantissa := math.Float64bits(x)&(1<<52-1) | 1<<52
	start := uint(exponent(x) - 52 + 62)
	word := func(i uint) uint64 {
		i += start / 64
		return twoOverPi[i]<<(start%64) | twoOverPi[i+1]>>(64-start%64)
	}
	fromLow, _ := bits.Mul64(mantissa, word(2))
	fromMiddle, middle := bits.Mul64(mantissa, word(1))
	middle, carry := bits.Add64(middle, fromLow, 0)
	top := mantissa*word(0) + fromMiddle + carry

	// Two bits of quadrant, then a signed fraction, read in parts that convert exactly.
	quadrant = int64((top + 1<<61) >> 62)
	fraction := sum(float64(float64(int64(top<<2)>>22)*0x1p-42), float64(float64(top&(1<<20-1)<<22|middle>>42)*0x1p-84))
	fraction = fraction.add(wide{hi: float64(float64(middle&(1<<42-1)) * 0x1p-126)})
	return fraction.mul(halfPi), quadrant
}
