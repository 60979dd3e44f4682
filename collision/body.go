package collision

import "math"

// Form is the shape of a Body.
type Form uint8

// The forms.
const (
	// Disc is a circle that follows its leg.
	Disc Form = iota
	// Solid is a Hull that follows its leg.
	Solid
	// Beam reaches out from a head that follows its leg, and may turn about it and grow.
	Beam
	// Trace is a capsule that lies along its leg for the whole step.
	Trace
)

// A Body is a shape on its way through a step. Every hit and graze is a test of one against a moving circle.
type Body struct {
	Leg
	Form Form
	// Radius is for all but a Solid, whose Hull has its own.
	Radius float32
	Hull   *Hull

	// A Beam has a unit vector along it and a length, at the start and at the end of the whole step.
	WayBefore, Way       Vec
	LengthBefore, Length float32
	// Turn is the degrees from WayBefore to Way, which may be any number of full circles.
	Turn float64
}

// Touches reports whether a circle on a path shares a point with the body at any time.
func (b *Body) Touches(path Leg, radius float32, budget *Budget) bool {
	begin, end := max(b.Begin, path.Begin), min(b.End, path.End)
	if begin > end {
		return false
	}
	from, to := path.At(begin), path.At(end)
	switch b.Form {
	case Disc:
		budget.Spend(segmentCost)
		return DiscsTouch(SweptDistanceSquared(b.At(begin), b.At(end), from, to), b.Radius, radius)
	case Solid:
		return b.Hull.sweptBy(from.Sub(b.At(begin)), to.Sub(b.At(end)), radius, budget)
	case Trace:
		return budget.Spend(3*segmentCost) && Capsule{from, to, radius}.Touches(Capsule{b.From, b.To, b.Radius})
	}
	sweep := beamSweep{Body: b, path: path, reach: float64(b.Radius) + float64(radius), budget: budget}
	return sweep.touchesBetween(sweep.poseAt(begin), sweep.poseAt(end))
}

// DiscsTouch reports whether discs of two radii touch, given the square of the distance between their centers.
func DiscsTouch(squared float64, a, b float32) bool { return squared <= square(float64(a+b)) }

// sweptBy is Touches, after a cheap look at whether the circle is near.
func (h *Hull) sweptBy(from, to Vec, radius float32, budget *Budget) bool {
	reach := Slack(h.reach+radius+to.Sub(from).Manhattan(), Vec{})
	return budget.Spend(roughCost) && to.Dot(to) <= reach*reach && budget.Spend(h.cost()) && h.Touches(Capsule{from, to, radius})
}

// Bounds is a box that holds the body throughout its leg.
func (b *Body) Bounds() Rect {
	switch b.Form {
	case Solid:
		return BoxOf(b.From, b.To).Grown(b.Hull.reach)
	case Beam:
		length := max(b.Length, b.LengthBefore)
		swing := float32(length*float32(min(radians(b.Turn), 2))) + b.To.Sub(b.From).Manhattan()
		return BoxOf(b.To, b.To.Add(b.Way.Scale(length))).Grown(b.Radius + swing)
	}
	return BoxOf(b.From, b.To).Grown(b.Radius)
}

// Gap is the space between the body and a circle that moves between two points in the step: for a Disc at their
// closest, and for the rest at the end of the leg. If they touch at any time, it is 0 or less.
func (b *Body) Gap(from, to Vec, radius float32) float32 {
	path := Move(from, to)
	from, to = path.At(b.Begin), path.At(b.End)
	var gap float64
	moved := to.Sub(from).Manhattan() + b.To.Sub(b.From).Manhattan()
	switch b.Form {
	case Disc:
		return float32(math.Sqrt(SweptDistanceSquared(b.From, b.To, from, to))) - (b.Radius + radius)
	case Solid:
		gap = b.Hull.Distance(to.Sub(b.To))
	case Trace:
		gap = math.Sqrt(SegmentDistanceSquared(to, b.From, b.To)) - float64(b.Radius)
	case Beam:
		at := seenAlong(b.Way, to.Sub(b.To))
		gap = float64(Vec{at.X - max(0, min(b.Length, at.X)), at.Y}.Length() - b.Radius)
		moved += float32((at.Manhattan()+moved)*float32(radians(b.Turn))) + abs(b.Length-b.LengthBefore)
	}
	space, budget := float32(gap)-radius, Unlimited
	if space > 0 && space <= moved && b.Touches(path, radius, &budget) {
		return 0
	}
	return space
}

// radians is the size of a turn in degrees.
func radians(degrees float64) float64 { return float64(math.Abs(degrees) * (math.Pi / 180)) }
