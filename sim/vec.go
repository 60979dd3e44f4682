package sim

import (
	"math"

	"stagerun/internal/detmath"
)

func plus(a, b Vec) Vec  { return Vec{X: a.X + b.X, Y: a.Y + b.Y} }
func minus(a, b Vec) Vec { return Vec{X: a.X - b.X, Y: a.Y - b.Y} }

// Here and below, the conversion stops the compiler fusing a product into an FMA, which rounds differently.
func scaled(v Vec, factor float32) Vec {
	return Vec{X: float32(v.X * factor), Y: float32(v.Y * factor)}
}

func dot(a, b Vec) float32 { return float32(a.X*b.X) + float32(a.Y*b.Y) }

func length(v Vec) float32 { return float32(math.Sqrt(float64(dot(v, v)))) }

func square(v float32) float64 { return float64(float64(v) * float64(v)) }

func abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }

// manhattan is never less than the length, and needs no root.
func manhattan(v Vec) float32 { return abs(v.X) + abs(v.Y) }

func direction(angle float64) Vec {
	sin, cos := detmath.SinCosDeg(angle)
	return Vec{X: float32(cos), Y: float32(sin)}
}

func angleTo(from, to Vec) float64 {
	return detmath.Atan2Deg(float64(to.Y)-float64(from.Y), float64(to.X)-float64(from.X))
}

// shortestTurn is the turn from one heading to another, from -180 up to 180.
func shortestTurn(from, to float64) float64 {
	return detmath.WrapDeg(to-from+180) - 180
}

func pack(a, b float32) uint64 {
	return uint64(math.Float32bits(a)) | uint64(math.Float32bits(b))<<32
}
