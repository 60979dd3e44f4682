package detmath

import (
	"flag"
	"math"
	"math/big"
	"testing"
)

var samples = flag.Int("samples", 1000, "arguments for each function in the accuracy tests")

// A draw picks an argument. Draws are themselves the same on every CPU.
type draw func(*Stream) float64

func evenly(low, high float64) draw {
	return func(s *Stream) float64 { return low + float64((high-low)*s.Float64()) }
}

// sized draws positive numbers from 2^low up to 2^high, evenly by exponent.
func sized(low, high int) draw {
	return func(s *Stream) float64 { return math.Ldexp(1+s.Float64(), low+int(s.Below(uint64(high-low)))) }
}

func signed(d draw) draw {
	return func(s *Stream) float64 { return math.Copysign(d(s), s.Float64()-0.5) }
}

func around(center float64, offset draw) draw {
	return func(s *Stream) float64 { return center + offset(s) }
}

func anyOf(draws ...draw) draw {
	return func(s *Stream) float64 { return draws[s.Below(uint64(len(draws)))](s) }
}

func nearQuarterTurn(s *Stream) float64 {
	return float64(float64(1+s.Below(1<<21)) * (math.Pi / 2))
}

// A function is one row of the table in docs/math.md.
type function struct {
	name      string
	ours      func(x, y float64) float64
	reference func(x, y float64) *big.Float
	draws     [2]draw // the whole domain
	bound     float64 // ulps from the true value

	standard func(x, y float64) float64
	everyday [2]draw // where Go's math is itself accurate
	apart    float64 // ulps from Go's math
}

func unary[T any](f func(float64) T) func(x, y float64) T {
	return func(x, _ float64) T { return f(x) }
}

func of(f func(*big.Float) *big.Float) func(x, y float64) *big.Float {
	return func(x, _ float64) *big.Float { return f(exact(x)) }
}

var (
	angles    = anyOf(evenly(-10, 10), signed(sized(-40, 24)), signed(sized(20, 1023)), nearQuarterTurn)
	degrees   = anyOf(evenly(-720, 720), signed(sized(-40, 44)), around(90, signed(sized(-40, 0))))
	sines     = anyOf(evenly(-1, 1), signed(sized(-40, 0)), signed(around(-1, sized(-53, -1))))
	exponents = anyOf(evenly(-708, 709), evenly(-2, 2), signed(sized(-40, 5)))
	positives = anyOf(sized(-1022, 1023), evenly(0.5, 2), around(1, signed(sized(-52, -4))))
	legs      = anyOf(evenly(-500, 500), signed(sized(-70, 70)))
)

var functions = []function{
	{"Sin", unary(Sin), of(bigSin), [2]draw{angles}, 0.8, unary(math.Sin), [2]draw{evenly(-100, 100)}, 3},
	{"Cos", unary(Cos), of(bigCos), [2]draw{angles}, 0.8, unary(math.Cos), [2]draw{evenly(-100, 100)}, 3},
	{"Tan", unary(Tan), of(func(x *big.Float) *big.Float { return over(bigSinCos(x)) }),
		[2]draw{angles}, 1, unary(math.Tan), [2]draw{evenly(-100, 100)}, 4},
	{"Asin", unary(Asin), unary(func(x float64) *big.Float { return bigAtan2(exact(x), bigOtherLeg(x)) }),
		[2]draw{sines}, 0.51, unary(math.Asin), [2]draw{evenly(-0.9, 0.9)}, 4},
	{"Acos", unary(Acos), unary(func(x float64) *big.Float { return bigAtan2(bigOtherLeg(x), exact(x)) }),
		[2]draw{sines}, 0.51, unary(math.Acos), [2]draw{evenly(-0.9, 0.9)}, 8},
	{"Atan", unary(Atan), of(func(x *big.Float) *big.Float { return bigAtan2(x, exact(1)) }),
		[2]draw{anyOf(legs, evenly(-2, 2))}, 0.51, unary(math.Atan), [2]draw{evenly(-10, 10)}, 2},
	{"Atan2", Atan2, func(y, x float64) *big.Float { return bigAtan2(exact(y), exact(x)) },
		[2]draw{legs, legs}, 0.51, math.Atan2, [2]draw{legs, legs}, 3},
	{"Sinh", unary(Sinh), of(bigSinh), [2]draw{exponents}, 0.55, unary(math.Sinh), [2]draw{evenly(-20, 20)}, 4},
	{"Cosh", unary(Cosh), of(bigCosh), [2]draw{exponents}, 0.55, unary(math.Cosh), [2]draw{evenly(-20, 20)}, 4},
	{"Tanh", unary(Tanh), of(func(x *big.Float) *big.Float { return over(bigSinh(x), bigCosh(x)) }),
		[2]draw{exponents}, 0.55, unary(math.Tanh), [2]draw{evenly(-5, 5)}, 4},
	{"Exp", unary(Exp), of(bigExp), [2]draw{exponents}, 0.55, unary(math.Exp), [2]draw{evenly(-700, 700)}, 3},
	{"Log", unary(Log), unary(bigLog), [2]draw{positives}, 0.51, unary(math.Log), [2]draw{positives}, 2},
	{"Log10", unary(Log10), unary(func(x float64) *big.Float { return over(bigLog(x), bigLog(10)) }),
		[2]draw{positives}, 0.51, unary(math.Log10), [2]draw{evenly(2, 1e6)}, 3},
	{"Pow", Pow, bigPow, [2]draw{sized(-16, 16), anyOf(evenly(-60, 60), wholeBelow(60))}, 0.55,
		math.Pow, [2]draw{evenly(0.1, 100), evenly(-4, 4)}, 8},
	{"Pow near 1", Pow, bigPow, [2]draw{evenly(0.98, 1.02), evenly(-30000, 30000)}, 0.55,
		math.Pow, [2]draw{evenly(0.98, 1.02), evenly(-4, 4)}, 8},
	{"SinDeg", unary(SinDeg), unary(func(x float64) *big.Float { return bigSin(bigRadians(x)) }), [2]draw{degrees}, 1.7,
		unary(func(x float64) float64 { return math.Sin(x * (math.Pi / 180)) }), [2]draw{evenly(-90, 90)}, 4},
	{"CosDeg", unary(CosDeg), unary(func(x float64) *big.Float { return bigCos(bigRadians(x)) }), [2]draw{degrees}, 1.7,
		unary(func(x float64) float64 { return math.Cos(x * (math.Pi / 180)) }), [2]draw{evenly(-60, 60)}, 4},
	{"Atan2Deg", Atan2Deg, bigAtan2Deg, [2]draw{evenly(-500, 500), evenly(-500, 500)}, 2.5,
		func(y, x float64) float64 { return math.Atan2(y, x) * (180 / math.Pi) }, [2]draw{evenly(0, 500), legs}, 5},
}

