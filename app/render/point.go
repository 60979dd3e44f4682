package render

import (
	"image"
	"math"

	"stagerun/sim/scene"
)

// Point is a place or a displacement in output pixels.
type Point struct{ X, Y float32 }

// Pt is the point (x, y).
func Pt(x, y float32) Point { return Point{x, y} }

// Box is an upright rectangle in output pixels.
type Box struct{ X, Y, W, H float32 }

// Right is the x of the right edge.
func (b Box) Right() float32 { return b.X + b.W }

// Bottom is the y of the bottom edge.
func (b Box) Bottom() float32 { return b.Y + b.H }

// Center is the middle of the box.
func (b Box) Center() Point { return Pt(b.X+b.W/2, b.Y+b.H/2) }

// Inset moves every edge inward.
func (b Box) Inset(by float32) Box { return Box{b.X + by, b.Y + by, b.W - 2*by, b.H - 2*by} }

// Contains reports whether a point is in the box.
func (b Box) Contains(p Point) bool {
	return p.X >= b.X && p.X < b.Right() && p.Y >= b.Y && p.Y < b.Bottom()
}

func (b Box) overlaps(other Box) bool {
	return max(b.X, other.X) < min(b.Right(), other.Right()) && max(b.Y, other.Y) < min(b.Bottom(), other.Bottom())
}

func (b Box) snapped() Box {
	x, y := round(b.X), round(b.Y)
	return Box{x, y, round(b.Right()) - x, round(b.Bottom()) - y}
}

func (b Box) pixels() image.Rectangle {
	b = b.snapped()
	return image.Rectangle{Min: image.Pt(int(b.X), int(b.Y)), Max: image.Pt(int(b.Right()), int(b.Bottom()))}
}

var (
	up   = Pt(0, -1)
	down = Pt(0, 1)
)

const fullTurn = 2 * math.Pi

func plus(a, b Point) Point          { return Point{a.X + b.X, a.Y + b.Y} }
func minus(a, b Point) Point         { return Point{a.X - b.X, a.Y - b.Y} }
func times(a Point, k float32) Point { return Point{a.X * k, a.Y * k} }
func dot(a, b Point) float32         { return a.X*b.X + a.Y*b.Y }
func length(a Point) float32         { return hypot(a.X, a.Y) }

// normal is a quarter turn clockwise on the screen.
func normal(a Point) Point { return Point{-a.Y, a.X} }

// unit is the direction of a displacement, or up if it has none.
func unit(a Point) Point {
	if n := length(a); n > 0 {
		return times(a, 1/n)
	}
	return up
}

// toward is the direction of an angle in radians, clockwise from up.
func toward(angle float32) Point {
	s, c := math.Sincos(float64(angle))
	return Pt(float32(s), float32(-c))
}

// onScreen is a direction in the field as the screen has it.
func onScreen(v scene.Vec) Point { return Pt(v.X, -v.Y) }

func hypot(x, y float32) float32 { return sqrt(x*x + y*y) }
func sqrt(x float32) float32     { return float32(math.Sqrt(float64(x))) }
func sin(x float32) float32      { return float32(math.Sin(float64(x))) }
func round(x float32) float32    { return float32(math.Floor(float64(x) + 0.5)) }
func abs(x float32) float32      { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func clamp(x, low, high float32) float32 {
	if x > high {
		return high
	}
	if x > low {
		return x
	}
	return low
}

func lerp(from, to, t float32) float32 { return from + (to-from)*t }

// smooth goes gently from 0 to 1 as x goes from one value to another.
func smooth(from, to, x float32) float32 {
	t := clamp((x-from)/(to-from), 0, 1)
	return t * t * (3 - 2*t)
}

// easeOut goes from 0 to 1, fast at first.
func easeOut(t float32) float32 { return 1 - (1-t)*(1-t)*(1-t) }

// cycle is an angle that comes round once in a period of ticks.
func cycle(tick, period int) float32 { return float32(tick%period) * fullTurn / float32(period) }
