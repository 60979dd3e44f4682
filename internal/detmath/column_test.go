package detmath

import (
	"fmt"
	"math"
	"slices"
	"testing"
)

func drawColumn(s *Stream, d draw, n int) []float64 {
	column := make([]float64, n)
	for i := range column {
		column[i] = d(s)
	}
	return column
}

func TestColumnsMatchTheScalarFunction(t *testing.T) {
	const room, untouched = 96, 7
	ordinary := anyOf(degrees, func(s *Stream) float64 { return wholeBelow(50)(s) * 15 })
	special := func(s *Stream) float64 { return specials[s.Below(uint64(len(specials)))] }
	stream := NewStream(6, "columns", 0)
	for _, d := range []draw{ordinary, anyOf(ordinary, ordinary, ordinary, signed(sized(43, 47)), special)} {
		for length := range 80 {
			for from := range 8 {
				to := (from*3 + length) % 8
				deg := drawColumn(&stream, d, room)[from : from+length]
				sin, cos := slices.Repeat([]float64{untouched}, room), slices.Repeat([]float64{untouched}, room)
				x, y := slices.Repeat([]float32{untouched}, room), slices.Repeat([]float32{untouched}, room)
				SinCosDegColumn(deg, sin[to:], cos[to:])
				DirectionColumn(deg, x[to:], y[to:])
				for i := range room {
					var wantSin, wantCos float64 = untouched, untouched
					if i >= to && i < to+length {
						wantSin, wantCos = SinCosDeg(deg[i-to])
					}
					if !same(sin[i], wantSin) || !same(cos[i], wantCos) ||
						math.Float32bits(x[i]) != math.Float32bits(float32(wantCos)) ||
						math.Float32bits(y[i]) != math.Float32bits(float32(wantSin)) {
						t.Fatalf("%v, output %d: got %v, %v and (%v, %v), want %v, %v",
							deg, i-to, sin[i], cos[i], x[i], y[i], wantSin, wantCos)
					}
				}
			}
		}
	}
}

func TestSinCosDegColumnWorksInPlace(t *testing.T) {
	stream := NewStream(7, "in place", 0)
	deg := drawColumn(&stream, anyOf(degrees, degrees, degrees, sized(44, 46)), 10003)
	sin, cos, spare := slices.Clone(deg), slices.Clone(deg), make([]float64, len(deg))
	SinCosDegColumn(sin, sin, spare)
	SinCosDegColumn(cos, spare, cos)
	for i := range deg {
		if !same(sin[i], SinDeg(deg[i])) || !same(cos[i], CosDeg(deg[i])) {
			t.Fatalf("angle %d, %v: got %v, %v", i, deg[i], sin[i], cos[i])
		}
	}
}

func BenchmarkDirectionColumn(b *testing.B) {
	for _, n := range []int{1, 3, 5, 16, 100, 10000} {
		stream := NewStream(8, "directions", n)
		deg, x, y := drawColumn(&stream, evenly(-720, 720), n), make([]float32, n), make([]float32, n)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				DirectionColumn(deg, x, y)
			}
		})
	}
}

func TestTurnTowardColumnMatchesTheScalarFunction(t *testing.T) {
	special := func(s *Stream) float64 { return specials[s.Below(uint64(len(specials)))] }
	whole := func(step float64) draw { return signed(func(s *Stream) float64 { return wholeBelow(50)(s) * step }) }
	stream := NewStream(8, "turns", 0)
	for _, d := range []struct{ deg, offset draw }{
		{degrees, signed(sized(-8, 9))}, {whole(45), whole(1)}, {whole(180), signed(sized(-70, 9))},
		{anyOf(degrees, degrees, degrees, signed(sized(43, 47)), special), anyOf(whole(1), whole(1), whole(1), special)},
	} {
		for _, limit := range []float64{0.3, 90, 360} {
			const count = 20003
			deg, y, x := drawColumn(&stream, d.deg, count), drawColumn(&stream, d.offset, count), drawColumn(&stream, d.offset, count)
			turned := slices.Clone(deg)
			TurnTowardColumn(turned, y, x, limit)
			for i, got := range turned {
				if want := TurnToward(deg[i], y[i], x[i], limit); !same(got, want) {
					t.Fatalf("%v toward (%v, %v) by %v: got %v, want %v", deg[i], x[i], y[i], limit, got, want)
				}
			}
		}
	}
}

func TestMixColumnMatchesMix(t *testing.T) {
	for length := range 20 {
		var states, values, want []uint64
		var wantSum uint64
		for i := range uint64(length) {
			states, values = append(states, Mix(i, 1)>>(i%3*31)-1), append(values, Mix(i, uint64(length)))
			want = append(want, Mix(states[i], values[i]))
			wantSum += want[i]
		}
		if sum := MixColumn(states, values, states); sum != wantSum || !slices.Equal(states, want) {
			t.Errorf("got %x with the sum %x, want %x and %x", states, sum, want, wantSum)
		}
	}
}
