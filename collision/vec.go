package collision

import "math"

// A Vec is a point or a displacement.
type Vec struct{ X, Y float32 }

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
