package geometry

import (
	"cmp"
	"slices"
)

// Patch is a connected set of points.
type Patch struct {
	// Center is the point that lies deepest in it.
	Center Vec
	Area   float32
}

// Patches finds those of the points that pass a test, largest first.
func (g *Grid) Patches(inside func(int) bool) (patches []Patch) {
	// Spread inward from the outside points and the edges, so that each inside one learns its depth.
	depth, queue := make([]int, g.Size()), make([]int, 0, g.Size())
	for i := range depth {
		if depth[i] = g.Size(); !inside(i) {
			depth[i], queue = 0, append(queue, i)
		}
	}
	for i := range depth {
		if depth[i] > 0 && g.isEdge(i) {
			depth[i], queue = 1, append(queue, i)
		}
	}
	for at := 0; at < len(queue); at++ {
		for next := range g.neighbors(queue[at]) {
			if depth[next] == g.Size() {
				depth[next], queue = depth[queue[at]]+1, append(queue, next)
			}
		}
	}

	for first := range depth {
		if depth[first] == 0 {
			continue
		}
		centers, deepest := []int{first}, depth[first]
		depth[first], queue = 0, append(queue[:0], first)
		for at := 0; at < len(queue); at++ {
			for next := range g.neighbors(queue[at]) {
				if depth[next] > deepest {
					centers, deepest = centers[:0], depth[next]
				}
				if depth[next] == deepest {
					centers = append(centers, next)
				}
				if depth[next] > 0 {
					depth[next], queue = 0, append(queue, next)
				}
			}
		}
		center := centers[len(centers)/2]
		patches = append(patches, Patch{g.Point(center%g.Columns, center/g.Columns), float32(len(queue)) * float32(g.pitch.X*g.pitch.Y)})
	}
	slices.SortStableFunc(patches, func(a, b Patch) int { return cmp.Compare(b.Area, a.Area) })
	return patches
}
