package detmath

import (
	"math"

	"golang.org/x/sys/cpu"
)

var vectorized = cpu.X86.HasAVX2

// columnConstants gives the assembly the constants of SinCosDeg and TurnToward, one to a vector.
// column_amd64.s names them by position.
//
//nolint:unused // The assembly reads it.
var columnConstants = func() (vectors [29][lanes]float64) {
	for i, c := range [len(vectors)]float64{
		math.Copysign(0, -1), directDegrees, 1.0 / 90, rounder, 90,
		sin0, sin1, sin2, sin3, sin4, sin5, sin6,
		1, cos1, cos2, cos3, cos4, cos5, cos6, cos7,
		atanSteps, 1.0 / atanSteps, degreesPerRadian, degreesPerRadian / 3, degreesPerRadian / 5, degreesPerRadian / 7,
		180, 360, 1.0 / 360,
	} {
		vectors[i] = [lanes]float64{c, c, c, c}
	}
	return vectors
}()

// sinCosBlocks fills whole blocks while their angles are below directDegrees,
// and returns how many angles it took.
//
//go:noescape
func sinCosBlocks(deg []float64, sin, cos *float64) int

// directionBlocks is sinCosBlocks with float32 results.
//
//go:noescape
func directionBlocks(deg []float64, x, y *float32) int

// turnBlocks is the same for TurnToward. It also stops at a direction that has no slope.
//
//go:noescape
func turnBlocks(deg []float64, y, x *float64, limit float64) int

// mixBlocks is MixColumn for one or more whole blocks.
//
//go:noescape
func mixBlocks(states []uint64, values, out *uint64) uint64
