package main

import "stagerun/collision"

// pointerDepth stops the division of points that coincide.
const pointerDepth = 16

// pointerQuadtree is the usual quadtree: points are inserted one by one, and a
// full leaf splits in four. Nodes and their storage are pooled.
type pointerQuadtree struct {
	capacity int
	root     pointerNode
	pool     []*[4]pointerNode
	used     int
}

type pointerNode struct {
	children     *[4]pointerNode
	center, half collision.Vec
	entries      []entry
}

func (t *pointerQuadtree) build(x, y []float32, _ int) {
	t.root, t.used = pointerNode{half: field.Max, entries: t.root.entries[:0]}, 0
	for i := range x {
		t.insert(entry{collision.Vec{X: x[i], Y: y[i]}, int32(i)})
	}
}

func (t *pointerQuadtree) insert(e entry) {
	n := &t.root
	for depth := 0; ; depth++ {
		if n.children == nil {
			if len(n.entries) < t.capacity || depth == pointerDepth {
				n.entries = append(n.entries, e)
				return
			}
			t.split(n)
		}
		n = n.childFor(e.Vec)
	}
}

func (n *pointerNode) childFor(point collision.Vec) *pointerNode {
	return &n.children[count(point.X >= n.center.X)|count(point.Y >= n.center.Y)<<1]
}

func (t *pointerQuadtree) split(n *pointerNode) {
	if t.used == len(t.pool) {
		children, storage := new([4]pointerNode), make([]entry, 4*t.capacity)
		for i := range children {
			children[i].entries = storage[i*t.capacity:][:0:t.capacity]
		}
		t.pool = append(t.pool, children)
	}
	n.children = t.pool[t.used]
	t.used++
	half := collision.Vec{X: n.half.X / 2, Y: n.half.Y / 2}
	for i := range n.children {
		child := &n.children[i]
		child.children, child.half, child.entries = nil, half, child.entries[:0]
		child.center = collision.Vec{X: n.center.X + half.X*float32(i&1*2-1), Y: n.center.Y + half.Y*float32(i&2-1)}
	}
	for _, e := range n.entries {
		child := n.childFor(e.Vec)
		child.entries = append(child.entries, e)
	}
}

func (t *pointerQuadtree) inCircle(center collision.Vec, radius float32, out []int32) []int32 {
	c := newCircle(center, radius)
	return t.root.search(&c, out)
}

func (n *pointerNode) search(c *circle, out []int32) []int32 {
	if n.children == nil {
		return c.collect(n.entries, out)
	}
	for row := count(c.box.Min.Y >= n.center.Y); row <= count(c.box.Max.Y >= n.center.Y); row++ {
		for column := count(c.box.Min.X >= n.center.X); column <= count(c.box.Max.X >= n.center.X); column++ {
			out = n.children[row*2+column].search(c, out)
		}
	}
	return out
}
