package collision

import (
	"math"

	"stagerun/internal/detmath"
)

// A Vec is a point or a displacement.
type Vec struct{ X, Y float32 }

// Add is v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub is v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Scale is v times a factor.
func (v Vec) Scale(factor float32) Vec { return Vec{float32(v.X * factor), float32(v.Y * factor)} }

// Dot is the dot product.
func (v Vec) Dot(w Vec) float32 { return float32(v.X*w.X) + float32(v.Y*w.Y) }

// Length is the distance from the origin.
func (v Vec) Length() float32 { return float32(math.Sqrt(float64(v.Dot(v)))) }

// Manhattan is never less than the Length, and needs no root.
func (v Vec) Manhattan() float32 { return abs(v.X) + abs(v.Y) }

// Outside reports whether v is beyond a limit, or its negative, on either axis.
func (v Vec) Outside(limit Vec) bool { return abs(v.X) > limit.X || abs(v.Y) > limit.Y }

// Clamp is the nearest point that is not Outside a limit.
func (v Vec) Clamp(limit Vec) Vec {
	return Vec{max(-limit.X, min(limit.X, v.X)), max(-limit.Y, min(limit.Y, v.Y))}
}

// Toward is the point a share of the way to w. It is exact at both ends.
func (v Vec) Toward(w Vec, share float64) Vec {
	if share == 1 {
		return w
	}
	return v.wide().along(w.minus(v), share).narrow()
}

// Direction is the unit vector at an angle in degrees.
func Direction(angle float64) Vec {
	sin, cos := detmath.SinCosDeg(angle)
	return Vec{float32(cos), float32(sin)}
}

// AngleTo is the angle in degrees from v to w, from 0 up to 360.
func (v Vec) AngleTo(w Vec) float64 {
	offset := w.minus(v)
	return detmath.Atan2Deg(offset.y, offset.x)
}

func abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }

// Slack widens a rough reach past any rounding in float32 near a point, so that only an exact test decides.
func Slack(reach float32, at Vec) float32 {
	return float32(reach*1.001) + float32(at.Manhattan()*0.001) + 0.01
}

// vec64 is a Vec in the precision that the tests use.
type vec64 struct{ x, y float64 }

func (v Vec) wide() vec64 {
	return vec64{float64(v.X), float64(v.Y)}
}

func (v Vec) minus(w Vec) vec64 {
	return vec64{float64(v.X) - float64(w.X), float64(v.Y) - float64(w.Y)}
}

func (v vec64) minus(w vec64) vec64 {
	return vec64{v.x - w.x, v.y - w.y}
}

func (v vec64) narrow() Vec {
	return Vec{float32(v.x), float32(v.y)}
}

func (v vec64) dot(w vec64) float64 {
	return float64(v.x*w.x) + float64(v.y*w.y)
}

// cross is positive when w points to the left of v.
func (v vec64) cross(w vec64) float64 {
	return float64(v.x*w.y) - float64(v.y*w.x)
}

func (v vec64) length() float64 {
	return math.Sqrt(v.dot(v))
}

// along is v + t*w.
func (v vec64) along(w vec64, t float64) vec64 {
	return vec64{v.x + float64(w.x*t), v.y + float64(w.y*t)}
}

// rightNormal is the unit vector to the right of v.
func (v vec64) rightNormal() vec64 {
	length := v.length()
	return vec64{v.y / length, -v.x / length}
}

func square(x float64) float64 {
	return float64(x * x)
}

// Reflect is v mirrored in a surface with a unit normal.
func (v Vec) Reflect(normal Vec) Vec { return v.Sub(normal.Scale(float32(2 * v.Dot(normal)))) }
