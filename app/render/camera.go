package render

import (
	"stagerun/collision"
	"stagerun/sim/scene"
)

// closest is the most units of the design that one unit of the field can fill.
const closest = 16

// Camera is the part of the field that is shown. The zero value shows all of it.
type Camera struct {
	Center scene.Vec
	// Zoom is 1 for the whole field.
	Zoom float32
}

// View converts between the field and pixels.
type View struct {
	// Scale is pixels for each unit of the field.
	Scale float32
	// origin is the pixel of the field's center.
	origin Point
}

// View is the layout's field as a camera sees it.
func (l Layout) View(c Camera) View {
	c = l.confine(c)
	scale := l.wholeScale() * c.Zoom
	return View{scale, minus(l.Field.Center(), times(onScreen(c.Center), scale))}
}

func (l Layout) wholeScale() float32 {
	return max(min(l.Field.W/l.extent.X, l.Field.H/l.extent.Y), 1e-9)
}

// confine keeps the view from leaving the field.
func (l Layout) confine(c Camera) Camera {
	c.Zoom = clamp(c.Zoom, 1, max(closest*l.Unit/l.wholeScale(), 1))
	scale := l.wholeScale() * c.Zoom
	x, y := max(l.extent.X-l.Field.W/scale, 0)/2, max(l.extent.Y-l.Field.H/scale, 0)/2
	c.Center = scene.Vec{X: clamp(c.Center.X, -x, x), Y: clamp(c.Center.Y, -y, y)}
	return c
}

// Zoomed is the camera a factor closer, with the same place under a pixel.
func (c Camera) Zoomed(l Layout, about Point, factor float32) Camera {
	place := l.View(c).ToField(about)
	c = l.confine(Camera{Center: c.Center, Zoom: l.confine(c).Zoom * factor})
	return c.Panned(l, minus(about, l.View(c).ToPixel(place)))
}

// Panned is the camera after the field has been dragged by some pixels.
func (c Camera) Panned(l Layout, by Point) Camera {
	return l.confine(Camera{Center: l.View(c).ToField(minus(l.Field.Center(), by)), Zoom: c.Zoom})
}

// ToPixel is where a place in the field is drawn.
func (v View) ToPixel(place scene.Vec) Point { return plus(v.origin, times(onScreen(place), v.Scale)) }

// ToField is the place that is drawn at a pixel.
func (v View) ToField(pixel Point) scene.Vec {
	return scene.Vec{X: (pixel.X - v.origin.X) / v.Scale, Y: (v.origin.Y - pixel.Y) / v.Scale}
}

// ToBox is where a rectangle of the field is drawn.
func (v View) ToBox(r collision.Rect) Box {
	low, high := v.ToPixel(r.Min), v.ToPixel(r.Max)
	return Box{low.X, high.Y, high.X - low.X, low.Y - high.Y}
}

func (v View) toRect(b Box) collision.Rect {
	return collision.Rect{Min: v.ToField(Pt(b.X, b.Bottom())), Max: v.ToField(Pt(b.Right(), b.Y))}
}
