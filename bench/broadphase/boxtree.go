package main

import "stagerun/collision"

// boxTree is a bounding-volume hierarchy. It halves space along the longer side
// on the way down, and fits tight boxes on the way up.
type boxTree struct {
	entries []entry
	nodes   []boxNode // each followed by its descendants
}

type boxNode struct {
	box      collision.Rect
	from, to int32 // a leaf's entries; empty for a branch
	next     int32 // the first node that is not a descendant
}

func (t *boxTree) build(x, y []float32, _ int) {
	t.entries, t.nodes = entriesOf(x, y, t.entries), t.nodes[:0]
	if len(x) > 0 {
		t.divide(0, len(x), field)
	}
}

// divide adds the nodes for a range of entries that lie in space, and returns their tight box.
func (t *boxTree) divide(from, to int, space collision.Rect) collision.Rect {
	at := len(t.nodes)
	t.nodes = append(t.nodes, boxNode{})
	var node boxNode
	if to-from <= binaryLeaf {
		first := t.entries[from].Vec
		node = boxNode{box: collision.Rect{Min: first, Max: first}, from: int32(from), to: int32(to)}
		for _, e := range t.entries[from+1 : to] {
			node.box = union(node.box, collision.Rect{Min: e.Vec, Max: e.Vec})
		}
	} else {
		middle, lower, upper := t.halve(from, to, space)
		node.box = union(t.divide(from, middle, lower), t.divide(middle, to, upper))
	}
	node.next = int32(len(t.nodes))
	t.nodes[at] = node
	return node.box
}

// halve narrows space until both halves hold entries. Entries that no cut
// separates are divided by count.
func (t *boxTree) halve(from, to int, space collision.Rect) (middle int, lower, upper collision.Rect) {
	for range 32 {
		vertical := space.Max.Y-space.Min.Y > space.Max.X-space.Min.X
		cut := (along(space.Min, vertical) + along(space.Max, vertical)) / 2
		lower, upper = space, space
		if vertical {
			lower.Max.Y, upper.Min.Y = cut, cut
		} else {
			lower.Max.X, upper.Min.X = cut, cut
		}
		switch middle = from + partition(t.entries[from:to], vertical, cut); middle {
		case from:
			space = upper
		case to:
			space = lower
		default:
			return middle, lower, upper
		}
	}
	return (from + to) / 2, space, space
}

func union(a, b collision.Rect) collision.Rect {
	return collision.Rect{
		Min: collision.Vec{X: min(a.Min.X, b.Min.X), Y: min(a.Min.Y, b.Min.Y)},
		Max: collision.Vec{X: max(a.Max.X, b.Max.X), Y: max(a.Max.Y, b.Max.Y)},
	}
}

func (t *boxTree) inCircle(center collision.Vec, radius float32, out []int32) []int32 {
	c := newCircle(center, radius)
	for at := 0; at < len(t.nodes); {
		n := &t.nodes[at]
		if n.box.Min.X > c.box.Max.X || n.box.Max.X < c.box.Min.X || n.box.Min.Y > c.box.Max.Y || n.box.Max.Y < c.box.Min.Y {
			at = int(n.next)
			continue
		}
		if n.from < n.to {
			out = c.collect(t.entries[n.from:n.to], out)
		}
		at++
	}
	return out
}
