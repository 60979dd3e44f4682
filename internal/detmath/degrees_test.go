package detmath

import (
	"math"
	"testing"
)

func TestRoundAnglesAreExact(t *testing.T) {
	sines := map[float64]float64{
		0: 0, 30: 0.5, 45: math.Sqrt2 / 2, 90: 1, 135: math.Sqrt2 / 2, 150: 0.5,
		180: 0, 210: -0.5, 225: -math.Sqrt2 / 2, 270: -1, 315: -math.Sqrt2 / 2, 330: -0.5,
	}
	for deg, want := range sines {
		for _, turns := range []float64{0, 1, -1, -2, 1000, -1 << 30, 1 << 43} {
			deg := deg + 360*turns
			if sin, cos := SinDeg(deg), CosDeg(deg-90); !same(sin, want) || !same(cos, want) {
				t.Errorf("SinDeg(%v) = %v and CosDeg(%v) = %v, want %v", deg, sin, deg-90, cos, want)
			}
		}
	}
}

func TestSinCosDegOfSpecialValues(t *testing.T) {
	for _, deg := range specials {
		sin, cos := SinCosDeg(deg)
		wantSin, wantCos := math.NaN(), math.NaN()
		if finite(deg) {
			wantSin, wantCos = SinCosDeg(math.Mod(deg, 360))
		}
		if !same(sin, wantSin) || !same(cos, wantCos) || same(sin, negativeZero) {
			t.Errorf("SinCosDeg(%v) = %v, %v", deg, sin, cos)
		}
	}
}

func TestAtan2DegIsExactOnAxesAndDiagonals(t *testing.T) {
	compass := [][2]float64{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}
	for i, direction := range compass {
		for _, size := range []float64{1, 0.1, 5e-324, math.MaxFloat64, inf} {
			for _, zero := range []float64{0, negativeZero} {
				leg := map[float64]float64{-1: -size, 0: zero, 1: size}
				x, y := leg[direction[0]], leg[direction[1]]
				if got := Atan2Deg(y, x); !same(got, float64(45*i)) {
					t.Errorf("Atan2Deg(%v, %v) = %v, want %v", y, x, got, 45*i)
				}
			}
		}
	}
}

func TestAtan2DegStaysBelowAFullTurn(t *testing.T) {
	for _, x := range specials {
		for _, y := range specials {
			got := Atan2Deg(y, x)
			ok := !math.Signbit(got) && got < 360
			if math.IsNaN(x) || math.IsNaN(y) {
				ok = same(got, math.NaN())
			} else if x == 0 && y == 0 {
				ok = same(got, 0)
			}
			if !ok {
				t.Errorf("Atan2Deg(%v, %v) = %v", y, x, got)
			}
		}
	}
}

func TestWrapDegAgreesWithMod(t *testing.T) {
	stream := NewStream(5, "wrap", 0)
	draw := anyOf(degrees, signed(sized(-1074, 1023)), around(-360, signed(sized(-50, -40))))
	cases := append([]float64{360, -360, 180, -180, 540, 720, -1e-20}, specials...)
	for range 20000 {
		cases = append(cases, draw(&stream))
	}
	for _, deg := range cases {
		want := math.Mod(deg, 360)
		if want < 0 {
			want += 360
		}
		if want == 0 || want == 360 {
			want = 0
		}
		if got := WrapDeg(deg); !same(got, want) {
			t.Fatalf("WrapDeg(%v) = %v, want %v", deg, got, want)
		}
	}
}

func BenchmarkSinCosDeg(b *testing.B) {
	for i := range b.N {
		sin, cos := SinCosDeg(float64(i&0xffff) * 137.5)
		sink = sin + cos
	}
}

func BenchmarkWrapDeg(b *testing.B) {
	for i := range b.N {
		sink = WrapDeg(float64(i&0xffff) * 137.5)
	}
}

func TestWholeTurnsComeOffHugeAnglesExactly(t *testing.T) {
	stream := StreamAt(1)
	for exponent := 45; exponent < 1024; exponent++ {
		for _, sign := range []float64{1, -1} {
			deg := sign * math.Ldexp(1+stream.Float64(), exponent)
			if got, want := withoutTurns(deg), math.Mod(deg, 360); math.Float64bits(got) != math.Float64bits(want) {
				t.Fatalf("%g gives %g, not %g", deg, got, want)
			}
		}
	}
}