func wholeBelow(size float64) draw {
	return func(s *Stream) float64 { return math.Floor(evenly(-size, size)(s)) }
}

func bigPow(x, y float64) *big.Float {
	return bigExp(times(bigLog(x), exact(y)))
}

func bigAtan2Deg(y, x float64) *big.Float {
	deg := over(times(bigAtan2(exact(y), exact(x)), exact(180)), bigPi)
	if y < 0 {
		return plus(deg, exact(360))
	}
	return deg
}

func arguments(s *Stream, draws [2]draw) (x, y float64) {
	if x = draws[0](s); draws[1] != nil {
		y = draws[1](s)
	}
	return x, y
}

func checkWorst(t *testing.T, f function, draws [2]draw, want func(x, y float64) *big.Float, bound float64) {
	t.Helper()
	stream := NewStream(1, f.name, 0)
	var worst, worstX, worstY float64
	for range *samples {
		x, y := arguments(&stream, draws)
		if distance := ulps(f.ours(x, y), want(x, y)); distance > worst {
			worst, worstX, worstY = distance, x, y
		}
	}
	t.Logf("%s: %.3f ulp", f.name, worst)
	if worst > bound {
		t.Errorf("%s(%v, %v) is off by %.3f ulp, more than %v", f.name, worstX, worstY, worst, bound)
	}
}

func TestErrorAgainstTheTrueValue(t *testing.T) {
	for _, f := range functions {
		checkWorst(t, f, f.draws, f.reference, f.bound)
	}
}

func TestErrorAgainstGoMath(t *testing.T) {
	for _, f := range functions {
		checkWorst(t, f, f.everyday, func(x, y float64) *big.Float { return exact(f.standard(x, y)) }, f.apart)
	}
}

// These lie unusually near a multiple of pi/2, where reduction cancels most.
func TestCosineNearItsZeros(t *testing.T) {
	for _, x := range []float64{29 * math.Pi / 2, 204551 * math.Pi / 2, -204551 * math.Pi / 2} {
		if distance := ulps(Cos(x), bigCos(exact(x))); distance > 0.51 {
			t.Errorf("Cos(%v) is off by %.3f ulp", x, distance)
		}
	}
}

func TestUlpsCountsLastPlaces(t *testing.T) {
	if got := ulps(math.Nextafter(3, 4), exact(3)); got != 1 {
		t.Errorf("the next number is %v ulp away", got)
	}
}

// Stored replays break if this fails.
func TestResultsNeverChange(t *testing.T) {
	var hash uint64
	for _, f := range functions {
		stream := NewStream(2, f.name, 0)
		for range 20000 {
			hash = Mix(hash, math.Float64bits(f.ours(arguments(&stream, f.draws))))
		}
		for _, x := range specials {
			for _, y := range specials {
				hash = Mix(hash, math.Float64bits(f.ours(x, y)))
			}
		}
	}
	if want := uint64(0x453180953439caaf); hash != want {
		t.Errorf("results hash to %#x, want %#x", hash, want)
	}
}

var sink float64

func BenchmarkFunctions(b *testing.B) {
	for _, f := range functions {
		stream := NewStream(3, f.name, 0)
		var xs, ys [1 << 14]float64
		for i := range xs {
			xs[i], ys[i] = arguments(&stream, f.everyday)
		}
		measure := func(name string, call func(x, y float64) float64) {
			b.Run(f.name+"/"+name, func(b *testing.B) {
				for i := range b.N {
					sink = call(xs[i%len(xs)], ys[i%len(ys)])
				}
			})
		}
		measure("detmath", f.ours)
		measure("math", f.standard)
	}
}
