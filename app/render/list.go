// Package render turns a scene into a draw list, and a draw list into an image.
// It needs no display, and nothing in it changes the simulation.
//
// Everything on a list is in output pixels, from the top left corner, with y down.
package render

import (
	"image"
	"slices"

	"stagerun/sim/scene"
)

// Quad is a parallelogram of the atlas, colored and laid over what came before.
// The window hands these to the GPU as they are.
type Quad struct {
	// A, B and C show the top left, top right and bottom left texels. The fourth corner is B+C-A.
	A, B, C Point
	Texels  Texels
	Paint   Paint
	// Half draws only the triangle ABC.
	Half bool
}

// Texels is a rectangle of the atlas, from the center of one texel to the center of another. It may be mirrored or flat.
type Texels struct{ Left, Top, Right, Bottom uint16 }

// Paint colors a texel, whose red, green and blue say how much of each ink to add, and whose alpha,
// times Opacity, says how much of the picture below to hide. So one tile serves a bullet of any color
// with its white core, and light is simply paint with no opacity.
type Paint struct {
	Inks    [3]scene.Color
	Opacity uint8
}

// Run is consecutive quads that are cut to one rectangle.
type Run struct {
	Quads []Quad
	Clip  image.Rectangle
}

// List is one frame: quads over a background of Night, on an atlas that grows as they need it.
// Keep a list from frame to frame. The zero value is ready for Reset.
type List struct {
	// Hurry paints large tiles in the background, and meanwhile uses one of another size.
	// So no frame stalls after a resize or a zoom, but a picture depends on when it was drawn.
	Hurry bool
	// Offscreen says that the list is only for Rasterize. It then draws a very long list in pieces, to bound its memory.
	Offscreen bool
	// PanelRoom is what the last panel drawn can spare: the gap above its keys if it is beside the field, and otherwise the keys' own place.
	PanelRoom Box

	size   image.Point
	quads  []Quad
	cuts   []cut
	labels []Label
	atlas  atlas
	faces  map[faceKey]*face
	shaper *shaper
	// shaped has the texts that the shaper set lately.
	shaped map[shapedKey][]shapedRow

	// drawn holds the pieces of this frame that have left the list, or is nil.
	drawn *image.RGBA

	// fading is true while the newest quads must stay on the list, to be faded.
	fading bool

	// before is the last frame.
	before struct {
		size     image.Point
		quads    []Quad
		revision int
	}

	// Memory that drawing reuses.
	tree    overlayTree
	path    []pathPoint
	runs    []Run
	layered []scene.Bullet
}

// Label is one line of text on a list.
type Label struct {
	// Text is as it was given, before any cut.
	Text string
	// Glyphs is a part of one of the list's Runs.
	Glyphs []Quad

	first, end int
}

type cut struct {
	first int
	clip  image.Rectangle
}

// Reset empties the list for a frame of a size.
func (l *List) Reset(size image.Point) {
	unused := l.before.quads
	l.before.size, l.before.quads, l.before.revision = l.size, l.quads, l.atlas.revision
	l.size, l.quads, l.cuts, l.drawn = size, unused[:0], l.cuts[:0], nil
	l.labels = l.labels[:0]
	l.atlas.resetIfCrowded()
	l.atlas.beginFrame(l.Hurry)
	l.Unclip()
}

// Repeats reports whether the list is as it was before the last Reset.
func (l *List) Repeats() bool {
	return l.size == l.before.size && l.atlas.revision == l.before.revision && slices.Equal(l.quads, l.before.quads)
}

// Size is the size of the frame.
func (l *List) Size() image.Point { return l.size }

// Clip cuts what follows to a box.
func (l *List) Clip(box Box) {
	l.cuts = append(l.cuts, cut{len(l.quads), box.pixels().Intersect(image.Rectangle{Max: l.size})})
}

// Unclip lets what follows cover the whole frame.
func (l *List) Unclip() { l.Clip(Whole(l.size)) }

// Runs is everything on the list, back to front. It lasts until the list changes.
func (l *List) Runs() []Run {
	l.runs = l.runs[:0]
	for i, c := range l.cuts {
		end := len(l.quads)
		if i+1 < len(l.cuts) {
			end = l.cuts[i+1].first
		}
		if end > c.first && !c.clip.Empty() {
			l.runs = append(l.runs, Run{l.quads[c.first:end], c.clip})
		}
	}
	return l.runs
}

