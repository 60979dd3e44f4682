package bullets

import (
	"stagerun/collision"
	"stagerun/sim/scene"
)

// pieceWork is what it costs to test a piece of a laser against a region.
const pieceWork = 8

func (l *laser) tip() Vec { return l.head.Add(l.way.Scale(l.length)) }

// bound is a circle that holds the whole body, for a test before that of every piece of a trail.
func (l *laser) bound() (center Vec, radius float32) {
	points := l.trail[l.start:]
	if len(points) == 0 {
		return l.head, collision.Slack(l.length+l.radius, l.head)
	}
	middle := points[len(points)/2]
	return middle, collision.Slack(float32(l.longestPiece*float32(len(points)/2))+l.radius, middle)
}

// touchesRegion reports whether any of the body, as it is at the end of its move, touches a region.
func (s *Store) touchesRegion(l *laser, region *Region) bool {
	points := l.trail[l.start:]
	if len(points) == 0 {
		return region.touches(collision.Capsule{A: l.head, B: l.tip(), Radius: l.radius})
	}
	for i := 1; i < len(points) && s.ctx.Spend(pieceWork, l.origin, nil); i++ {
		if region.touches(collision.Capsule{A: points[i-1], B: points[i], Radius: l.radius}) {
			return true
		}
	}
	return false
}

// anyBody reports whether a test holds for any of the shapes that a laser swept in the last step.
// Parts of a trail that are outside a box are left out.
func (s *Store) anyBody(l *laser, within collision.Rect, test func(collision.Body) bool) bool {
	if l.kind.Beam.Form == scene.Path {
		return s.anySegment(l, within, test)
	}
	body := collision.Body{
		Leg: collision.Move(l.headBefore, l.head), Form: collision.Beam, Radius: l.radius,
		WayBefore: l.wayBefore, Way: l.way, LengthBefore: l.lengthBefore, Length: l.length, Turn: l.turn,
	}
	var legs []leg
	if l.turnedBack {
		if b, ok := s.find(l.id); ok {
			legs = s.legs(b)
			body.Leg, legs = legs[0].Leg, legs[1:]
		}
	}
	// Beyond a bounce, a straight laser is its mirror image, and the others are only their heads.
	for _, leg := range legs {
		part := collision.Body{Leg: leg.Leg, Radius: l.radius}
		if l.kind.Beam.Form == scene.Straight {
			part = body
			part.Leg, part.Turn = leg.Leg, float64(body.Turn*float64(leg.flip.X*leg.flip.Y))
			part.WayBefore, part.Way = flipped(l.wayBefore, leg.flip), flipped(l.way, leg.flip)
		}
		if test(part) {
			return true
		}
	}
	if l.kind.Beam.Form != scene.Curvy {
		return test(body)
	}
	if !within.Overlaps(Circle(l.bound()).Capsule.Bounds()) {
		return false
	}
	box, points := within.Grown(l.radius), l.trail[l.start:]
	s.ctx.Budget.Spend(len(points))
	for i := 1; i < len(points); i++ {
		a, b := points[i-1], points[i]
		if a.Y > box.Max.Y && b.Y > box.Max.Y || a.X < box.Min.X && b.X < box.Min.X ||
			a.X > box.Max.X && b.X > box.Max.X || a.Y < box.Min.Y && b.Y < box.Min.Y {
			continue
		}
		if test(collision.Body{Leg: collision.Move(a, b), Form: collision.Trace, Radius: l.radius}) {
			return true
		}
	}
	return false
}

func flipped(v, flip Vec) Vec { return Vec{X: float32(v.X * flip.X), Y: float32(v.Y * flip.Y)} }

// isFarFrom is a cheap look that spares most lasers the exact test. It is true only if that would find nothing
// for a circle that has walked to a point.
func (l *laser) isFarFrom(at Vec, radius, walked float32) bool {
	if l.turnedBack || l.kind.Beam.Form == scene.Path {
		return false
	}
	reach := collision.Slack(radius+l.radius+walked+l.head.Sub(l.headBefore).Manhattan(), l.head) + 1
	if l.kind.Beam.Form == scene.Curvy {
		center, extent := l.bound()
		offset, reach := at.Sub(center), reach+extent
		return offset.Dot(offset) > float32(reach*reach)
	}
	// The spare share covers a heading that rounding has taken from unit length.
	const radiansPerDegree, spare = 0.0175, 0.02
	offset := at.Sub(l.head)
	sway := float32(abs(float32(l.turn))*radiansPerDegree) + spare
	reach += float32(sway * (offset.Manhattan() + reach))
	before, now := offset.Dot(Vec{X: -l.wayBefore.Y, Y: l.wayBefore.X}), offset.Dot(Vec{X: -l.way.Y, Y: l.way.X})
	// Which side the point is on cannot be predicted, so no branch asks.
	return abs(before) > reach && abs(now) > reach && float32(before*now) > 0
}

// laserTouches reports whether a circle on a path came to touch a laser.
func (s *Store) laserTouches(l *laser, path collision.Leg, radius float32) bool {
	within := collision.BoxOf(path.From, path.To).Grown(collision.Slack(radius+l.radius, path.To))
	touches := s.anyBody(l, within, func(body collision.Body) bool { return body.Touches(path, radius, &s.ctx.Budget) })
	return s.ctx.Spend(0, l.origin, nil) && touches
}
