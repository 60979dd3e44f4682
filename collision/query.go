package collision

import "slices"

// search is the state of the query in progress.
type search struct {
	area      area
	low, high cell   // of the corners of the area's box
	runs      []span // of the sorted columns, still to be sifted
	batch     batch
}

type span struct{ from, to int }

// InRect appends to out the items inside r or on its edge.
func (t *Quadtree) InRect(r Rect, out []int32) []int32 {
	t.search.area = areaOfRect(r)
	return t.find(out)
}

// InCircle appends to out the items within radius of center.
func (t *Quadtree) InCircle(center Vec, radius float32, out []int32) []int32 {
	return t.InCapsule(Capsule{center, center, radius}, out)
}

// InCapsule appends to out the items that c touches.
func (t *Quadtree) InCapsule(c Capsule, out []int32) []int32 {
	t.search.area = areaOfCapsule(c)
	return t.find(out)
}

func (t *Quadtree) find(out []int32) []int32 {
	t.queries++
	s := &t.search
	switch {
	case s.area.box.empty():
		return out
	case t.depth == 0:
		return t.scan(out)
	}
	s.low, s.high = t.grid.cellOf(s.area.box.Min), t.grid.cellOf(s.area.box.Max)
	s.runs = s.runs[:0]
	t.descend(t.root())
	for _, run := range s.runs {
		t.candidates += run.to - run.from
		for from := run.from; from < run.to; from += batchSize {
			found := s.sift(t.sorted, from, run.to)
			items := t.items[from:]
			out = slices.Grow(out, len(found))[:len(out)+len(found)]
			added := out[len(out)-len(found):][:len(found)]
			for i, position := range found {
				added[i] = items[position]
			}
		}
	}
	return out
}

// scan tests every item where it lies in the added columns.
func (t *Quadtree) scan(out []int32) []int32 {
	t.candidates += t.size
	first := 0
	for _, points := range t.added {
		for from := 0; from < len(points.x); from += batchSize {
			for _, position := range t.search.sift(points, from, len(points.x)) {
				out = append(out, int32(first+from)+position)
			}
		}
		first += len(points.x)
	}
	return out
}

// sift tests the first batch of a range, and returns positions counted from its start.
func (s *search) sift(points columns, from, to int) []int32 {
	to = min(to, from+batchSize)
	return s.area.sift(points.x[from:to], points.y[from:to], &s.batch)
}

// descend lists the runs under n that may hold a match. The area's box overlaps n.
func (t *Quadtree) descend(n node) {
	s := &t.search
	from, to := t.run(n)
	if from == to || s.area.kind == capsuleArea && t.misses(n) {
		return
	}
	if t.isLeaf(n, to-from) {
		if last := len(s.runs) - 1; last >= 0 && s.runs[last].to == from {
			s.runs[last].to = to
		} else {
			s.runs = append(s.runs, span{from, to})
		}
		return
	}
	middle := n.child(3).corner
	for quarter := range 4 {
		if (quarter&1 == 0 && s.low.x < middle.x || quarter&1 == 1 && s.high.x >= middle.x) &&
			(quarter < 2 && s.low.y < middle.y || quarter >= 2 && s.high.y >= middle.y) {
			t.descend(n.child(quarter))
		}
	}
}

// misses reports whether the capsule passes wide of n. It spares a slanted ray
// most of the cells in its box.
func (t *Quadtree) misses(n node) bool {
	a := &t.search.area
	box := t.boundsOf(n)
	// Outer cells also hold what is beyond the bounds, as far as the query goes.
	side := 1 << t.depth
	if n.corner.x == 0 {
		box.Min.X = min(box.Min.X, a.box.Min.X)
	}
	if n.corner.y == 0 {
		box.Min.Y = min(box.Min.Y, a.box.Min.Y)
	}
	if n.corner.x+1<<n.height == side {
		box.Max.X = max(box.Max.X, a.box.Max.X)
	}
	if n.corner.y+1<<n.height == side {
		box.Max.Y = max(box.Max.Y, a.box.Max.Y)
	}
	diagonal := box.Max.minus(box.Min)
	center := box.Min.wide().along(diagonal, 0.5).narrow()
	rounding := float64(float64(t.bounds.magnitude()+a.box.magnitude()) * 0x1p-18)
	reach := float64(a.capsule.Radius) + float64(diagonal.length()*0.5) + rounding
	return SegmentDistanceSquared(center, a.capsule.A, a.capsule.B) > square(reach)
}
