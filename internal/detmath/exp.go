package detmath

import "math"

// ln2Hi has 32 bits, so its multiples by any exponent are exact.
const (
	ln2Hi = 0x1.62e42feep-1
	ln2Lo = math.Ln2 - ln2Hi
)

const (
	expBits  = 6
	expSteps = 1 << expBits
	// Beyond expRange, e^x is far outside float64.
	expRange = 800
)

// expTable holds 2^(i/expSteps).
var expTable = func() (table [expSteps]wide) {
	step := wide{hi: 2}
	for range expBits {
		step = step.sqrt()
	}
	table[0] = one
	for i := 1; i < expSteps; i++ {
		table[i] = table[i-1].mul(step)
	}
	return table
}()

// exponential writes e^x as mantissa * 2^power, for |x| <= expRange.
func exponential(x wide) (mantissa wide, power int) {
	steps, k := nearest(float64(x.hi * (expSteps / math.Ln2)))
	r := x.hi - float64(steps*(ln2Hi/expSteps))
	rest := x.lo - float64(steps*(ln2Lo/expSteps))
	u := r + rest
	z := float64(u * u)
	series := 1.0/24 + float64(u*(1.0/120)) + float64(z*(1.0/720))
	series = 0.5 + float64(u*(1.0/6)) + float64(z*series)
	growth := r + (rest + float64(z*series))
	known := expTable[k&(expSteps-1)]
	return orderedSum(known.hi, known.lo+float64(known.hi*growth)), int(k >> expBits)
}

// roundedExp is e^x for any x but NaN.
func roundedExp(x wide) float64 {
	switch {
	case x.hi > expRange:
		return math.Inf(1)
	case x.hi < -expRange:
		return 0
	}
	mantissa, power := exponential(x)
	return scale(mantissa.hi, power)
}

// Exp returns e^x.
func Exp(x float64) float64 {
	if math.IsNaN(x) {
		return math.NaN()
	}
	return roundedExp(wide{hi: x})
}

// Sinh returns the hyperbolic sine of x.
func Sinh(x float64) float64 {
	if math.IsNaN(x) {
		return math.NaN()
	}
	sinh, _, power := hyperbolic(x)
	return math.Copysign(scale(sinh.hi, power), x)
}

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float64) float64 {
	if math.IsNaN(x) {
		return math.NaN()
	}
	_, cosh, power := hyperbolic(x)
	return scale(cosh.hi, power)
}

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) float64 {
	if math.IsNaN(x) {
		return math.NaN()
	}
	sinh, cosh, _ := hyperbolic(x)
	return math.Copysign(sinh.div(cosh).hi, x)
}

var sinhTail = []float64{1.0 / 6, 1.0 / 120, 1.0 / 5040, 1.0 / 362880, 1.0 / 39916800, 1.0 / 6227020800}

// hyperbolic returns sinh |x| and cosh x, both divided by 2^power.
func hyperbolic(x float64) (sinh, cosh wide, power int) {
	x = min(math.Abs(x), expRange)
	if x < 0.25 {
		// Here e^x - e^-x would cancel.
		z := float64(x * x)
		sinh = orderedSum(x, float64(float64(x*z)*polynomial(z, sinhTail)))
		return sinh, one.add(sinh.mul(sinh)).sqrt(), 0
	}
	rising, power := exponential(wide{hi: x})
	falling := one.div(rising).scale(-2 * power)
	return rising.add(falling.neg()), rising.add(falling), power - 1
}
