package analyze

import (
	"cmp"
	"math/bits"
	"slices"

	"stagerun/sim"
)

// lawn is the points of a chart at which a player would not have been hit so far. Hazards mow it.
type lawn struct {
	chart
	// words holds a bit for each point, with stride words to a row.
	words  []uint64
	stride int
	left   int
}

func newLawn(c chart) *lawn {
	l := &lawn{chart: c, stride: (c.columns + 63) / 64, left: c.size()}
	l.words = make([]uint64, l.stride*c.rows)
	for i := range l.words {
		l.words[i] = between(0, c.columns-i%l.stride*64)
	}
	return l
}

// between is a word with the bits set from low up to high.
func between(low, high int) uint64 { return ^uint64(0) << max(low, 0) &^ (^uint64(0) << max(high, 0)) }

func (l *lawn) has(i int) bool {
	column, row := i%l.columns, i/l.columns
	return l.words[row*l.stride+column/64]>>(column%64)&1 != 0
}

// mow takes out the points in a span for which a test holds.
func (l *lawn) mow(s span, hit func(sim.Vec) bool) {
	for first := s.left &^ 63; first < s.right; first += 64 {
		mask := between(s.left-first, s.right-first)
		for row := s.bottom; row < s.top; row++ {
			word := &l.words[row*l.stride+first/64]
			for standing := *word & mask; standing != 0; standing &= standing - 1 {
				if bit := bits.TrailingZeros64(standing); hit(l.point(first+bit, row)) {
					*word &^= 1 << bit
					l.left--
				}
			}
		}
	}
}

// patch is a connected set of points.
type patch struct {
	// heart is the point that lies deepest in it.
	heart sim.Vec
	area  float64
}

// patches finds those of the points that pass a test, largest first.
func (c *chart) patches(inside func(int) bool) (patches []patch) {
	// Spread inward from the outside points and the edges, so that each inside one learns its depth.
	depth, queue := make([]int, c.size()), make([]int, 0, c.size())
	for i := range depth {
		if depth[i] = c.size(); !inside(i) {
			depth[i], queue = 0, append(queue, i)
		}
	}
	for i := range depth {
		if depth[i] > 0 && c.isEdge(i) {
			depth[i], queue = 1, append(queue, i)
		}
	}
	for at := 0; at < len(queue); at++ {
		for next := range c.neighbors(queue[at]) {
			if depth[next] == c.size() {
				depth[next], queue = depth[queue[at]]+1, append(queue, next)
			}
		}
	}

	for first := range depth {
		if depth[first] == 0 {
			continue
		}
		hearts, deepest := []int{first}, depth[first]
		depth[first], queue = 0, append(queue[:0], first)
		for at := 0; at < len(queue); at++ {
			for next := range c.neighbors(queue[at]) {
				if depth[next] > deepest {
					hearts, deepest = hearts[:0], depth[next]
				}
				if depth[next] == deepest {
					hearts = append(hearts, next)
				}
				if depth[next] > 0 {
					depth[next], queue = 0, append(queue, next)
				}
			}
		}
		heart := hearts[len(hearts)/2]
		patches = append(patches, patch{c.point(heart%c.columns, heart/c.columns), rounded(float32(len(queue)) * float32(c.pitch.X*c.pitch.Y))})
	}
	slices.SortStableFunc(patches, func(a, b patch) int { return cmp.Compare(b.area, a.area) })
	return patches
}
