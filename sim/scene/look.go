package scene

import (
	"slices"
	"sync"

	"stagerun/internal/detmath"
)

// Look is how something is drawn. Nothing in it is hashed or changes the simulation.
type Look struct {
	Color Color
	Shape Shape
	Size  Size
	// Glow draws it additively.
	Glow bool
}

// Color is an sRGB color.
type Color struct{ R, G, B uint8 }

// Shape is a built-in outline, or from FirstSprite up, one of the stage's sprites.
type Shape uint8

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

// Restyle changes some parts of a look.
type Restyle struct {
	To                       Look
	Color, Shape, Size, Glow bool
}

// Apply changes the look.
func (r Restyle) Apply(look *Look) {
	if r.Color {
		look.Color = r.To.Color
	}
	if r.Shape {
		look.Shape = r.To.Shape
	}
	if r.Size {
		look.Size = r.To.Size
	}
	if r.Glow {
		look.Glow = r.To.Glow
	}
}
