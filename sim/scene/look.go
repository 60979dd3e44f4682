package scene

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"stagerun/internal/detmath"
)

// Look is how something is drawn. Nothing in it is hashed or changes the simulation.
type Look struct {
	Color Color
	Size  Size
	Shape Shape
	// Glow draws it additively.
	Glow bool
}

// PackedLook is a Look in six bytes, so that it fits beside its bullet.
type PackedLook struct {
	color Color
	size  Size
	// shape has the glow in its top bit.
	shape Shape
}

const glowBit Shape = 1 << 15

// Pack makes a look smaller.
func (l Look) Pack() PackedLook {
	if l.Glow {
		l.Shape |= glowBit
	}
	return PackedLook{l.Color, l.Size, l.Shape}
}

// Unpack undoes Pack.
func (p PackedLook) Unpack() Look {
	return Look{p.color, p.size, p.shape &^ glowBit, p.shape&glowBit != 0}
}

// Color is an sRGB color.
type Color struct{ R, G, B uint8 }

// Shape is a built-in outline, or from FirstSprite up, one of the stage's sprites.
type Shape uint16

// The built-in shapes.
const (
	Ball Shape = iota
	Pellet
	Ring
	Bubble
	Rice
	Needle
	Kunai
	Arrow
	Crystal
	Card
	Star
	Heart
	Petal
	Flame
	Butterfly
	Drone
	Moth
	Wisp
	Sigil
	Invisible
	FirstSprite Shape = 48
)

// ShapeNames is the name of each built-in shape.
var ShapeNames = []string{
	"ball", "pellet", "ring", "bubble", "rice", "needle", "kunai", "arrow", "crystal", "card",
	"star", "heart", "petal", "flame", "butterfly", "drone", "moth", "wisp", "sigil", "none",
}

// String is the shape's name in Lua, or "sprite".
func (s Shape) String() string {
	if s >= FirstSprite {
		return "sprite"
	}
	return ShapeNames[s]
}

// Size is a drawn radius, in steps of 3% so that a look fits beside its bullet.
type Size uint8

var sizes = sync.OnceValue(func() []float32 {
	const smallest, stepsPerDoubling = 0.5, 24
	radii := make([]float32, 256)
	for i := range radii {
		radii[i] = float32(smallest * detmath.Pow(2, float64(i)/stepsPerDoubling))
	}
	return radii
})

// SizeOf is the smallest size that covers a radius, or the largest there is.
func SizeOf(radius float32) Size {
	i, _ := slices.BinarySearch(sizes(), radius)
	return Size(min(i, 255))
}

// Radius is the size in field units.
func (s Size) Radius() float32 { return sizes()[s] }

// Style is the rest of how something is drawn at one tick. Its zero value changes nothing.
type Style struct {
	// Fade is 1 less its alpha.
	Fade float32
	// Roll is the degrees by which its spin has turned it, anticlockwise.
	Roll float32
	// Stretch is the share of its size by which it is longer than it is wide.
	Stretch float32
	// Layer orders things of one sort: a higher one is drawn over a lower. Within a layer, spawn order decides.
	Layer float32
}

// Colors is those that have a name.
var Colors = map[string]Color{
	"red": {R: 255, G: 60, B: 72}, "orange": {R: 255, G: 140, B: 40}, "gold": {R: 255, G: 190, B: 50},
	"yellow": {R: 255, G: 235, B: 70}, "lime": {R: 170, G: 245, B: 60}, "green": {R: 60, G: 225, B: 110},
	"teal": {R: 40, G: 220, B: 190}, "cyan": {R: 70, G: 220, B: 255}, "blue": {R: 70, G: 120, B: 255},
	"violet": {R: 145, G: 100, B: 255}, "purple": {R: 190, G: 80, B: 255}, "magenta": {R: 255, G: 70, B: 225},
	"pink": {R: 255, G: 130, B: 180}, "white": {R: 255, G: 255, B: 255}, "gray": {R: 150, G: 155, B: 170},
}

// Text is the color as a script would give it: by its name if it has one.
func (c Color) Text() string {
	for name, named := range Colors {
		if named == c {
			return name
		}
	}
	return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
}

// Hue is a bright color at some degrees round the color wheel, from red through green and blue.
func Hue(degrees float64) Color {
	const floor = 60
	channel := func(peak float64) uint8 {
		away := math.Abs(detmath.WrapDeg(degrees-peak+180) - 180)
		return uint8(floor + float64((255-floor)*max(0, min(1, 2-away/60))))
	}
	return Color{R: channel(0), G: channel(120), B: channel(240)}
}
