package render

import "math"

// shade is a texel: how much of each ink of a tinted Paint it adds, and how much it hides.
type shade struct{ tint, white, deep, cover float32 }

var (
	tint  = shade{tint: 1, cover: 1}
	snow  = shade{white: 1, cover: 1}
	pale  = shade{tint: 0.45, white: 0.55, cover: 1}
	deep  = shade{deep: 0.88, cover: 1}
	dusk  = shade{deep: 0.3, white: 0.05, cover: 1}
	coal  = shade{deep: 0.08, white: 0.04, cover: 1}
	steel = shade{tint: 0.18, white: 0.5, cover: 1}
)

func (s shade) times(k float32) shade {
	return shade{s.tint * k, s.white * k, s.deep * k, s.cover * k}
}

func (s shade) plus(o shade) shade {
	return shade{s.tint + o.tint, s.white + o.white, s.deep + o.deep, s.cover + o.cover}
}

func (s shade) toward(o shade, t float32) shade { return s.times(1 - t).plus(o.times(t)) }

// pen works out the shade at one point of a figure, layer over layer. The figure has a radius of 1, and y is forward.
// Outlines are signed distances from the point, negative inside.
type pen struct {
	x, y float32
	// pixel is the size of a texel, and edge the width over which an outline fades.
	pixel, edge float32
	shade       shade
}

// average is the shade of the texel that is x and y texels from the origin.
func (p *pen) average(draw func(*pen), x, y float32, samples int) (sum shade) {
	offset := func(i int) float32 { return (float32(i)+0.5)/float32(samples) - 0.5 }
	for i := range samples * samples {
		p.x, p.y, p.shade = (x+offset(i%samples))*p.pixel, (y+offset(i/samples))*p.pixel, shade{}
		draw(p)
		sum = sum.plus(p.shade)
	}
	return sum.times(1 / float32(samples*samples))
}

func (p *pen) composite(s shade) { p.shade = s.plus(p.shade.times(1 - s.cover)) }

func (p *pen) fill(outline float32, s shade) {
	if inside := 0.5 - outline/p.edge; inside > 0 {
		p.composite(s.times(min(inside, 1)))
	}
}

// stroke draws along an outline. A line finer than a sample grows fainter, not thinner.
func (p *pen) stroke(outline, width float32, s shade) {
	drawn := max(width, p.edge)
	p.fill(abs(outline)-drawn/2, s.times(width/drawn))
}

// glow surrounds an outline with light. It hides a little too, so that a crowd of bullets keeps its color.
func (p *pen) glow(outline, width float32) {
	if t := clamp(1-outline/width, 0, 1); t > 0 {
		p.composite(shade{deep: 0.46, cover: 0.45}.times(t * t * (0.7 + 0.3*t)))
	}
}

// body fills an outline from a deep rim, through the tint, to a white core at a depth.
func (p *pen) body(outline, core float32) {
	depth := -outline / core
	p.fill(outline, deep.toward(tint, smooth(0, 0.55, depth)).toward(snow, smooth(0.55, 1.1, depth)))
}

// mirror makes what follows the same on both sides.
func (p *pen) mirror() { p.x = abs(p.x) }

// wedge is the pen turned into the nearest of some equal wedges about the origin, whose middle is forward, and mirrored.
func (p *pen) wedge(count int, phase float64) pen {
	width := fullTurn / float64(count)
	angle := math.Atan2(float64(p.x), float64(p.y)) + phase*width
	way, distance := toward(float32(angle-width*math.Round(angle/width))), hypot(p.x, p.y)
	return pen{x: abs(way.X) * distance, y: -way.Y * distance}
}

func (p pen) circle(x, y, radius float32) float32 { return hypot(p.x-x, p.y-y) - radius }

func (p pen) box(x, y, across, along, corner float32) float32 {
	dx, dy := abs(p.x-x)-across+corner, abs(p.y-y)-along+corner
	return hypot(max(dx, 0), max(dy, 0)) + min(max(dx, dy), 0) - corner
}

// lens is the overlap of two circles, pointed at both ends.
func (p pen) lens(across, along float32) float32 {
	radius := (along*along + across*across) / (2 * across)
	x, y, offset := abs(p.x), abs(p.y), radius-across
	if (y-along)*offset > x*along {
		return hypot(x, y-along)
	}
	return hypot(x+offset, y) - radius
}

// taperedCapsule is the hull of two circles.
func (p pen) taperedCapsule(from Point, fromRadius float32, to Point, toRadius float32) float32 {
	span, offset := length(minus(to, from)), minus(Pt(p.x, p.y), from)
	way := times(minus(to, from), 1/span)
	along, across := dot(offset, way), abs(dot(offset, normal(way)))
	slope := (fromRadius - toRadius) / span
	t := clamp(along-across*slope/sqrt(1-slope*slope), 0, span)
	return hypot(along-t, across) - (fromRadius - slope*t)
}

// polygon is an outline that is the same on both sides, given by its right half from front to back.
func (p pen) polygon(half ...Point) float32 {
	at, nearest, sign := Pt(abs(p.x), p.y), float32(math.MaxFloat32), float32(1)
	for i := 1; i < len(half); i++ {
		side, offset := minus(half[i], half[i-1]), minus(at, half[i-1])
		gap := minus(offset, times(side, clamp(dot(offset, side)/dot(side, side), 0, 1)))
		nearest = min(nearest, dot(gap, gap))
		if (half[i].Y > at.Y) != (half[i-1].Y > at.Y) && offset.X < side.X*offset.Y/side.Y {
			sign = -sign
		}
	}
	return sign * sqrt(nearest)
}

func (p *pen) star(points int, outer, inner float32) float32 {
	w, notch := p.wedge(points, 0), toward(math.Pi/float32(points))
	side, offset := Pt(notch.X*inner, -notch.Y*inner-outer), Pt(w.x, w.y-outer)
	distance := length(minus(offset, times(side, clamp(dot(offset, side)/dot(side, side), 0, 1))))
	if dot(offset, normal(side)) < 0 {
		return -distance
	}
	return distance
}

// heart has its point forward.
func (p pen) heart(size float32) float32 {
	p.x, p.y = abs(p.x)/size, p.y/size
	return size * p.taperedCapsule(Pt(0.48, -0.42), 0.62, Pt(0, 1), 0.1)
}

// blend joins two outlines with a fillet.
func blend(a, b, fillet float32) float32 {
	overlap := max(fillet-abs(a-b), 0) / fillet
	return min(a, b) - overlap*overlap*fillet/4
}
