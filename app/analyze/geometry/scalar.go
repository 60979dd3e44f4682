// Package geometry finds hazards by place, and keeps grids over the field. The hit tests are those of package collision.
//
// A conversion around a product stops the compiler fusing it into an FMA, which rounds differently.
package geometry

import (
	"math"

	"stagerun/stage"
)

// Vec is a point or a displacement.
type Vec = stage.Vec

// Abs is the size of v.
func Abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }

// Clamp is twice as fast as min and max, which have to look for NaN.
func Clamp(v, low, high float32) float32 {
	if v < low {
		return low
	}
	if v > high {
		return high
	}
	return v
}

// Mix is the number a share of the way from one to another.
func Mix(from, to, share float32) float32 { return from + float32((to-from)*share) }

// Holds reports whether one box lies inside another.
func Holds(outer, inner stage.Rect) bool {
	return outer.Min.X <= inner.Min.X && outer.Min.Y <= inner.Min.Y && inner.Max.X <= outer.Max.X && inner.Max.Y <= outer.Max.Y
}

// eitherNegative costs one branch, where two comparisons would be two that are hard to predict.
func eitherNegative(a, b float32) bool { return (math.Float32bits(a)|math.Float32bits(b))>>31 != 0 }

func root(v float32) float32 { return float32(math.Sqrt(float64(v))) }
