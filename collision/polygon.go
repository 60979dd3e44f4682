package collision

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
)

const maxPolygonPoints = 32

// NewPolygon returns the hull of a convex polygon, whose points may run either
// way around. It drops repeated points and points along an edge. Its errors are
// worded for the author of the polygon.
func NewPolygon(points []Vec) (Hull, error) {
	if len(points) < 3 || len(points) > maxPolygonPoints {
		return Hull{}, fmt.Errorf("a polygon needs 3 to %d points, not %d", maxPolygonPoints, len(points))
	}
	var size float64
	for i, point := range points {
		size = max(size, point.wide().length())
		if !(size <= math.MaxFloat64) {
			return Hull{}, fmt.Errorf("point %d of the polygon is not finite", i+1)
		}
	}
	// A point meant to be on an edge is this near it once rounded to float32.
	corners := cornersOf(points, float64(size*0x1p-21))
	if len(corners) < 3 {
		return Hull{}, errors.New("the polygon is flat: its points are all on one line")
	}
	if crossesItself(corners) {
		return Hull{}, errors.New("the polygon crosses itself: list its points in order around the outline")
	}

	var area float64
	for a, b := range edges(corners) {
		area += side(corners[0], a, b)
	}
	if area < 0 {
		slices.Reverse(corners)
	}
	for i, corner := range corners {
		if before, after := neighbors(corners, i); side(before, corner, after) <= 0 {
			return Hull{}, fmt.Errorf("the polygon is concave at point %d (%g, %g): split it into convex parts",
				slices.Index(points, corner)+1, corner.X, corner.Y)
		}
	}
	return newHull(corners, 0), nil
}

// cornersOf drops the points that are within tolerance of the segment between their neighbors.
func cornersOf(points []Vec, tolerance float64) []Vec {
	corners := slices.Clone(points)
	for i := 0; i < len(corners) && len(corners) >= 3; i++ {
		if before, after := neighbors(corners, i); SegmentDistanceSquared(corners[i], before, after) <= square(tolerance) {
			corners = slices.Delete(corners, i, i+1)
			i = -1
		}
	}
	if len(corners) < 3 {
		return nil
	}
	// A flat outline that doubles back keeps its turning points.
	run := corners[1].minus(corners[0])
	if !slices.ContainsFunc(corners, func(corner Vec) bool {
		return math.Abs(side(corners[0], corners[1], corner)) > float64(tolerance*run.length())
	}) {
		return nil
	}
	return corners
}

func neighbors(points []Vec, i int) (before, after Vec) {
	return points[(i+len(points)-1)%len(points)], points[(i+1)%len(points)]
}

// crossesItself reports whether two edges that are not neighbors meet.
func crossesItself(corners []Vec) bool {
	n := len(corners)
	for i := range n {
		for j := i + 2; j < min(n, n+i-1); j++ {
			if segmentsDistanceSquared(corners[i], corners[i+1], corners[j], corners[(j+1)%n]) == 0 {
				return true
			}
		}
	}
	return false
}

// edges yields the two ends of each edge of a closed outline.
func edges(corners []Vec) iter.Seq2[Vec, Vec] {
	return func(yield func(a, b Vec) bool) {
		a := corners[len(corners)-1]
		for _, b := range corners {
			if !yield(a, b) {
				return
			}
			a = b
		}
	}
}

// outlineWithin reports whether c reaches any edge of an outline.
func outlineWithin(corners []Vec, c Capsule) bool {
	for a, b := range edges(corners) {
		if c.Touches(Capsule{A: a, B: b}) {
			return true
		}
	}
	return false
}

// A separation is what the separating axes say about a polygon and a capsule.
type separation int

const (
	crossing separation = iota // no axis separates the polygon from the capsule's segment
	near                       // one does, but by no more than the radius
	apart                      // one does by more than the radius
)

// separate tries the normal of each edge, then that of the capsule's segment.
func separate(corners []Vec, c Capsule) separation {
	result := crossing
	// Gaps come multiplied by the length of run, which saves a square root.
	try := func(gap float64, run vec64) {
		if square(gap) > float64(square(float64(c.Radius))*run.dot(run)) {
			result = apart
		} else {
			result = near
		}
	}
	for a, b := range edges(corners) {
		if gap := -max(side(a, b, c.A), side(a, b, c.B)); !(gap <= 0) {
			if try(gap, b.minus(a)); result == apart {
				return apart
			}
		}
	}
	lowest, highest := math.Inf(1), math.Inf(-1)
	for _, corner := range corners {
		offset := side(c.A, c.B, corner)
		lowest, highest = min(lowest, offset), max(highest, offset)
	}
	if gap := max(lowest, -highest); gap > 0 {
		try(gap, c.B.minus(c.A))
	}
	return result
}
