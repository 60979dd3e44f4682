package collision

// SegmentDistanceSquared is the squared distance from point to the segment ab.
func SegmentDistanceSquared(point, a, b Vec) float64 {
	return originDistanceSquared(a.minus(point), b.minus(point))
}

// SweptDistanceSquared is the squared distance at the closest approach of two
// points that move steadily over the same step.
func SweptDistanceSquared(from, to, otherFrom, otherTo Vec) float64 {
	return originDistanceSquared(from.minus(otherFrom), to.minus(otherTo))
}

// originDistanceSquared never forms the nearest point, whose rounding would turn
// an exact touch into a miss.
func originDistanceSquared(a, b vec64) float64 {
	run := b.minus(a)
	if a.dot(run) >= 0 {
		return a.dot(a)
	}
	if b.dot(run) <= 0 {
		return b.dot(b)
	}
	return square(a.cross(run)) / run.dot(run)
}

// segmentsDistanceSquared is the squared distance between the segments ab and cd.
func segmentsDistanceSquared(a, b, c, d Vec) float64 {
	if straddles(a, b, c, d) && straddles(c, d, a, b) && BoxOf(a, b).Overlaps(BoxOf(c, d)) {
		return 0
	}
	return min(
		SegmentDistanceSquared(a, c, d), SegmentDistanceSquared(b, c, d),
		SegmentDistanceSquared(c, a, b), SegmentDistanceSquared(d, a, b))
}

// straddles reports whether c and d are strictly on opposite sides of the line ab.
func straddles(a, b, c, d Vec) bool {
	return float64(side(a, b, c)*side(a, b, d)) < 0
}

// side is how far point is to the left of the line ab, times the length of ab.
func side(a, b, point Vec) float64 {
	return b.minus(a).cross(point.minus(a))
}

// nearestOnSegment is the point of ab that is nearest to point.
func nearestOnSegment(point, a, b Vec) vec64 {
	run := b.minus(a)
	progress, full := point.minus(a).dot(run), run.dot(run)
	switch {
	case progress <= 0:
		return a.wide()
	case progress >= full:
		return b.wide()
	}
	return a.wide().along(run, progress/full)
}
