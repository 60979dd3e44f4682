package main

import (
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/quadtree"

	"stagerun/collision"
)

// orbQuadtree reuses its entries and its result buffer. The library's tree
// cannot be emptied, so each tick makes a new one.
type orbQuadtree struct {
	tree    *quadtree.Quadtree
	entries []entry
	found   []orb.Pointer
}

// Point makes an entry an orb.Pointer.
func (e *entry) Point() orb.Point {
	return orbPoint(e.Vec)
}

func orbPoint(v collision.Vec) orb.Point {
	return orb.Point{float64(v.X), float64(v.Y)}
}

func orbBound(r collision.Rect) orb.Bound {
	return orb.Bound{Min: orbPoint(r.Min), Max: orbPoint(r.Max)}
}

func (o *orbQuadtree) build(x, y []float32, _ int) {
	o.tree, o.entries = quadtree.New(orbBound(field)), entriesOf(x, y, o.entries)
	for i := range o.entries {
		if err := o.tree.Add(&o.entries[i]); err != nil {
			panic(err) // Frames stay inside the field.
		}
	}
}

func (o *orbQuadtree) inCircle(center collision.Vec, radius float32, out []int32) []int32 {
	c := newCircle(center, radius)
	if found := o.tree.InBound(o.found, orbBound(c.box)); found != nil {
		o.found = found
		for _, pointer := range found {
			if e := pointer.(*entry); c.holds(e.Vec) {
				out = append(out, e.item)
			}
		}
	}
	return out
}
