package sim

import (
	"math"

	"stagerun/internal/detmath"
)

func abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }

// shortestTurn is the turn from one heading to another, from -180 up to 180.
func shortestTurn(from, to float64) float64 {
	return detmath.WrapDeg(to-from+180) - 180
}

func pack(a, b float32) uint64 {
	checkFinite(float64(a), float64(b))
	return uint64(math.Float32bits(a)) | uint64(math.Float32bits(b))<<32
}