// Labels is the text on the list, back to front. It lasts until the list changes.
func (l *List) Labels() []Label {
	for i, label := range l.labels {
		l.labels[i].Glyphs = l.quads[label.first:label.end]
	}
	return l.labels
}

// Atlas is the picture that the quads take their texels from, and the rows of it that are new since the last call.
func (l *List) Atlas() (picture *image.RGBA, changed image.Rectangle) {
	changed, l.atlas.changed = l.atlas.changed, image.Rectangle{}
	return &l.atlas.picture, changed
}

// makeRoom draws and empties an offscreen list that has grown long. It is called between things, of which there can be millions.
func (l *List) makeRoom() {
	const longest = 1 << 17
	if len(l.quads) >= longest && l.Offscreen && !l.fading {
		l.flush()
	}
}

func (l *List) flush() {
	l.drawn, l.labels = l.Rasterize(nil), l.labels[:0]
	l.quads, l.cuts = l.quads[:0], append(l.cuts[:0], cut{0, l.cuts[len(l.cuts)-1].clip})
}

// Faded draws what a function does, at a share of its opacity.
func (l *List) Faded(share float32, draw func()) {
	if share <= 0 {
		return
	}
	first, outer := len(l.quads), l.fading
	l.fading = true
	draw()
	l.fading = outer
	for i := first; i < len(l.quads) && share < 1; i++ {
		l.quads[i].Paint = l.quads[i].Paint.faded(share)
	}
}

// stamp draws a figure whose forward is a unit vector.
func (l *List) stamp(f figure, at, forward Point, radius float32, paint Paint) {
	l.stretch(f, at, forward, radius, radius, paint)
}

// stretch is stamp with one radius across the figure, and another along it.
func (l *List) stretch(f figure, at, forward Point, across, along float32, paint Paint) {
	l.unpainted(f, at, forward, across, along).Paint = paint
}

// unpainted is stretch, but leaves the paint to the caller. It fills the quad in place, which is much faster than copying one.
func (l *List) unpainted(f figure, at, forward Point, across, along float32) *Quad {
	l.makeRoom()
	t := l.atlas.tile(f, max(along, across))
	right, ahead := times(normal(forward), across*t.reach.X), times(forward, along*t.reach.Y)
	front := plus(at, ahead)
	l.quads = append(l.quads, Quad{})
	q := &l.quads[len(l.quads)-1]
	q.A, q.B, q.C, q.Texels = minus(front, right), plus(front, right), minus(minus(at, ahead), right), t.Texels
	return q
}

// lengthen draws a figure cut across its middle, with the halves some pixels each way from a point and the cut drawn out between.
func (l *List) lengthen(f figure, at, forward Point, radius, apart float32, paint Paint) {
	l.makeRoom()
	t := l.atlas.tile(f, radius)
	_, middle := t.middle()
	right, end := times(normal(forward), radius*t.reach.X), apart+radius*t.reach.Y
	places, rows := [...]float32{end, apart, -apart, -end}, [...]uint16{t.Top, middle, middle, t.Bottom}
	for i := range 3 {
		front, back := plus(at, times(forward, places[i])), plus(at, times(forward, places[i+1]))
		a, b, c, d := minus(front, right), plus(front, right), minus(back, right), plus(back, right)
		// Triangles share their corners exactly, so no seam shows.
		l.quads = append(l.quads,
			Quad{A: a, B: b, C: c, Texels: Texels{t.Left, rows[i], t.Right, rows[i+1]}, Paint: paint, Half: true},
			Quad{A: d, B: c, C: b, Texels: Texels{t.Right, rows[i+1], t.Left, rows[i]}, Paint: paint, Half: true})
	}
}

// block lays texels over an upright rectangle.
func (l *List) block(left, top, right, bottom float32, texels Texels, paint Paint) {
	l.quads = append(l.quads, Quad{A: Pt(left, top), B: Pt(right, top), C: Pt(left, bottom), Texels: texels, Paint: paint})
}
