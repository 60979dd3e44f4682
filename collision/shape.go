package collision

// A Rect is an axis-aligned box that includes its edges. It is empty if Min
// exceeds Max on either axis.
type Rect struct{ Min, Max Vec }

// A Capsule is every point within Radius of the segment AB. A circle is a
// capsule with A == B, and a swept circle is a capsule along its path.
type Capsule struct {
	A, B   Vec
	Radius float32
}

// Bounds returns the smallest box around c.
func (c Capsule) Bounds() Rect {
	return BoxOf(c.A, c.B).Grown(c.Radius)
}

// Touches reports whether the capsules share a point.
func (c Capsule) Touches(other Capsule) bool {
	reach := square(float64(c.Radius) + float64(other.Radius))
	switch {
	case c.A == c.B:
		return SegmentDistanceSquared(c.A, other.A, other.B) <= reach
	case other.A == other.B:
		return SegmentDistanceSquared(other.A, c.A, c.B) <= reach
	}
	return segmentsDistanceSquared(c.A, c.B, other.A, other.B) <= reach
}

// Touches reports whether r and c share a point. The corners of r must be finite.
func (r Rect) Touches(c Capsule) bool {
	if r.empty() || !r.Overlaps(c.Bounds()) {
		return false
	}
	corners := [...]Vec{r.Min, {r.Max.X, r.Min.Y}, r.Max, {r.Min.X, r.Max.Y}}
	return r.contains(c.A) || outlineWithin(corners[:], c)
}

// BoxOf is the smallest box around two points.
func BoxOf(a, b Vec) Rect {
	return Rect{Vec{min(a.X, b.X), min(a.Y, b.Y)}, Vec{max(a.X, b.X), max(a.Y, b.Y)}}
}

// Grown is r with a border on every side.
func (r Rect) Grown(by float32) Rect {
	return Rect{Vec{r.Min.X - by, r.Min.Y - by}, Vec{r.Max.X + by, r.Max.Y + by}}
}

func (r Rect) empty() bool {
	return !r.Overlaps(r)
}

// Overlaps reports whether two boxes share a point.
func (r Rect) Overlaps(other Rect) bool {
	return r.Min.X <= other.Max.X && other.Min.X <= r.Max.X && r.Min.Y <= other.Max.Y && other.Min.Y <= r.Max.Y
}

func (r Rect) contains(point Vec) bool {
	return r.Overlaps(Rect{point, point})
}
