package analyze

import (
	"math"

	"stagerun/collision"
	"stagerun/sim"
)

// Here and throughout, a conversion around a product stops the compiler fusing it into an FMA, which rounds differently.

func abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }

// eitherNegative costs one branch, where two comparisons would be two that are hard to predict.
func eitherNegative(a, b float32) bool { return (math.Float32bits(a)|math.Float32bits(b))>>31 != 0 }

func root(v float32) float32 { return float32(math.Sqrt(float64(v))) }

// clamp is twice as fast as min and max, which have to look for NaN.
func clamp(v, low, high float32) float32 {
	if v < low {
		return low
	}
	if v > high {
		return high
	}
	return v
}

func mix(from, to, share float32) float32 { return from + float32((to-from)*share) }

func around(at sim.Vec, reach float32) collision.Rect {
	return grown(collision.Rect{Min: at, Max: at}, reach)
}

func grown(r collision.Rect, by float32) collision.Rect {
	return collision.Rect{
		Min: sim.Vec{X: float32(r.Min.X) - by, Y: float32(r.Min.Y) - by},
		Max: sim.Vec{X: float32(r.Max.X) + by, Y: float32(r.Max.Y) + by},
	}
}

func topSpeed(s *sim.Settings) float32 { return max(s.Speed, s.FocusSpeed) }

// rounded keeps two decimals, for a report.
func rounded(v float32) float64 { return math.Round(float64(float64(v)*100)) / 100 }
