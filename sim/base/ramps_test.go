package base

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestRampsAtIsTheTwinOfAt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	end := func() float64 {
		return []float64{0, math.Copysign(0, -1), 1e30, 500 * random.NormFloat64(), random.Float64()}[random.IntN(5)]
	}
	for range 3000 {
		ramps, now := make([]Ramp, random.IntN(MostRamps+1)), random.IntN(MaxTicks)
		for i := range ramps {
			ticks := []int{0, 1, 2, 7, 300, MaxTicks}[random.IntN(6)]
			ramps[i].Begin(end(), end(), now-random.IntN(ticks+2), Ease{Ticks: ticks, Curve: Curve(random.IntN(len(CurveNames)))})
		}
		var values [MostRamps]float64
		arrived := RampsAt(ramps, now, values[:])
		for i, r := range ramps {
			if math.Float64bits(values[i]) != math.Float64bits(r.At(now)) || (arrived>>i&1 == 1) != r.Arrives(now) {
				t.Fatalf("%+v at tick %d gave %v, want %v; arrived has %d", r, now, values[i], r.At(now), arrived>>i&1)
			}
		}
		if arrived>>len(ramps) != 0 {
			t.Fatalf("%b marks more than %d ramps", arrived, len(ramps))
		}
	}
}
