package collision

import (
	"math"
	"math/bits"
)

// search is the state of the query in progress.
type search struct {
	area      area
	low, high cell   // of the corners of the area's box
	slanted   bool   // the area is a ray that leaves most of its box empty
	runs      []span // of the sorted columns, still to be sifted
	batch     batch
}

type span struct{ from, to int }

// InRect appends to out the items inside r or on its edge.
func (t *Quadtree) InRect(r Rect, out []int32) []int32 {
	t.search.area.setRect(r)
	return t.find(out)
}

// InCircle appends to out the items within radius of center.
func (t *Quadtree) InCircle(center Vec, radius float32, out []int32) []int32 {
	t.search.area.setCapsule(center, center, radius)
	return t.find(out)
}

// InCapsule appends to out the items that c touches. A negative radius touches nothing.
func (t *Quadtree) InCapsule(c Capsule, out []int32) []int32 {
	t.search.area.setCapsule(c.A, c.B, c.Radius)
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
	s.slanted = s.area.kind == capsuleArea && min(s.high.x-s.low.x, s.high.y-s.low.y) > 4 &&
		min(math.Abs(s.area.a.x-s.area.b.x), math.Abs(s.area.a.y-s.area.b.y)) > s.area.radius
	s.runs = s.runs[:0]
	t.descend(t.root())
	for _, run := range s.runs {
		t.candidates += run.to - run.from
		for from := run.from; from < run.to; from += batchSize {
			to := min(run.to, from+batchSize)
			found := sift(&s.area, t.sorted.x[from:to], t.sorted.y[from:to], t.items[from:to], 0, &s.batch)
			out = append(out, s.batch[:found]...)
		}
	}
	return out
}

// counting numbers the points of one batch.
var counting = func() (numbers [batchSize]int32) {
	for i := range numbers {
		numbers[i] = int32(i)
	}
	return numbers
}()

// scan tests every item where it lies in the added columns.
func (t *Quadtree) scan(out []int32) []int32 {
	t.candidates += t.size
	s, first := &t.search, 0
	for _, points := range t.added {
		for from := 0; from < len(points.x); from += batchSize {
			to := min(len(points.x), from+batchSize)
			found := sift(&s.area, points.x[from:to], points.y[from:to], counting[:], int32(first+from), &s.batch)
			out = append(out, s.batch[:found]...)
		}
		first += len(points.x)
	}
	return out
}

// descend lists the runs under n that may hold a match. The area's box overlaps n.
func (t *Quadtree) descend(n node) {
	s := &t.search
	from, to := t.run(n)
	if from == to || s.slanted && t.misses(n) {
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
	// A bit for each quarter that the box reaches.
	middle := n.child(3).corner
	quarters := (0b0101*count(s.low.x < middle.x) | 0b1010*count(s.high.x >= middle.x)) &
		(0b0011*count(s.low.y < middle.y) | 0b1100*count(s.high.y >= middle.y))
	for ; quarters != 0; quarters &= quarters - 1 {
		t.descend(n.child(bits.TrailingZeros(uint(quarters))))
	}
}

// misses reports whether the capsule passes wide of a circle around n.
func (t *Quadtree) misses(n node) bool {
	a := &t.search.area
	box := t.boundsOf(n)
	// Outer cells also hold what is beyond the bounds, as far as the query goes.
	cells := 1 << t.depth
	if n.corner.x == 0 {
		box.Min.X = min(box.Min.X, a.box.Min.X)
	}
	if n.corner.y == 0 {
		box.Min.Y = min(box.Min.Y, a.box.Min.Y)
	}
	if n.corner.x+1<<n.height == cells {
		box.Max.X = max(box.Max.X, a.box.Max.X)
	}
	if n.corner.y+1<<n.height == cells {
		box.Max.Y = max(box.Max.Y, a.box.Max.Y)
	}
	diagonal := box.Max.minus(box.Min)
	center := box.Min.wide().along(diagonal, 0.5)
	rounding := float64((a.magnitude() + t.bounds.Min.wide().length() + t.bounds.Max.wide().length()) * 0x1p-18)
	reach := a.radius + float64(diagonal.length()*0.5) + rounding
	return originDistanceSquared(a.a.minus(center), a.b.minus(center)) > square(reach)
}
