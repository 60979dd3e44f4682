package collision

import "math"

// A beamSweep tests a Beam against a moving circle. Seen from the beam, the circle's path is a spiral.
// It is halved until each part is clearly near, clearly far, or as good as straight.
type beamSweep struct {
	*Body
	path   Leg
	reach  float64
	budget *Budget
}

// straightEnough is how far a path may stray from its chord and still count as the chord.
const straightEnough = 1.0 / 1024

// A beamPose is the circle's center at one time.
type beamPose struct {
	time float64
	// offset is from the head, and seen is the same in the frame where the beam lies along the x axis.
	offset, seen Vec
	tip          Vec
}

func (s *beamSweep) poseAt(time float64) beamPose {
	way, offset := s.WayBefore, s.path.At(time).Sub(s.At(time))
	if time == 1 {
		way = s.Way
	} else if time > 0 {
		way = seenAlong(Direction(float64(-s.Turn*time)), way)
	}
	return beamPose{time, offset, seenAlong(way, offset), Vec{X: s.LengthBefore}.Toward(Vec{X: s.Length}, time)}
}

// seenAlong is a point in the frame whose x axis is a unit vector.
func seenAlong(way, point Vec) Vec { return Vec{point.Dot(way), point.Dot(Vec{-way.Y, way.X})} }

func (s *beamSweep) touchesBetween(a, b beamPose) bool {
	turn := radians(float64(s.Turn * (b.time - a.time)))
	farthest := float64(max(a.offset.Manhattan(), b.offset.Manhattan()))
	// A curve strays from its chord by at most an eighth of its greatest acceleration.
	stray := float64(turn * (float64(turn*farthest) + float64(2*float64(b.offset.Sub(a.offset).Manhattan()))) * 0.125)
	if side := float32(s.reach+stray) + 1; min(a.seen.Y, b.seen.Y) > side || max(a.seen.Y, b.seen.Y) < -side || !s.budget.Spend(arcCost) {
		return false
	}
	squared := chordDistanceSquared(a, b)
	switch distance := math.Sqrt(squared); {
	case stray < straightEnough:
		return squared <= square(s.reach)
	case distance < s.reach-stray:
		return true
	case distance > s.reach+stray,
		SegmentDistanceSquared(Vec{}, a.offset, b.offset) > square(float64(max(a.tip.X, b.tip.X))+s.reach):
		return false
	case turn >= 2*math.Pi && float64(max(a.offset.Length(), b.offset.Length())) <= float64(min(a.tip.X, b.tip.X))+s.reach:
		return true
	}
	middle := s.poseAt(float64((a.time + b.time) * 0.5))
	return s.touchesBetween(a, middle) || s.touchesBetween(middle, b)
}

// chordDistanceSquared is the closest that a point on a straight path comes to the beam, while the tip moves steadily too.
func chordDistanceSquared(a, b beamPose) float64 {
	if a.seen.Y < 0 != (b.seen.Y < 0) {
		share := float64(a.seen.Y) / (float64(a.seen.Y) - float64(b.seen.Y))
		if x := a.seen.Toward(b.seen, share).X; x >= 0 && x <= a.tip.Toward(b.tip, share).X {
			return 0
		}
	}
	return min(
		SegmentDistanceSquared(a.seen, Vec{}, a.tip), SegmentDistanceSquared(b.seen, Vec{}, b.tip),
		SegmentDistanceSquared(Vec{}, a.seen, b.seen), SweptDistanceSquared(a.seen, b.seen, a.tip, b.tip))
}
