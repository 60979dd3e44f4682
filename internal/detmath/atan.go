package detmath

import "math"

const atanSteps = 64

// atanTable holds atan(i/atanSteps). Each entry adds the small angle between
// two neighboring slopes.
var atanTable = func() (table [atanSteps + 1]wide) {
	for i := range atanSteps {
		step := wide{hi: atanSteps}.div(wide{hi: float64(atanSteps*atanSteps + i*(i+1))})
		table[i+1] = table[i].add(oddSeries(step, step.mul(step).neg()))
	}
	return table
}()

var atanTail = []float64{-1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9}

// angleOf is the direction of (x, y), for y >= 0 and a point of moderate size.
func angleOf(y, x wide) wide {
	if x.hi < 0 {
		return pi.add(angleOf(y, x.neg()).neg())
	}
	if y.hi > x.hi {
		return halfPi.add(angleOf(x, y).neg())
	}
	slope := y.div(x)
	steps, i := nearest(float64(slope.hi * atanSteps))
	known := wide{hi: float64(steps * (1.0 / atanSteps))}
	u := slope.add(known.neg()).div(one.add(slope.mul(known)))
	z := float64(u.hi * u.hi)
	u.lo += float64(float64(u.hi*z) * polynomial(z, atanTail))
	return atanTable[i].add(u)
}

// Atan2 returns the direction of (x, y) in radians, from -pi to pi.
func Atan2(y, x float64) float64 {
	if math.IsNaN(x) || math.IsNaN(y) {
		return math.NaN()
	}
	rise := math.Abs(y)
	slope := rise / math.Abs(x)
	var angle float64
	switch {
	case y == 0 || slope < 0x1p-60:
		if math.Signbit(x) {
			angle = math.Pi
		} else if y != 0 {
			angle = slope
		}
	case slope > 0x1p60:
		angle = math.Pi / 2
	case !finite(x):
		angle = angleOf(one, wide{hi: math.Copysign(1, x)}).hi
	default:
		shift := -exponent(x)
		angle = angleOf(wide{hi: scale(rise, shift)}, wide{hi: scale(x, shift)}).hi
	}
	return math.Copysign(angle, y)
}

// Atan returns the arctangent of x in radians.
func Atan(x float64) float64 {
	return Atan2(x, 1)
}

// Asin returns the arcsine of x in radians.
func Asin(x float64) float64 {
	size := math.Abs(x)
	if !(size <= 1) {
		return math.NaN()
	}
	if size < tiny {
		return x
	}
	return math.Copysign(angleOf(wide{hi: size}, otherLeg(x)).hi, x)
}

// Acos returns the arccosine of x in radians.
func Acos(x float64) float64 {
	if !(math.Abs(x) <= 1) {
		return math.NaN()
	}
	return angleOf(otherLeg(x), wide{hi: x}).hi
}

// otherLeg is sqrt(1 - x^2).
func otherLeg(x float64) wide {
	return sum(1, x).mul(sum(1, -x)).sqrt()
}
