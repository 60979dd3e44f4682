package analyze

import (
	"math"

	"stagerun/collision"
	"stagerun/sim"
)

// Here and throughout, a conversion around a product stops the compiler fusing it into an FMA, which rounds differently.

func abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }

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

func around(at sim.Vec, reach float32) collision.Rect {
	return grown(collision.Rect{Min: at, Max: at}, reach)
}

func grown(r collision.Rect, by float32) collision.Rect {
	return collision.Rect{Min: sim.Vec{X: r.Min.X - by, Y: r.Min.Y - by}, Max: sim.Vec{X: r.Max.X + by, Y: r.Max.Y + by}}
}

func topSpeed(s *sim.Settings) float32 { return max(s.Speed, s.FocusSpeed) }

// rounded keeps two decimals, for a report.
func rounded(v float32) float64 { return math.Round(float64(float64(v)*100)) / 100 }
