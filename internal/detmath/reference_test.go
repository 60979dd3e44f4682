package detmath

import (
	"math"
	"math/big"
)

// The reference functions use math/big and plain series, and share nothing with
// the code under test.
const precision = 192

func exact(x float64) *big.Float {
	return new(big.Float).SetPrec(precision).SetFloat64(x)
}

func plus(a, b *big.Float) *big.Float  { return new(big.Float).Add(a, b) }
func minus(a, b *big.Float) *big.Float { return new(big.Float).Sub(a, b) }
func times(a, b *big.Float) *big.Float { return new(big.Float).Mul(a, b) }
func over(a, b *big.Float) *big.Float  { return new(big.Float).Quo(a, b) }

// bigPi is long enough to reduce any float64. Each step of Gauss and Legendre's
// iteration doubles its digits.
var bigPi = func() *big.Float {
	long := func(x float64) *big.Float { return exact(x).SetPrec(1400) }
	a, b, t, weight := long(1), new(big.Float).Sqrt(long(0.5)), long(0.25), 1.0
	for range 11 {
		mean := over(plus(a, b), long(2))
		t = minus(t, times(long(weight), times(minus(a, mean), minus(a, mean))))
		a, b, weight = mean, new(big.Float).Sqrt(times(a, b)), weight*2
	}
	return over(times(a, a), t)
}()

// taylor returns the terms x^n/n! summed by n mod 4, for |x| below 7.
func taylor(x *big.Float) [4]*big.Float {
	sums := [4]*big.Float{exact(0), exact(0), exact(0), exact(0)}
	term := exact(1)
	for n := 0; term.Sign() != 0 && (n < 4 || term.MantExp(nil) > -precision); n++ {
		sums[n%4].Add(sums[n%4], term)
		term.Quo(term.Mul(term, x), exact(float64(n+1)))
	}
	return sums
}

func bigSinCos(x *big.Float) (sin, cos *big.Float) {
	turn := times(bigPi, exact(2))
	turns, _ := over(x, turn).Int(nil)
	sums := taylor(minus(x, times(turn, new(big.Float).SetInt(turns))).SetPrec(precision))
	return minus(sums[1], sums[3]), minus(sums[0], sums[2])
}

func bigSin(x *big.Float) *big.Float {
	sin, _ := bigSinCos(x)
	return sin
}

func bigCos(x *big.Float) *big.Float {
	_, cos := bigSinCos(x)
	return cos
}

func bigExp(x *big.Float) *big.Float {
	sums := taylor(over(x, exact(1<<16)))
	result := plus(plus(sums[0], sums[1]), plus(sums[2], sums[3]))
	for range 16 {
		result.Mul(result, result)
	}
	return result
}

func bigSinh(x *big.Float) *big.Float {
	rising := bigExp(x)
	return over(minus(rising, over(exact(1), rising)), exact(2))
}

func bigCosh(x *big.Float) *big.Float {
	return minus(bigExp(x), bigSinh(x))
}

// bigLog improves Go's result by one step of Halley's method, which triples its digits.
func bigLog(x float64) *big.Float {
	guess := exact(math.Log(x))
	back := bigExp(guess)
	return plus(guess, times(exact(2), over(minus(exact(x), back), plus(exact(x), back))))
}

// bigAtan2 turns (x, y) back by Go's result, and adds the tiny angle that is left.
func bigAtan2(y, x *big.Float) *big.Float {
	roughY, _ := y.Float64()
	roughX, _ := x.Float64()
	guess := exact(math.Atan2(roughY, roughX))
	sin, cos := bigSinCos(guess)
	return plus(guess, over(minus(times(y, cos), times(x, sin)), plus(times(x, cos), times(y, sin))))
}

func bigOtherLeg(x float64) *big.Float {
	return new(big.Float).Sqrt(minus(exact(1), times(exact(x), exact(x))))
}

func bigRadians(deg float64) *big.Float {
	return over(times(exact(math.Mod(deg, 360)), bigPi), exact(180))
}

// ulps is the distance from got to want, in units of want's last place.
func ulps(got float64, want *big.Float) float64 {
	if math.IsNaN(got) {
		return math.Inf(1)
	}
	distance := minus(exact(got), want)
	result, _ := distance.SetMantExp(distance, min(53-want.MantExp(nil), 1074)).Float64()
	return math.Abs(result)
}
