package main

import (
	"fmt"
	"slices"

	"stagerun/collision"
)

// A structure is rebuilt every tick and then queried. All but orb reuse their memory.
type structure interface {
	// build is told how many queries will follow.
	build(x, y []float32, queries int)
	inCircle(center collision.Vec, radius float32, out []int32) []int32
}

type contender struct {
	name string
	structure
}

const (
	quadtreeName = "stagerun quadtree"
	pointerName  = "pointer quadtree"
	orbName      = "paulmach/orb"
)

func contenders() []contender {
	all := []contender{
		{"stagerun auto", index{collision.NewIndex(collision.Auto)}},
		{quadtreeName, index{collision.NewIndex(collision.Tree)}},
		{"stagerun scan", index{collision.NewIndex(collision.Scan)}},
		{"scalar scan", &linearScan{}},
	}
	for _, size := range []float32{8, 16, 32} {
		all = append(all, contender{fmt.Sprintf("grid, cell %g", size), newGrid(size)})
	}
	all = append(all, contender{"spatial hash", &spatialHash{}})
	for _, capacity := range []int{4, 8, 12} {
		all = append(all, contender{fmt.Sprintf("%s, capacity %d", pointerName, capacity), &pointerQuadtree{capacity: capacity}})
	}
	return append(all,
		contender{"k-d tree", &kdTree{}},
		contender{"bounding-box tree", &boxTree{}},
		contender{orbName, &orbQuadtree{}})
}

// An entry is a bullet as the peers store it.
type entry struct {
	collision.Vec
	item int32
}

func entriesOf(x, y []float32, into []entry) []entry {
	into = resized(into, len(x))
	for i := range into {
		into[i] = entry{collision.Vec{X: x[i], Y: y[i]}, int32(i)}
	}
	return into
}

// A circle is a query. Its test is the engine's, so every structure finds the same items.
type circle struct {
	x, y, reach float64
	box         collision.Rect
}

func newCircle(center collision.Vec, radius float32) circle {
	return circle{
		x: float64(center.X), y: float64(center.Y), reach: float64(radius) * float64(radius),
		box: collision.Capsule{A: center, B: center, Radius: radius}.Bounds(),
	}
}

func (c *circle) holds(point collision.Vec) bool {
	dx, dy := float64(point.X)-c.x, float64(point.Y)-c.y
	return float64(dx*dx)+float64(dy*dy) <= c.reach
}

// collect appends the entries inside c. About half of an index's candidates
// match, so it avoids a branch on each.
func (c *circle) collect(entries []entry, out []int32) []int32 {
	n := len(out)
	out = slices.Grow(out, len(entries))[:n+len(entries)]
	for _, e := range entries {
		out[n] = e.item
		n += count(c.holds(e.Vec))
	}
	return out[:n]
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func resized[T any](s []T, n int) []T {
	return slices.Grow(s[:0], n)[:n]
}
