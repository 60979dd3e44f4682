package collision

import "math"

// A Hull is a convex hitbox about its own origin: every point within Radius of
// one point, a segment, or a polygon whose Points run counterclockwise. Hulls
// share their Points, which must not be changed.
type Hull struct {
	Points []Vec
	Radius float32
	reach  float32
}

// NewCircle returns a circle about the origin.
func NewCircle(radius float32) Hull {
	return newHull([]Vec{{}}, radius)
}

// NewCapsule returns the hull of every point within radius of the segment ab.
func NewCapsule(a, b Vec, radius float32) Hull {
	return newHull([]Vec{a, b}, radius)
}

func newHull(points []Vec, radius float32) Hull {
	var farthest float64
	for _, point := range points {
		farthest = max(farthest, point.wide().dot(point.wide()))
	}
	exact := math.Sqrt(farthest) + float64(radius)
	reach := float32(exact)
	if float64(reach) < exact {
		reach = math.Nextafter32(reach, math.MaxFloat32)
	}
	return Hull{Points: points, Radius: radius, reach: reach}
}

// Reach returns the radius of a circle about the origin that holds h.
func (h Hull) Reach() float32 { return h.reach }

// thickness is the least distance across h.
func (h *Hull) thickness() float32 {
	if !h.isPolygon() {
		return float32(2 * h.Radius)
	}
	least := math.Inf(1)
	for a, b := range edges(h.Points) {
		var across float64
		for _, point := range h.Points {
			across = max(across, side(a, b, point))
		}
		least = min(least, across/b.minus(a).length())
	}
	return float32(least)
}

// Touches reports whether h shares a point with c, which is in h's frame.
func (h Hull) Touches(c Capsule) bool {
	if !h.isPolygon() {
		return h.capsule().Touches(c)
	}
	switch separate(h.Points, c) {
	case crossing:
		return true
	case apart:
		return false
	default:
		return outlineWithin(h.Points, c)
	}
}

// Distance returns how far point is from h, and 0 inside it.
func (h Hull) Distance(point Vec) float64 {
	_, gap := h.nearestEdge(point)
	return max(0, gap-float64(h.Radius))
}

// PushOut returns the nearest place where a circle at most touches h, and
// whether the circle had to move to get there.
func (h Hull) PushOut(center Vec, radius float32) (Vec, bool) {
	clearance := float64(h.Radius) + float64(radius)
	edge, gap := h.nearestEdge(center)
	if !(gap < clearance) {
		return center, false
	}
	foot := nearestOnSegment(center, edge.A, edge.B)
	outward := h.outward(edge, center, foot, gap)

	// Rounding to float32 may land just inside, where the next call would push again.
	nudge := float64((foot.length() + clearance) * 0x1p-26)
	for range 32 {
		center = foot.along(outward, clearance).narrow()
		if _, gap = h.nearestEdge(center); gap >= float64(h.Radius)+float64(radius) {
			break
		}
		clearance += nudge
		nudge += nudge
	}
	return center, true
}

// outward is the unit direction in which point leaves h through foot, its
// nearest point on edge.
func (h Hull) outward(edge Capsule, point Vec, foot vec64, gap float64) vec64 {
	if gap > 0 && (foot == edge.A.wide() || foot == edge.B.wide()) {
		if offset := point.wide().minus(foot); offset != (vec64{}) {
			return vec64{}.along(offset, 1/offset.length())
		}
	}
	switch {
	case edge.A == edge.B:
		return vec64{0, -1} // From the very center, toward the player's side of the field.
	case !h.isPolygon() && side(edge.A, edge.B, point) > 0:
		return edge.A.minus(edge.B).rightNormal()
	}
	return edge.B.minus(edge.A).rightNormal()
}

// nearestEdge ignores Radius. The distance is negative inside a polygon.
func (h Hull) nearestEdge(point Vec) (edge Capsule, distance float64) {
	if !h.isPolygon() {
		edge = h.capsule()
		return edge, math.Sqrt(SegmentDistanceSquared(point, edge.A, edge.B))
	}
	nearest, inside := math.Inf(1), true
	for a, b := range edges(h.Points) {
		inside = inside && side(a, b, point) > 0
		if squared := SegmentDistanceSquared(point, a, b); squared < nearest {
			nearest, edge = squared, Capsule{A: a, B: b}
		}
	}
	if inside {
		return edge, -math.Sqrt(nearest)
	}
	return edge, math.Sqrt(nearest)
}

func (h Hull) isPolygon() bool {
	return len(h.Points) > 2
}

// capsule is h when it is not a polygon. The zero Hull is a point at the origin.
func (h Hull) capsule() Capsule {
	if len(h.Points) == 0 {
		return Capsule{Radius: h.Radius}
	}
	return Capsule{h.Points[0], h.Points[len(h.Points)-1], h.Radius}
}

// Normal is the unit vector in which a point that is outside h moves straight away from it.
func (h Hull) Normal(point Vec) Vec {
	edge, gap := h.nearestEdge(point)
	return h.outward(edge, point, nearestOnSegment(point, edge.A, edge.B), gap).narrow()
}

// WithRadius is h with another radius. It must not be a polygon.
func (h Hull) WithRadius(radius float32) Hull { return newHull(h.Points, radius) }

// Bounds is the smallest box around h when its origin is at a point.
func (h *Hull) Bounds(at Vec) Rect {
	box := Rect{h.Points[0], h.Points[0]}
	for _, p := range h.Points[1:] {
		box = Rect{Vec{min(box.Min.X, p.X), min(box.Min.Y, p.Y)}, Vec{max(box.Max.X, p.X), max(box.Max.Y, p.Y)}}
	}
	return Rect{box.Min.Add(at), box.Max.Add(at)}.Grown(h.Radius)
}
