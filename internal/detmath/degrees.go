package detmath

import "math"

// directDegrees bounds the angles from which whole turns can be subtracted
// exactly with one product.
const directDegrees = 0x1p45

// Chebyshev fits in r^2 for |r| <= 45 degrees. cos7 is cut short so that
// cos 45 == sin 45.
const (
	sin0 = 0.017453292519943295
	sin1 = -8.860961557012979e-07
	sin2 = 1.349601623162868e-11
	sin3 = -9.788384859388211e-17
	sin4 = 4.141266947549087e-22
	sin5 = -1.1467754344259931e-27
	sin6 = 2.2197093171619856e-33

	cos1 = -0.0001523087098933543
	cos2 = 3.86632385156299e-09
	cos3 = -3.9258319857407965e-14
	cos4 = 2.1354943029140941e-19
	cos5 = -7.227874203047436e-25
	cos6 = 1.6679127438592085e-30
	cos7 = -2.7664e-36
)

// SinCosDeg returns the sine and cosine of an angle in degrees. They are exact
// wherever the true value is 0, 1/2 or 1 in size, and never negative zero.
func SinCosDeg(deg float64) (sin, cos float64) {
	if !(math.Abs(deg) < directDegrees) {
		if !finite(deg) {
			return math.NaN(), math.NaN()
		}
		deg = withoutTurns(deg)
	}
	quarters, quadrant := nearest(float64(deg * (1.0 / 90)))
	r := deg - float64(quarters*90)
	z := float64(r * r)
	w := float64(z * z)

	s := sin3 + float64(z*sin4) + float64(w*(sin5+float64(z*sin6)))
	s = sin1 + float64(z*sin2) + float64(w*s)
	s = float64(r * (sin0 + float64(z*s)))

	c := cos5 + float64(z*cos6) + float64(w*cos7)
	c = cos3 + float64(z*cos4) + float64(w*c)
	c = cos1 + float64(z*cos2) + float64(w*c)
	c = 1 + float64(z*c)

	// Quadrants are unpredictable, so masks stand in for branches.
	sinBits, cosBits := math.Float64bits(s), math.Float64bits(c)
	swap := (sinBits ^ cosBits) & uint64(-(quadrant & 1))
	sinBits ^= swap ^ uint64(quadrant<<62)&signBit
	cosBits ^= swap ^ uint64((quadrant+1)<<62)&signBit
	// Adding zero turns -0 into 0.
	return math.Float64frombits(sinBits) + 0, math.Float64frombits(cosBits) + 0
}

// SinDeg is the sine that SinCosDeg returns.
func SinDeg(deg float64) float64 {
	sin, _ := SinCosDeg(deg)
	return sin
}

// CosDeg is the cosine that SinCosDeg returns.
func CosDeg(deg float64) float64 {
	_, cos := SinCosDeg(deg)
	return cos
}

// WrapDeg returns the same direction in [0, 360), or NaN if deg is not finite.
func WrapDeg(deg float64) float64 {
	if math.Float64bits(deg) < math.Float64bits(360) {
		return deg
	}
	return wrapOutside(deg)
}

func wrapOutside(deg float64) float64 {
	if !(math.Abs(deg) < directDegrees) {
		if !finite(deg) {
			return math.NaN()
		}
		deg = withoutTurns(deg)
	}
	turns, _ := nearest(float64(deg * (1.0 / 360)))
	deg -= float64(turns * 360)
	negative := uint64(int64(math.Float64bits(deg)) >> 63)
	return belowFullTurn(deg + math.Float64frombits(math.Float64bits(360)&negative))
}

// withoutTurns is math.Mod(deg, 360) for an angle of at least directDegrees, in a time that does not grow with it.
func withoutTurns(deg float64) float64 {
	fraction, exponent := math.Frexp(math.Abs(deg))
	mantissa, shift := uint64(fraction*(1<<53)), exponent-53
	if shift < 0 {
		return math.Copysign(math.Ldexp(float64(mantissa%(360<<-shift)), shift), deg)
	}
	// From the third on, the powers of two repeat their remainders every twelve.
	if shift > 3 {
		shift = 3 + (shift-3)%12
	}
	return math.Copysign(float64(mantissa%360<<shift%360), deg)
}

// belowFullTurn repairs an angle so near a full turn that it rounded up to 360.
func belowFullTurn(deg float64) float64 {
	if deg == 360 {
		return 0
	}
	return deg
}

// octants turn an angle from the nearer axis into a direction. The index has a
// bit each for steep, leftward and downward.
var octants = [8]struct{ axis, sign float64 }{
	{0, 1}, {90, -1}, {180, -1}, {90, 1}, {360, -1}, {270, 1}, {180, 1}, {270, -1},
}

const degreesPerRadian = 180 / math.Pi

// atanDegrees is atanTable in degrees.
var atanDegrees = func() (table [atanSteps + 1]float64) {
	for i, angle := range atanTable {
		table[i] = angle.mul(wide{hi: 180}).div(pi).hi
	}
	return table
}()

// Atan2Deg returns the direction of (x, y) in [0, 360). It is exact at multiples
// of 45, and 0 at the origin.
func Atan2Deg(y, x float64) float64 {
	// Sizes are ordered as their bits are, and integers are chosen without branches.
	xBits, yBits := math.Float64bits(x), math.Float64bits(y)
	xSize, ySize := xBits&^signBit, yBits&^signBit
	slope := math.Float64frombits(min(xSize, ySize)) / math.Float64frombits(max(xSize, ySize))
	if math.IsNaN(slope) {
		switch {
		case math.IsNaN(x) || math.IsNaN(y):
			return math.NaN()
		case x == 0:
			return 0
		}
		slope = 1 // Both are infinite.
	}

	steps, i := nearest(float64(slope * atanSteps))
	known := float64(steps * (1.0 / atanSteps))
	u := (slope - known) / (1 + float64(slope*known))
	z := float64(u * u)
	series := degreesPerRadian/5 - float64(z*(degreesPerRadian/7))
	series = degreesPerRadian - float64(z*(degreesPerRadian/3-float64(z*series)))
	angle := atanDegrees[i] + float64(u*series)

	octant := &octants[(xSize-ySize)>>63|xBits>>63<<1|yBits>>63<<2]
	return belowFullTurn(octant.axis + float64(octant.sign*angle))
}

// ShortestTurn is the turn from one heading to another, from -180 up to 180.
func ShortestTurn(from, to float64) float64 { return WrapDeg(to-from+180) - 180 }

// TurnToward turns a heading by at most limit degrees toward the direction of (x, y).
func TurnToward(deg, y, x, limit float64) float64 {
	return deg + max(-limit, min(limit, ShortestTurn(deg, Atan2Deg(y, x))))
}
